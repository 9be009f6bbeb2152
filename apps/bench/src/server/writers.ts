// A process that writes as fast as it can, through the gateway or straight to Redis.
import { createClient } from 'ifnewer/client';
import { Redis } from 'ioredis';
import { timed } from '../shared/clock.js';
import { chunksOf, dataset } from '../shared/data.js';
import { serve } from '../shared/worker.js';

const WRITERS = 8;
const BATCH = 100;
const BARE_SCRIPT = `
local time = redis.call('TIME')
local mtime = time[1] * 1000000 + time[2]
for i = 1, #ARGV, 2 do
  redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
  redis.call('ZADD', KEYS[2], mtime + i, ARGV[i])
end
return #ARGV / 2`;

/** `queued` and `batches` write offline first, so that the time is the gateway's more than the client's. */
export type Load = 'queued' | 'batches' | 'live';

let spaceCount = 0;

// Each function gives the writes that it made and the milliseconds that they took.
const writers = {
  async bare(url: string, writes: number): Promise<{ writes: number; ms: number }> {
    const redis = new Redis(url);
    const digest = (await redis.script('LOAD', BARE_SCRIPT)) as string;
    const batches = [...chunksOf(dataset(writes / WRITERS), BATCH)].map((pairs) =>
      pairs.flatMap(([key, value]) => [key, JSON.stringify(value)]),
    );
    let written = 0;
    async function write(): Promise<void> {
      const name = `bare:${++spaceCount}`;
      for (const batch of batches) {
        const count = await redis.evalsha(digest, 2, `${name}:values`, `${name}:mtimes`, ...batch);
        written += Number(count);
      }
    }
    const ms = await timed(() => Promise.all(Array.from({ length: WRITERS }, write)));
    redis.disconnect();
    return { writes: written, ms };
  },

  async gateway(url: string, writes: number, load: Load): Promise<{ writes: number; ms: number }> {
    const pairs = [...dataset(writes / WRITERS)];
    const clients = Array.from({ length: WRITERS }, () =>
      createClient({ url, name: `writer:${++spaceCount}` }),
    );
    const spaces = await Promise.all(clients.map((client) => client.open(`writes:${++spaceCount}`)));
    await Promise.all(spaces.map((space) => space.synced()));

    const write = (): Promise<{ outcome: Promise<{ ok: boolean }> }[]> =>
      Promise.all(
        spaces.flatMap((space) =>
          load === 'batches'
            ? [...chunksOf(pairs, BATCH)].map((chunk) =>
                space.batch(chunk.map(([key, value]) => ({ op: 'set', key, value }))),
              )
            : pairs.map(([key, value]) => space.set(key, value)),
        ),
      );

    if (load !== 'live') for (const client of clients) client.disconnect();
    const queued = load === 'live' ? undefined : await write();
    const ms = await timed(async () => {
      for (const client of clients) client.connect();
      const outcomes = await Promise.all((queued ?? (await write())).map(({ outcome }) => outcome));
      if (!outcomes.every(({ ok }) => ok)) throw new Error('The gateway refused a write.');
    });
    await Promise.all(clients.map((client) => client.close()));
    return { writes: pairs.length * WRITERS, ms };
  },
};

export type WriterFunctions = typeof writers;
serve(writers);
