import { join } from 'node:path';
import { pageScript } from '../browser/bundle.js';
import { IFNEWER, type Library } from '../libraries/catalogue.js';
import { type Host, startHost } from '../libraries/start-host.js';
import { TimeOut, within } from '../shared/clock.js';
import { freshRedis } from '../shared/redis.js';
import type { Results, Row } from '../shared/results.js';
import type { Defer } from '../shared/steps.js';
import type { Group } from './rows.js';

export interface PeersOptions {
  libraries: string[];
  rows: Group[];
  sizes: number[];
  repetitions: number;
  /** Seconds after which a row is not repeated. */
  budget: number;
  /** Seconds after which one measurement is given up. */
  timeout: number;
  /** The folder for CPU profiles of ifnewer's page. */
  profile?: string;
}

/** One library's part of a run. */
export interface Trial extends PeersOptions {
  library: Library;
  results: Results;
}

/** A pause before a measurement, in which the library's own timers and throttles run out. */
export const REST_MS = 600;

export async function seededServer(
  { library, results }: Pick<Trial, 'library' | 'results'>,
  size: number,
  defer: Defer,
): Promise<{ host: Host; url: string }> {
  const redis = library === IFNEWER ? (await freshRedis(results, defer)).url : undefined;
  const started = await startHost({ server: library.server, script: await pageScript(library), redis }, defer);
  await within(120, started.host.seed(size));
  return started;
}

export function profileFile({ library, profile }: Trial, name: string): string | undefined {
  return profile && library === IFNEWER ? join(profile, `${name}.cpuprofile`) : undefined;
}

/** Runs `work`. If it fails, puts the reason in its rows in place of a figure, and gives the reason. */
export async function attempt(trial: Trial, rows: Row[], work: () => Promise<void>): Promise<string | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const cause = message.split('\n')[0]?.replace(/^page\.evaluate: (Error: )?/, '');
    const reason = error instanceof TimeOut ? message : `failed: ${cause}`;
    console.error(`\n${trial.library.name}, ${rows[0]?.title ?? 'setting up'}: ${message}`);
    markFailed(trial, rows, reason);
    return reason;
  }
}

export function markFailed({ library, results }: Trial, rows: Row[], reason: string): void {
  for (const row of rows) results.fail(row, library.name, reason);
}
