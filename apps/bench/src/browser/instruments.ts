// Instruments that run in the page, the same for every library.
import { sleep } from '../shared/clock.js';

/** Follows IndexedDB's write transactions. The function that it gives waits until none is running. */
export function followTransactions(): () => Promise<void> {
  const begin = IDBDatabase.prototype.transaction;
  const waiting: (() => void)[] = [];
  let running = 0;
  const finish = (): void => {
    if (--running === 0) for (const resolve of waiting.splice(0)) resolve();
  };
  IDBDatabase.prototype.transaction = function (...args): IDBTransaction {
    const transaction = begin.apply(this, args);
    if (transaction.mode === 'readwrite') {
      running += 1;
      transaction.addEventListener('complete', finish);
      transaction.addEventListener('abort', finish);
    }
    return transaction;
  };
  return async () => {
    if (running > 0) await new Promise<void>((resolve) => waiting.push(resolve));
  };
}

export interface Holds {
  /** The browser reports only tasks of 50 ms or more, so 0 means that there was none. */
  longestTask: number;
  /** The longest wait between the ticks of a 10 ms timer. */
  longestGap: number;
}

/** Watches the main thread until the function that it gives is called. */
export function watchMainThread(): () => Promise<Holds> {
  const tasks: PerformanceEntry[] = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
  let longestGap = 0;
  let lastTick = performance.now();
  const timer = setInterval(() => {
    longestGap = Math.max(longestGap, performance.now() - lastTick);
    lastTick = performance.now();
  }, 10);
  return async () => {
    // A task is reported only after it ends, and that includes the one that is running now.
    await sleep(20);
    clearInterval(timer);
    tasks.push(...observer.takeRecords());
    observer.disconnect();
    return { longestTask: Math.max(0, ...tasks.map(({ duration }) => duration)), longestGap };
  };
}

/** Starts the browser's IndexedDB service, which a new profile would otherwise charge to the first sync. */
export function warmIndexedDb(): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('warm-up');
    request.onsuccess = resolve;
    request.onerror = reject;
  });
}
