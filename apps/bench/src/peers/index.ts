// ifnewer beside other sync libraries, in Chromium.
import { bundleSize } from '../browser/bundle.js';
import { IFNEWER, LIBRARIES } from '../libraries/catalogue.js';
import { figure, type Results } from '../shared/results.js';
import type { Defer, Plan, Step } from '../shared/steps.js';
import { installPeers } from './install.js';
import { BUNDLE_ROW } from './rows.js';
import { measureSync } from './sync.js';
import { judgePeers } from './targets.js';
import type { PeersOptions, Trial } from './trial.js';
import { measureUnitCosts, measureWrites, WRITE_STYLES } from './writes.js';

export function plan(options: PeersOptions, results: Results): Plan {
  const libraries = LIBRARIES.filter(({ name }) => options.libraries.includes(name.toLowerCase()));
  if (libraries.some(({ kind }) => kind === 'peer')) Object.assign(results.versions, installPeers());
  const trials = libraries.map((library): Trial => ({ ...options, library, results }));
  const steps: Step[] = [];

  // The libraries do the same work one after another, so that a drift in the machine's speed touches them alike.
  function forEach(
    some: Trial[],
    label: string,
    run: (trial: Trial, defer: Defer) => Promise<unknown>,
  ): void {
    for (const trial of some)
      steps.push({ label: `${trial.library.name}, ${label}`, run: (defer) => run(trial, defer) });
  }

  for (const size of options.sizes) {
    forEach(trials, `${figure(size)} keys`, (trial, defer) => measureSync(trial, size, defer));
  }
  if ([...WRITE_STYLES, 'latency' as const].some((group) => options.rows.includes(group))) {
    forEach(trials, 'writes', measureWrites);
  }
  if (options.rows.includes('scaling')) {
    forEach(
      trials.filter(({ library }) => library === IFNEWER),
      'scaling',
      measureUnitCosts,
    );
  }
  if (options.rows.includes('bundle')) {
    forEach(trials, 'bundle', async ({ library }) =>
      results.add(BUNDLE_ROW, library.name, (await bundleSize(library)) / 1000),
    );
  }
  return { steps, judge: () => judgePeers(results, Math.max(...options.sizes)) };
}
