// How late keys go, and for how long Redis is held, with each path of expiry working alone.
import type { Redis } from 'ioredis';
import { SPACE } from '../libraries/contract.js';
import { sleep, within } from '../shared/clock.js';
import { profiled } from '../shared/profile.js';
import { freshRedis, scriptTimes, spaceKey, usedMemory } from '../shared/redis.js';
import { figure, quantile, type Results, type Row, type Unit } from '../shared/results.js';
import type { Defer, Plan } from '../shared/steps.js';
import { startWorker } from '../shared/worker.js';
import type { ExpirerFunctions } from './expirer.js';
import type { ExpiryOptions, Path, Shape } from './options.js';

const SPREAD_MS: Record<Shape, number> = { 'at-once': 0, spread: 5000 };
const POLL_MS = 100;

async function scores(redis: Redis, part: string): Promise<Map<string, number>> {
  const flat = await redis.zrange(spaceKey(SPACE, part), 0, '-1', 'WITHSCORES');
  return new Map(
    Array.from({ length: flat.length / 2 }, (_, nth) => [flat[2 * nth] as string, Number(flat[2 * nth + 1])]),
  );
}

async function allExpired(redis: Redis): Promise<void> {
  while (await redis.exists(spaceKey(SPACE, 'deadlines'))) await sleep(POLL_MS);
}

export function plan(options: ExpiryOptions, results: Results): Plan {
  const { keys, timeout } = options;

  async function measure(path: Path, shape: Shape, defer: Defer): Promise<void> {
    const spread = SPREAD_MS[shape];
    const section = `${figure(keys)} keys, due ${spread ? `over ${spread / 1000} s` : 'at once'}`;
    const row = (title: string, unit: Unit = 'ms'): Row => ({ section, title, unit });
    const { url, redis } = await freshRedis(results, defer);
    const expirer = await startWorker<ExpirerFunctions>(new URL('expirer.ts', import.meta.url), defer);
    const first = await within(timeout, expirer.start({ redis: url, path, keys, spread }));
    const memoryBefore = await usedMemory(redis);
    const deadlines = await scores(redis, 'deadlines');
    await sleep(first - Date.now() - POLL_MS);
    const holds = await profiled({ ...options, results }, { [`expiry-${path}-${shape}`]: expirer }, () =>
      scriptTimes(redis, () => within(timeout, allExpired(redis))),
    );
    const stall = await expirer.longestStall();
    const freed = memoryBefore - (await usedMemory(redis));

    // A tombstone's mtime is the moment at which its key went, on the same clock as the deadline.
    const tombstones = await scores(redis, 'tombstones');
    const lateness = [...deadlines].map(
      ([key, deadline]) => (tombstones.get(key) ?? Number.NaN) / 1000 - deadline,
    );
    const gone = lateness.filter((late) => late >= 0).length;
    if (gone !== keys) throw new Error(`${keys - gone} keys went early or left no tombstone`);

    results.add(row('Late, the median key'), path, quantile(lateness, 0.5));
    results.add(row('Late, the 99th percentile'), path, quantile(lateness, 0.99));
    results.add(row('Late, the latest key'), path, quantile(lateness, 1));
    results.add(row('Redis held, the 99th percentile'), path, quantile(holds, 0.99));
    results.add(row('Redis held, the longest'), path, quantile(holds, 1));
    results.add(row("The server's event loop held, the longest"), path, stall);
    results.add(row('Memory that came back, a key', 'B'), path, freed / keys);
    if (shape !== 'at-once') return;
    results.judge(`${section} (${path}): Redis held for about 10 ms at most`, quantile(holds, 1), 'ms', {
      atMost: 10,
      noise: true,
    });
  }

  return {
    steps: options.rows.flatMap((shape) =>
      options.paths.map((path) => ({
        label: `${path}, ${shape}`,
        run: (defer: Defer) => measure(path, shape, defer),
      })),
    ),
  };
}
