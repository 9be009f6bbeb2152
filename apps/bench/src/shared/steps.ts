import { SingleBar } from 'cli-progress';

export interface Step {
  label: string;
  run(): Promise<void>;
}

/** Runs the steps in turn, with a progress bar on stderr. */
export async function runSteps(steps: Step[]): Promise<void> {
  const bar = new SingleBar({
    format: '{bar} {value}/{total} {duration_formatted} {label}',
    barsize: 20,
    fps: 1,
    noTTYOutput: true,
    notTTYSchedule: 15_000,
  });
  bar.start(steps.length, 0, { label: '' });
  try {
    for (const { label, run } of steps) {
      bar.update({ label });
      await run();
      bar.increment();
    }
  } finally {
    bar.stop();
  }
}

/** Runs `work`, then everything that it deferred, last first. */
export async function withCleanup<Result>(
  work: (defer: Defer) => Promise<Result>,
): Promise<Result> {
  const cleanups: (() => unknown)[] = [];
  try {
    return await work((cleanup) => cleanups.unshift(cleanup));
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}

export type Defer = (cleanup: () => unknown) => void;
