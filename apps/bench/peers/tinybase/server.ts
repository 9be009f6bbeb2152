import { createMergeableStore } from 'tinybase';
import { createWsSynchronizer } from 'tinybase/synchronizers/synchronizer-ws-client';
import { createWsServer } from 'tinybase/synchronizers/synchronizer-ws-server';
import { WebSocket, WebSocketServer } from 'ws';
import { SPACE, type Start } from '../../src/libraries/contract.js';
import { read, write } from './table.js';

// TinyBase's server relays between stores. The one that holds the data lives in the same process, and stays
// loaded: a store that the server manages is loaded again whenever its first client connects.
export const start: Start = async ({ http, onWrite }) => {
  const report = (error: unknown): void => console.error(`TinyBase's server: ${error}`);
  createWsServer(new WebSocketServer({ server: http }), undefined, report);
  const store = createMergeableStore();
  store.addDidFinishTransactionListener(onWrite);
  const socket = new WebSocket(`ws://127.0.0.1:${http.address().port}/${SPACE}`);
  await (await createWsSynchronizer(store, socket)).startSync();
  return { write: async (pairs) => write(store, pairs), read: async (key) => read(store, key) };
};
