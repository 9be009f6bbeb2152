import { TimeOut } from '../shared/clock.js';
import type { Results } from '../shared/results.js';
import { type Defer, runSteps, withCleanup } from '../shared/steps.js';
import { measureFanOut } from './fan-out.js';
import { measureGrowth } from './growth.js';
import type { ServerOptions } from './options.js';
import { measureScripts } from './scripts.js';
import { measureWriteRate } from './write-rate.js';

type Measure = (options: ServerOptions, results: Results, defer: Defer) => Promise<void>;

const MEASURES: Record<ServerOptions['rows'][number], Measure> = {
  writes: measureWriteRate,
  'fan-out': measureFanOut,
  scripts: measureScripts,
  growth: measureGrowth,
};

export async function runServer(options: ServerOptions, results: Results): Promise<void> {
  async function run(group: keyof typeof MEASURES): Promise<void> {
    try {
      await withCleanup((defer) => MEASURES[group](options, results, defer));
    } catch (error) {
      if (!(error instanceof TimeOut)) throw error;
      results.verdicts.push({ target: `The targets for ${group}`, measured: error.message, met: false });
    }
  }
  await runSteps(options.rows.map((group) => ({ label: group, run: () => run(group) })));
}
