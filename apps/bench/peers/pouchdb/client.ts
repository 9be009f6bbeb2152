import PouchDB from 'pouchdb-browser';
import { type Open, SPACE } from '../../src/libraries/contract.js';
import { read, write } from './documents.js';

const BATCHES = { batch_size: 2000 };

export const open: Open = async (url) => {
  const database = new PouchDB(SPACE);
  const remote = new PouchDB(`${url}/${SPACE}`);
  let live: PouchDB.Replication.Sync<object> | undefined;
  return {
    // As PouchDB's guide advises: one replication down, then a live sync both ways.
    connect: async () => void (await database.replicate.from(remote, BATCHES)),
    idle: async () => {
      await database.replicate.to(remote, BATCHES);
      live ??= database.sync(remote, { live: true, retry: true, ...BATCHES });
    },
    disconnect: () => live?.cancel(),
    get: (key) => read(database, key),
    readAll: async () =>
      (await database.allDocs({ include_docs: true })).rows.map(({ id, doc }) => [id, doc]),
    set: async (_id, value) =>
      void (await database.put({ _id, _rev: (await read(database, _id))?._rev, ...value })),
    setMany: (pairs) => write(database, pairs),
    watch: (key, listener) =>
      database
        .changes({ since: 'now', live: true, include_docs: true, doc_ids: [key] })
        .on('change', ({ doc }) => listener(doc)),
  };
};
