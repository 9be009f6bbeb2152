import type { Pair, Value } from '../../src/shared/data.js';

export function read(database: PouchDB.Database, key: string): Promise<Value | undefined> {
  return database.get(key).catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));
}

/** An update has to name the revision that it replaces. */
export async function write(database: PouchDB.Database, pairs: Pair[]): Promise<void> {
  const { rows } = await database.allDocs({ keys: pairs.map(([key]) => key) });
  await database.bulkDocs(pairs.map(([_id, value], nth) => ({ _id, _rev: rows[nth].value?.rev, ...value })));
}
