import { IndexeddbPersistence } from 'y-indexeddb';
import { WebsocketProvider } from 'y-websocket';
import { Doc } from 'yjs';
import { type Open, SPACE } from '../../src/libraries/contract.js';
import type { Value } from '../../src/shared/data.js';

// y-indexeddb begins a transaction as each update is applied, so there is nothing to flush.
export const open: Open = async (url) => {
  const doc = new Doc();
  const map = doc.getMap<Value>(SPACE);
  await new IndexeddbPersistence(SPACE, doc).whenSynced;
  // Without `disableBc`, every connection also encodes the whole document for other tabs.
  const provider = new WebsocketProvider(url.replace('http', 'ws'), SPACE, doc, {
    connect: false,
    disableBc: true,
  });
  return {
    connect: () =>
      new Promise((resolve) => {
        provider.once('sync', () => resolve());
        provider.connect();
      }),
    disconnect: () => provider.disconnect(),
    get: async (key) => map.get(key),
    readAll: async () => [...map.entries()],
    set: async (key, value) => void map.set(key, value),
    setMany: async (pairs) =>
      doc.transact(() => {
        for (const [key, value] of pairs) map.set(key, value);
      }),
    watch: (key, listener) =>
      map.observe(({ keysChanged }) => keysChanged.has(key) && listener(map.get(key))),
  };
};
