import { pageScript } from '../browser/bundle.js';
import { IFNEWER, type Library } from '../libraries/catalogue.js';
import { type Host, startHost } from '../libraries/start-host.js';
import { reasonFor, within } from '../shared/clock.js';
import { type Profilable, profiled } from '../shared/profile.js';
import { freshRedis } from '../shared/redis.js';
import type { Results, Row } from '../shared/results.js';
import type { CommonOptions, Defer } from '../shared/steps.js';
import type { Group } from './rows.js';

export interface PeersOptions extends CommonOptions {
  libraries: string[];
  rows: Group[];
  sizes: number[];
  rounds: number;
  /** Seconds after which a first sync is not repeated. Other rows get a share of it. */
  budget: number;
}

/** One library's part of a run. */
export interface Trial extends PeersOptions {
  library: Library;
  results: Results;
}

/** A pause before a measurement, in which the library's own timers and throttles run out. */
export const REST_MS = 600;

export async function seededServer(
  { library, results, timeout }: Trial,
  size: number,
  defer: Defer,
): Promise<{ host: Host; url: string }> {
  const redis = library === IFNEWER ? (await freshRedis(results, defer)).url : undefined;
  const started = await startHost(
    { server: library.server, script: await pageScript(library), redis },
    defer,
  );
  await within(timeout, started.host.seed(size));
  return started;
}

/** Runs `work`, with the page and the server profiled if that is asked for. */
export function profiledRow<Result>(
  trial: Trial,
  row: string,
  { device, host }: { device: Profilable; host?: Profilable },
  work: () => Promise<Result>,
): Promise<Result> {
  const name = `${trial.library.name}-${row}`;
  return profiled(trial, { [`${name}-page`]: device, ...(host && { [`${name}-server`]: host }) }, work);
}

/** Runs `work`. If it fails, puts the reason in its rows in place of a figure, and gives the reason. */
export async function attempt(
  trial: Trial,
  rows: Row[],
  work: () => Promise<void>,
): Promise<string | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    console.error(`\n${trial.library.name}, ${rows[0]?.title ?? 'setting up'}: ${error}`);
    markFailed(trial, rows, reasonFor(error));
    return reasonFor(error);
  }
}

export function markFailed({ library, results }: Trial, rows: Row[], reason: string): void {
  for (const row of rows) results.fail(row, library.name, reason);
}
