import { createMergeableStore } from 'tinybase/mergeable-store';
import { createIndexedDbPersister } from 'tinybase/persisters/persister-indexed-db';
import { createWsSynchronizer, type WsSynchronizer } from 'tinybase/synchronizers/synchronizer-ws-client';
import { type Open, SPACE } from '../../src/libraries/contract.js';
import { read, write } from './table.js';

const REQUEST_TIMEOUT_SECONDS = 15;

export const open: Open = async (url) => {
  const store = createMergeableStore();
  const persister = createIndexedDbPersister(store, SPACE);
  await persister.load();
  let synchronizer: WsSynchronizer<WebSocket> | undefined;

  // `startAutoSave` queues a save of the whole store for every transaction. This merges the waiting ones.
  let saved: Promise<unknown> = Promise.resolve();
  let isQueued = false;
  store.addTablesListener(() => {
    if (isQueued) return;
    isQueued = true;
    saved = saved.then(() => {
      isQueued = false;
      return persister.save();
    });
  });

  return {
    connect: () =>
      new Promise((resolve, reject) => {
        // Code 3 is a request that timed out, which is all that a client sees of a reply over the limit.
        const fail = (error: Error): void =>
          reject(
            error.message.startsWith('tinybase:3:') ? new Error('no reply; its limit is 16 MiB') : error,
          );
        const socket = new WebSocket(`${url.replace('http', 'ws')}/${SPACE}`);
        createWsSynchronizer(store, socket, REQUEST_TIMEOUT_SECONDS, undefined, undefined, fail)
          .then((created) => {
            synchronizer = created;
            return created.startSync();
          })
          .then(() => resolve(), fail);
      }),
    disconnect: async () => void (await synchronizer?.destroy()),
    flushed: async () => void (await saved),
    get: async (key) => read(store, key),
    readAll: async () => store.getRowIds(SPACE).map((key) => [key, read(store, key)]),
    set: async (key, value) => write(store, [[key, value]]),
    setMany: async (pairs) => write(store, pairs),
    watch: (key, listener) => store.addRowListener(SPACE, key, () => listener(read(store, key))),
  };
};
