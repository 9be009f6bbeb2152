// The timed work, as it runs in the page.
import type { Open, Replica } from '../libraries/contract.js';
import { deferred, sleep, timed, wallClock } from '../shared/clock.js';
import { edits, type Fingerprint, fingerprint, keyAt, type Value, valueAt } from '../shared/data.js';
import { followTransactions, type Holds, warmIndexedDb, watchMainThread } from './instruments.js';

/** Milliseconds until the library's call returned, and until its changes were committed to IndexedDB. */
export interface Moments {
  returned: number;
  stored: number;
}

export type WriteStyle = 'awaited' | 'together' | 'batch';

export interface PageFunctions {
  warm(): Promise<unknown>;
  firstSync(): Promise<Moments & Holds>;
  idle(): Promise<void>;
  /** Connects and disconnects, so that the catch-ups that follow are not charged with earlier work. */
  touch(): Promise<void>;
  reload(key: string): Promise<{ firstKey: number; all: number; found: Fingerprint }>;
  catchUp(keys: string[]): Promise<Moments & { found: Fingerprint }>;
  write(job: {
    style: WriteStyle;
    count: number;
    size: number;
    revision: number;
  }): Promise<Moments & { startedAt: number; acknowledged: number | undefined }>;
  /** Writes the first key and gives the time of the call. */
  send(revision: number): Promise<number>;
  /** Gives the time at which the first key's watcher sees this revision. */
  receive(revision: number): Promise<number>;
  /** The mean milliseconds for one write, and from a write to a prefix watcher's call. */
  unitCosts(job: { size: number; revision: number }): Promise<{ write: number; watcher: number }>;
}

const UNIT_WRITES = 100;

export function pageFunctions(open: Open): PageFunctions {
  const committed = followTransactions();
  let replica: Replica;
  let awaited = { revision: -1, ...deferred<number>() };
  let isWatching = false;

  async function moments(work: () => Promise<unknown>): Promise<Moments> {
    const start = performance.now();
    const returned = await timed(work);
    await replica.flushed?.();
    await committed();
    return { returned, stored: performance.now() - start };
  }

  function onChange(value: Value | undefined): void {
    if (value?.revision === awaited.revision) awaited.resolve(wallClock());
  }

  function sighting(revision: number): Promise<number> {
    awaited = { revision, ...deferred<number>() };
    return awaited.promise;
  }

  return {
    warm: warmIndexedDb,

    async firstSync() {
      const holds = watchMainThread();
      // Work that starts inside a debugger's call is not reported as a task.
      await sleep(0);
      const times = await moments(async () => {
        replica = await open(location.origin);
        await replica.connect();
      });
      return { ...times, ...(await holds()) };
    },

    idle: async () => replica.idle?.(),

    async touch() {
      await replica.connect();
      await replica.disconnect();
    },

    async reload(key) {
      const start = performance.now();
      replica = await open(location.origin);
      const first = await replica.get(key);
      const firstKey = performance.now() - start;
      if (!first) throw new Error('a key was missing after a reload');
      const pairs = await replica.readAll();
      return { firstKey, all: performance.now() - start, found: fingerprint(pairs) };
    },

    async catchUp(keys) {
      const times = await moments(() => replica.connect());
      await replica.disconnect();
      const pairs = await Promise.all(keys.map(async (key) => [key, await replica.get(key)] as const));
      return { ...times, found: fingerprint(pairs) };
    },

    async write({ style, count, size, revision }) {
      const pairs = edits(count, size, revision);
      const startedAt = wallClock();
      const times = await moments(async () => {
        if (style === 'batch') await replica.setMany(pairs);
        else if (style === 'together')
          await Promise.all(pairs.map(([key, value]) => replica.set(key, value)));
        else for (const [key, value] of pairs) await replica.set(key, value);
      });
      await replica.acknowledged?.();
      return { ...times, startedAt, acknowledged: replica.acknowledged && wallClock() - startedAt };
    },

    async send(revision) {
      const value = valueAt(0, revision);
      const sentAt = wallClock();
      await replica.set(keyAt(0), value);
      // Keeps the reply to the debugger off the processor while the write travels.
      await sleep(50);
      return sentAt;
    },

    receive(revision) {
      if (!isWatching) replica.watch(keyAt(0), onChange);
      isWatching = true;
      return sighting(revision);
    },

    async unitCosts({ size, revision }) {
      // The prefix covers the first hundred keys.
      if (!isWatching) replica.watchPrefix?.(keyAt(0).slice(0, -2), onChange);
      isWatching = true;
      const costs = { write: 0, watcher: 0 };
      for (let nth = 0; nth < UNIT_WRITES; nth++) {
        const edit = revision * UNIT_WRITES + nth;
        const value = valueAt(0, edit);
        // Every other write adds a key, which an index by key has to place.
        const index = 100 + Math.floor((nth / UNIT_WRITES) * (size - 100));
        const key = nth % 2 ? `${keyAt(index)}/${revision}` : keyAt(index);
        costs.write += (await timed(() => replica.set(key, value))) / UNIT_WRITES;
        await replica.acknowledged?.();
        const seenAt = sighting(edit);
        const start = wallClock();
        await replica.set(keyAt(0), value);
        costs.watcher += ((await seenAt) - start) / UNIT_WRITES;
        await replica.acknowledged?.();
      }
      return costs;
    },
  };
}
