// A process that writes the keys that expire, and then runs a server with one path of expiry.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { ServerSpace } from 'ifnewer/server';
import { SPACE } from '../libraries/contract.js';
import { sleep, timed } from '../shared/clock.js';
import { chunksOf, dataset, keyAt, type Pair } from '../shared/data.js';
import { openServer } from '../shared/server.js';
import { serve } from '../shared/worker.js';
import type { Path } from './options.js';

const BATCH = 200;
/** Milliseconds between the last write and the first deadline, in which the benchmark gets ready. */
const QUIET = 1200;

const delays = monitorEventLoopDelay({ resolution: 1 });

/** Gives the first deadline. */
async function writeKeys(space: ServerSpace, keys: number, spread: number): Promise<number> {
  const batches = [...chunksOf(dataset(keys), BATCH)];
  const write = (pairs: Pair[], deadline: number): Promise<unknown> => {
    const ttl = Math.max(1, Math.round(deadline - Date.now()));
    return space.batch(pairs.map(([key, value]) => ({ op: 'set', key, value, ttl })));
  };
  // A ttl runs from its write, so the time that writing takes has to be foreseen. A wrong guess is doubled.
  const trial = batches.slice(0, 40);
  const trialMs = await timed(async () => {
    for (const pairs of trial) await write(pairs, Date.now() + 60_000);
  });
  for (let lead = (trialMs / trial.length) * batches.length; ; lead *= 2) {
    const first = Date.now() + lead + 2 * QUIET;
    for (const [nth, pairs] of batches.entries()) await write(pairs, first + (spread * nth) / batches.length);
    if (Date.now() < first - QUIET) return first;
  }
}

const expirer = {
  /** Gives the first deadline, and leaves the server running. */
  async start(job: { redis: string; path: Path; keys: number; spread: number }): Promise<number> {
    const { redis, path, keys, spread } = job;
    const server = await openServer({ redis, expiry: path === 'sampling' ? {} : { hz: 0 } });
    const space = server.space(SPACE);
    const first = await writeKeys(space, keys, spread);
    // The watch opens the space. Its key is another one, so that it reads none of those that expire.
    if (path === 'wheel') space.watch('unrelated', () => {});
    void sleep(first - Date.now()).then(async () => {
      delays.enable();
      for (let index = 0; path === 'lazy'; index++) await space.get(keyAt(index % keys));
    });
    return first;
  },

  /** The longest that the event loop was held since the first deadline, in milliseconds. */
  longestStall: (): number => delays.max / 1e6,
};

export type ExpirerFunctions = typeof expirer;
serve(expirer);
