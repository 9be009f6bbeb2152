import { getYDoc, setupWSConnection } from '@y/websocket-server/utils';
import { WebSocketServer } from 'ws';
import { SPACE, type Start } from '../../src/libraries/contract.js';

export const start: Start = async ({ http, onWrite }) => {
  new WebSocketServer({ server: http }).on('connection', setupWSConnection);
  const doc = getYDoc(SPACE);
  const map = doc.getMap(SPACE);
  doc.on('update', onWrite);
  return {
    write: async (pairs) =>
      doc.transact(() => {
        for (const [key, value] of pairs) map.set(key, value);
      }),
    read: async (key) => map.get(key),
  };
};
