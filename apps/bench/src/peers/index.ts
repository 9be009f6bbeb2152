import { bundleSize } from '../browser/bundle.js';
import { IFNEWER, LIBRARIES } from '../libraries/catalogue.js';
import { figure, type Results } from '../shared/results.js';
import { runSteps, type Step } from '../shared/steps.js';
import { installPeers } from './install.js';
import { BUNDLE_ROW, LATENCY_ROW, SCALING_SIZES, WRITE_ROWS } from './rows.js';
import { measureSync } from './sync.js';
import { judgePeers } from './targets.js';
import { attempt, type PeersOptions, type Trial } from './trial.js';
import { measureUnitCosts, measureWrites } from './writes.js';

export async function runPeers(options: PeersOptions, results: Results): Promise<void> {
  const libraries = LIBRARIES.filter(({ name }) => options.libraries.includes(name.toLowerCase()));
  if (libraries.some(({ kind }) => kind === 'peer')) Object.assign(results.versions, installPeers());
  const trials = libraries.map((library): Trial => ({ ...options, library, results }));
  const largest = Math.max(...options.sizes);
  const writeRows = Object.entries({ ...WRITE_ROWS, latency: { done: LATENCY_ROW } })
    .filter(([group]) => options.rows.some((wanted) => wanted === group))
    .flatMap(([, rows]) => Object.values(rows));
  const steps: Step[] = [];

  // All libraries run a row one after another, so that a change in the machine's load touches them alike.
  function forEach(some: Trial[], label: string, run: (trial: Trial) => Promise<unknown>): void {
    for (const trial of some) steps.push({ label: `${trial.library.name}: ${label}`, run: async () => void (await run(trial)) });
  }

  for (const size of options.sizes) {
    forEach(trials, `${figure(size)} keys`, (trial) => measureSync(trial, size, size === largest));
  }
  if (writeRows.length > 0) {
    forEach(trials, 'writes', (trial) => attempt(trial, writeRows, () => measureWrites(trial)));
  }
  for (const size of options.rows.includes('scaling') ? SCALING_SIZES : []) {
    const ours = trials.filter(({ library }) => library === IFNEWER);
    forEach(ours, `one write in ${figure(size)} keys`, (trial) => measureUnitCosts(trial, size));
  }
  if (options.rows.includes('bundle')) {
    forEach(trials, 'bundle', async ({ library }) => results.add(BUNDLE_ROW, library.name, (await bundleSize(library)) / 1000));
  }
  await runSteps(steps);
  judgePeers(results, largest);
}
