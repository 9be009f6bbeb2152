// A process that runs a server with one path of expiry, and writes the keys that expire.
import { createServer } from 'ifnewer/server';
import { SPACE } from '../libraries/contract.js';
import { sleep, wallClock } from '../shared/clock.js';
import { chunksOf, dataset } from '../shared/data.js';
import { serve } from '../shared/worker.js';
import type { ExpiryOptions, Path } from './index.js';

const BATCH = 100;

interface Job extends ExpiryOptions {
  redis: string;
  path: Path;
  /** The milliseconds over which the deadlines are spread. */
  spread: number;
}

const expirer = {
  /** Resolves when the keys are written, and leaves the server running. */
  async start({ redis, path, keys, spread, tick, hz }: Job): Promise<void> {
    const server = await createServer({
      redis,
      auth: 'none',
      expiry: { tick, hz: path === 'sampling' ? hz : 0 },
    });
    const space = server.space(SPACE);
    // Leaves time to write them all before the first goes.
    const first = wallClock() + 2000 + keys / 12;
    let written = 0;
    for (const pairs of chunksOf(dataset(keys), BATCH)) {
      const ttl = Math.round(first + (spread * written) / keys - wallClock());
      await space.batch(pairs.map(([key, value]) => ({ op: 'set', key, value, ttl })));
      written += pairs.length;
    }
    if (wallClock() > first - 1000)
      throw new Error('The keys were not written in time. Is the machine busy?');

    // The watch opens the space. Its key is another one, so that it reads none of those that expire.
    if (path === 'wheel') space.watch('unrelated', () => {});
    if (path === 'lazy') void readFrom(first);

    // Reads the keys in the order of their deadlines, each batch as soon as it is due.
    async function readFrom(start: number): Promise<void> {
      let read = 0;
      for (const pairs of chunksOf(dataset(keys), BATCH)) {
        const wait = start + (spread * read) / keys + SLACK_MS - wallClock();
        if (wait > 0) await sleep(wait);
        await Promise.all(pairs.map(([key]) => space.get(key)));
        read += pairs.length;
      }
    }
  },
};

export type ExpirerFunctions = typeof expirer;
serve(expirer);
