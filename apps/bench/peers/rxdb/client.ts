import { createRxDatabase } from 'rxdb/plugins/core';
import { type RxReplicationState, replicateRxCollection } from 'rxdb/plugins/replication';
import { getRxStorageDexie } from 'rxdb/plugins/storage-dexie';
import { filter, firstValueFrom, fromEvent, map } from 'rxjs';
import { type Open, SPACE } from '../../src/libraries/contract.js';
import type { Value } from '../../src/shared/data.js';

const BATCH_SIZE = 2000;
const schema = {
  version: 0,
  primaryKey: 'id',
  type: 'object',
  properties: {
    id: { type: 'string', maxLength: 20 },
    title: { type: 'string' },
    note: { type: 'string' },
    rank: { type: 'number' },
    done: { type: 'boolean' },
    revision: { type: 'number' },
  },
  required: ['id'],
};

async function post(url: string, body: unknown): Promise<unknown> {
  const headers = { 'content-type': 'application/json' };
  return (await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })).json();
}

export const open: Open = async (url) => {
  const database = await createRxDatabase({
    name: SPACE,
    storage: getRxStorageDexie(),
    multiInstance: false,
  });
  const { items } = await database.addCollections({ items: { schema } });
  let replication: RxReplicationState<Value, unknown> | undefined;
  let events: EventSource | undefined;
  return {
    async connect(): Promise<void> {
      events = new EventSource(`${url}/events`);
      replication = replicateRxCollection({
        collection: items,
        replicationIdentifier: SPACE,
        autoStart: false,
        pull: {
          batchSize: BATCH_SIZE,
          handler: (checkpoint, limit) => post(`${url}/pull`, { checkpoint, limit }),
          stream$: fromEvent(events, 'message').pipe(map(({ data }) => JSON.parse(data))),
        },
        push: { batchSize: BATCH_SIZE, handler: (rows) => post(`${url}/push`, rows) },
      });
      void replication.start();
      await replication.startPromise;
      // The pull alone: `awaitInitialReplication` also waits for a scan for documents to push.
      await firstValueFrom(replication.internalReplicationState.firstSyncDone.down.pipe(filter(Boolean)));
    },
    idle: async () => void (await replication?.awaitInSync()),
    async disconnect(): Promise<void> {
      await replication?.awaitInSync();
      await replication?.cancel();
      events?.close();
    },
    get: async (key) => (await items.findOne(key).exec())?.toJSON(),
    readAll: async () => (await items.find().exec()).map((item) => [item.id, item.toJSON()]),
    set: async (id, value) => void (await items.upsert({ id, ...value })),
    setMany: async (pairs) => void (await items.bulkUpsert(pairs.map(([id, value]) => ({ id, ...value })))),
    watch: (key, listener) => items.findOne(key).$.subscribe((item) => listener(item?.toJSON())),
  };
};
