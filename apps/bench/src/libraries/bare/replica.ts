// What both references share. They have no outbox, conflict rule or repair: they show what the transport and IndexedDB cost.
import { createStore, get } from 'idb-keyval';
import { io } from 'socket.io-client';
import type { Pair, Value } from '../../shared/data.js';
import type { Replica } from '../contract.js';

export const store = createStore('bare', 'bare');
export const CURSOR = 'cursor';

interface Layout extends Pick<Replica, 'get' | 'readAll'> {
  /** Stores a page of JSON together with `extra`, in one transaction. */
  save(page: string, extra: [string, number][]): Promise<void>;
}

export function bareReplica(url: string, layout: Layout): Replica {
  const socket = io(url, { transports: ['websocket'], autoConnect: false });
  const watchers = new Map<string, (value: Value) => void>();
  const pushes: Promise<unknown>[] = [];
  let saved = Promise.resolve();
  socket.on('page', (page: string, cursor: number) => {
    if (watchers.size > 0) for (const [key, value] of JSON.parse(page) as Pair[]) watchers.get(key)?.(value);
    saved = layout.save(page, [[CURSOR, cursor]]);
  });

  async function setMany(pairs: Pair[]): Promise<void> {
    await layout.save(JSON.stringify(pairs), []);
    pushes.push(socket.emitWithAck('push', pairs));
  }

  return {
    get: layout.get,
    readAll: layout.readAll,
    async connect(): Promise<void> {
      await socket.connect().emitWithAck('pull', (await get(CURSOR, store)) ?? 0);
      await saved;
    },
    disconnect: () => void socket.disconnect(),
    set: (key, value) => setMany([[key, value]]),
    setMany,
    acknowledged: async () => void (await Promise.all(pushes.splice(0))),
    watch: (key, listener) => watchers.set(key, listener),
  };
}
