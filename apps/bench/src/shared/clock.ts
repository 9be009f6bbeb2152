/** Milliseconds on a clock that the processes of one machine share, to a fraction of a millisecond. */
export function wallClock(): number {
  return performance.timeOrigin + performance.now();
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

class TimeOut extends Error {}

/** What a table says in place of a figure. */
export function reasonFor(error: unknown): string {
  if (error instanceof TimeOut) return error.message;
  const [cause = ''] = (error instanceof Error ? error.message : String(error)).split('\n');
  return `failed: ${cause.replace(/^page\.evaluate: (Error: )?/, '')}`;
}

/** Stops waiting for `work` after `seconds`. The caller ends whatever is still running. */
export function within<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new TimeOut(`over ${seconds} s`)), seconds * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Counts from 1 to `times`, but starts no round that would likely end after `seconds`, except the first. */
export function* rounds(times: number, seconds: number): Generator<number> {
  const start = performance.now();
  for (let round = 1; round <= times; round++) {
    yield round;
    if (((performance.now() - start) / round) * (round + 1) > seconds * 1000) return;
  }
}

export function deferred<Result = void>(): { promise: Promise<Result>; resolve(result: Result): void } {
  let resolve: (result: Result) => void = () => {};
  const promise = new Promise<Result>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
