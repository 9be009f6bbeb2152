// A process that writes as fast as it can, through the gateway or straight to Redis.
import { Redis } from 'ioredis';
import { timed } from '../shared/clock.js';
import { chunksOf, dataset, type Pair } from '../shared/data.js';
import { serve } from '../shared/worker.js';
import { ask, gatewaySocket, pushAll, toOperations } from './wire.js';

const BARE_SCRIPT = `
local time = redis.call('TIME')
local mtime = time[1] * 1000000 + time[2]
for i = 1, #ARGV, 2 do
  redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
  redis.call('ZADD', KEYS[2], mtime + i, ARGV[i])
end
return #ARGV / 2`;

export interface Load {
  writers: number;
  /** Writes in one request. Each writer has one request in flight. */
  perRequest: number;
  /** Whether a request's writes are one batch. */
  isBatch?: boolean;
  /** Whether all write into one space, and not each into its own. */
  isShared?: boolean;
}

/** The milliseconds that the writes took, and the spaces or hashes that should now hold them. */
export interface Written {
  ms: number;
  names: string[];
}

let nameCount = 0;

function shares(writes: number, { writers, isShared }: Load): { name: string; pairs: Pair[] }[] {
  const shared = `writes:${++nameCount}`;
  return [...chunksOf(dataset(writes), Math.ceil(writes / writers))].map((pairs) => ({
    name: isShared ? shared : `writes:${++nameCount}`,
    pairs,
  }));
}

const writers = {
  async bare(url: string, writes: number, load: Load): Promise<Written> {
    const redis = new Redis(url);
    const digest = (await redis.script('LOAD', BARE_SCRIPT)) as string;
    const jobs = shares(writes, load).map(({ name, pairs }) => ({
      name,
      calls: [...chunksOf(pairs, load.perRequest)].map((chunk) =>
        chunk.flatMap(([key, value]) => [key, JSON.stringify(value)]),
      ),
    }));
    const ms = await timed(() =>
      Promise.all(
        jobs.map(async ({ name, calls }) => {
          for (const call of calls) await redis.evalsha(digest, 2, name, `${name}:mtimes`, ...call);
        }),
      ),
    );
    redis.disconnect();
    return { ms, names: jobs.map(({ name }) => name) };
  },

  async gateway(url: string, writes: number, load: Load): Promise<Written> {
    const perOperation = load.isBatch ? load.perRequest : 1;
    const jobs = shares(writes, load).map(({ name, pairs }) => ({
      name,
      socket: gatewaySocket(url).connect(),
      pushes: [...chunksOf(toOperations([...chunksOf(pairs, perOperation)]), load.perRequest / perOperation)],
    }));
    // A round trip, so that connecting is not timed.
    await Promise.all(jobs.map(({ socket, name }) => ask(socket, 'close', { space: name })));
    const ms = await timed(() =>
      Promise.all(jobs.map(({ socket, name, pushes }) => pushAll(socket, name, pushes))),
    );
    for (const { socket } of jobs) socket.disconnect();
    return { ms, names: jobs.map(({ name }) => name) };
  },
};

export type WriterFunctions = typeof writers;
serve(writers);
