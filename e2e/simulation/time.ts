const SPEED_UP = 25;
const LONGEST_HURRIED = 3000;
const { setTimeout: setRealTimeout, setInterval: setRealInterval } = globalThis;

let reading: number | undefined;

/** The true time. It stands still while code runs, so that a client and the record of it read the same. */
export function now(): number {
  if (reading === undefined) {
    reading = Date.now();
    queueMicrotask(() => {
      reading = undefined;
    });
  }
  return reading;
}

export function wait(delay: number): Promise<void> {
  return new Promise((resolve) => (delay ? setRealTimeout(resolve, delay) : setImmediate(resolve)));
}

/**
 * Timers that bring compaction, heartbeats and back-offs (the only delays with a fraction) within a short run.
 * Time-outs stay as they are.
 */
export const hurriedTimers = Object.entries({ setTimeout: setRealTimeout, setInterval: setRealInterval }).map(
  ([name, start]) => {
    const hurried = (work: () => void, delay = 0, ...args: []): unknown =>
      start(work, delay < LONGEST_HURRIED || delay % 1 ? delay / SPEED_UP : delay, ...args);
    return [name, hurried] as const;
  },
);
