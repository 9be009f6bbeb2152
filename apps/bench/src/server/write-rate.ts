import { IFNEWER } from '../libraries/catalogue.js';
import { startHost } from '../libraries/start-host.js';
import { rounds, within } from '../shared/clock.js';
import { freshRedis, scriptCalls } from '../shared/redis.js';
import type { Results, Row } from '../shared/results.js';
import type { Defer } from '../shared/steps.js';
import { startWorker } from '../shared/worker.js';
import { BUDGET, type ServerOptions } from './options.js';
import type { Load, WriterFunctions } from './writers.js';

const BARE = 'bare Lua';
const LOADS: Record<Load, string> = { queued: 'queued sets', batches: 'queued batches', live: 'live sets' };
const section = 'Writes';
const RATE: Row = { section, title: 'Rate', unit: 'writes/s', reference: BARE };
const PER_CALL: Row = { section, title: 'In one script call', unit: 'writes' };

export async function measureWriteRate(
  options: ServerOptions,
  results: Results,
  defer: Defer,
): Promise<void> {
  const { url: redisUrl, redis } = await freshRedis(results, defer);
  const { url } = await startHost({ server: IFNEWER.server, redis: redisUrl }, defer);
  const writers = await startWorker<WriterFunctions>(new URL('writers.ts', import.meta.url), defer);

  async function measure(
    subject: string,
    work: () => Promise<{ writes: number; ms: number }>,
  ): Promise<void> {
    const callsBefore = await scriptCalls(redis);
    const { writes, ms } = await within(options.timeout, work());
    results.add(RATE, subject, (writes / ms) * 1000);
    results.add(PER_CALL, subject, writes / ((await scriptCalls(redis)) - callsBefore));
  }

  await within(options.timeout, writers.gateway(url, 8000, 'live'));
  for (const _ of rounds(options.repetitions, BUDGET)) {
    await measure(BARE, () => writers.bare(redisUrl, options.writes));
    for (const [load, subject] of Object.entries(LOADS)) {
      await measure(subject, () => writers.gateway(url, options.writes, load as Load));
    }
  }
  for (const subject of [LOADS.queued, LOADS.batches]) {
    const share = results.quantile(RATE, subject) / results.quantile(RATE, BARE);
    results.judge(
      `Writes through the gateway (${subject}): half the rate of bare Lua`,
      share,
      'of its rate',
      (value) => value >= 0.5,
    );
  }
  const shared = results.quantile(PER_CALL, LOADS.live);
  results.judge(
    'Writes that arrive together share a script call',
    shared,
    'writes a call',
    (writes) => writes >= 2,
  );
}
