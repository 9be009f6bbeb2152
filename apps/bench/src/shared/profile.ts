import type { Profiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import { basename } from 'node:path';
import { figure, type Results } from './results.js';

/** A page or a Node process. */
export interface Profilable {
  startProfile(): Promise<unknown>;
  stopProfile(): Promise<Profiler.Profile>;
}

type Send = (method: string, parameters?: object) => Promise<unknown>;

const SAMPLE_MICROSECONDS = 200;
const HOTTEST = 20;

/** Chromium and Node speak the same debugging protocol. */
export function profilerOver(send: Send): Profilable {
  return {
    async startProfile(): Promise<void> {
      await send('Profiler.enable');
      await send('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
      await send('Profiler.start');
    },
    stopProfile: async () => ((await send('Profiler.stop')) as Profiler.StopReturnType).profile,
  };
}

export function ownProfiler(): Profilable {
  const session = new Session();
  session.connect();
  return profilerOver(
    (method, parameters) => session.post(method, parameters) as unknown as Promise<unknown>,
  );
}

/** Runs `work`. With `profile`, it keeps a CPU profile of each subject, which a later round replaces. */
export async function profiled<Result>(
  { profile, results }: { profile?: boolean; results: Results },
  subjects: Record<string, Profilable>,
  work: () => Promise<Result>,
): Promise<Result> {
  const named = profile ? Object.entries(subjects) : [];
  for (const [, subject] of named) await subject.startProfile();
  const result = await work();
  await Promise.all(
    named.map(async ([name, subject]) => results.profiles.set(name, await subject.stopProfile())),
  );
  return result;
}

/** The functions with the most time of their own, one on a line. */
export function hottest({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile): string {
  const places = new Map(
    nodes.map(({ id, callFrame: { functionName, url, lineNumber } }) => [
      id,
      `${functionName || '(anonymous)'} ${url && `${basename(url)}:${lineNumber + 1}`}`,
    ]),
  );
  const times = new Map<string | undefined, number>();
  samples.forEach((id, nth) => {
    times.set(places.get(id), (times.get(places.get(id)) ?? 0) + (timeDeltas[nth + 1] ?? 0) / 1000);
  });
  const slowest = [...times].sort((a, b) => b[1] - a[1]).slice(0, HOTTEST);
  return slowest.map(([place, ms]) => `${figure(ms).padStart(8)} ms  ${place}`).join('\n');
}
