import { Replicache, type WriteTransaction } from 'replicache';
import { ReplicacheImpl } from 'replicache/impl';
import { type Open, SPACE } from '../../src/libraries/contract.js';
import { deferred } from '../../src/shared/clock.js';
import type { Pair } from '../../src/shared/data.js';

// Replicache stores on a schedule of its own and has no event for it, so its `persist` is observed.
let changes = 0;
let storedChanges = 0;
let nextPersist = deferred();
const persist = ReplicacheImpl.prototype.persist;
ReplicacheImpl.prototype.persist = async function (): Promise<void> {
  const included = changes;
  await persist.call(this);
  storedChanges = included;
  nextPersist.resolve();
  nextPersist = deferred();
};

export const open: Open = async (url) => {
  const replicache = new Replicache({
    name: SPACE,
    // The defaults wait 10 ms before a push and 30 ms between requests.
    pushDelay: 0,
    requestOptions: { minDelayMs: 0 },
    mutators: {
      async put(tx: WriteTransaction, pairs: Pair[]): Promise<void> {
        for (const [key, value] of pairs) await tx.set(key, value);
      },
    },
  });
  let pokes: EventSource | undefined;

  async function setMany(pairs: Pair[]): Promise<void> {
    await replicache.mutate.put(pairs);
    changes += 1;
  }

  return {
    async connect(): Promise<void> {
      Object.assign(replicache, { pullURL: `${url}/pull`, pushURL: `${url}/push` });
      pokes = new EventSource(`${url}/events`);
      pokes.onmessage = () => replicache.pull();
      await replicache.pull({ now: true });
      changes += 1;
    },
    disconnect(): void {
      Object.assign(replicache, { pullURL: '', pushURL: '' });
      pokes?.close();
    },
    async flushed(): Promise<void> {
      while (storedChanges < changes) await nextPersist.promise;
    },
    get: (key) => replicache.query((tx) => tx.get(key)),
    readAll: () => replicache.query((tx) => tx.scan().entries().toArray()),
    set: (key, value) => setMany([[key, value]]),
    setMany,
    watch: (key, listener) => replicache.subscribe((tx) => tx.get(key), listener),
  };
};
