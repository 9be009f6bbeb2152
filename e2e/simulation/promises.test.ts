// SEEDS=500-999 runs other seeds, and SHRINK=1 looks for a shorter scenario after a failure.
import { mkdir, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { messageOf } from '#protocol';
import { Run } from './run.js';
import { scenario } from './scenario.js';
import { simulate } from './simulate.js';
import { Stage } from './stage.js';
import { hurriedTimers } from './time.js';

const { SEEDS = '1-200', SHRINK } = process.env;
const [first = 1, last = first] = SEEDS.split('-').map(Number);
const SEEDS_PER_TEST = 25;
const TRACES = fileURLToPath(new URL('../../.data/simulation/', import.meta.url));

const stage = new Stage();
const totals = { seeds: 0, writes: 0, sights: 0, losses: 0, repairs: 0, laterPages: 0 };

beforeAll(() => {
  for (const [name, timer] of hurriedTimers) vi.stubGlobal(name, timer);
  return stage.open();
});
afterAll(async () => {
  await stage.close();
  vi.unstubAllGlobals();
  console.log(totals);
});

function count({ recording, histories }: Run): void {
  totals.seeds++;
  totals.writes += recording.writes.size;
  totals.sights += recording.sights.length;
  totals.losses += [...histories.values()].flat().filter(({ cause }) => cause === 'loss').length;
  totals.repairs += recording.counts.repairs;
  totals.laterPages += recording.counts.laterPages;
}

/** Gives what is wrong, if anything. */
async function runSeed(seed: number): Promise<string[]> {
  let trace: string[] = [];
  const property = fc.asyncProperty(scenario, async (steps) => {
    const run = new Run(stage, steps);
    await simulate(run).catch((error) => {
      trace = [...run.recording.trace, error.stack];
      throw error;
    });
    count(run);
  });
  const result = await fc.check(property, { seed, numRuns: 1, unbiased: true, endOnFailure: !SHRINK });
  if (!result.failed) return [];
  const file = `${TRACES}${seed}.log`;
  await mkdir(TRACES, { recursive: true });
  await writeFile(file, trace.join('\n'));
  return [`SEEDS=${seed}: ${messageOf(result.errorInstance)} The trace is in ${file}.`];
}

for (let from = first; from <= last; from += SEEDS_PER_TEST) {
  const to = Math.min(from + SEEDS_PER_TEST - 1, last);
  test(`the promises hold for seeds ${from} to ${to}`, { timeout: 600_000 }, async () => {
    const failures: string[] = [];
    for (let seed = from; seed <= to; seed++) failures.push(...(await runSeed(seed)));
    expect(failures.length, failures.join('\n')).toBe(0);
  });
}
