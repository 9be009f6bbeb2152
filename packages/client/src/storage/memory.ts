import { ignore } from '#protocol';
import { type Database, type Id, newMeta, type Tables } from './database.js';
import { META } from './format.js';

export type MemoryTables = Map<string, Map<Id, unknown>>;

/** Keeps records by reference, so nobody may change one. Numeric ids must first be put in rising order. */
export function openMemory(stored: MemoryTables = new Map([[META, new Map([[0, newMeta()]])]])): Database {
  let last: Promise<unknown> = Promise.resolve();

  const transact = async <Result>(work: (tables: Tables) => Promise<Result>): Promise<Result> => {
    const writes: (() => unknown)[] = [];
    const result = await work({
      get: async <Value>(table: string, id: Id) => stored.get(table)?.get(id) as Value,
      range: async <Value>(table: string, after = 0, count = Infinity) => {
        const found: Value[] = [];
        for (const [id, value] of stored.get(table) ?? []) {
          if ((!after || (id as number) > after) && found.push(value as Value) >= count) break;
        }
        return found;
      },
      put: (table, id, value) =>
        writes.push(() => stored.set(table, (stored.get(table) ?? new Map()).set(id, value))),
      delete: (table, id) =>
        writes.push(() => (id === undefined ? stored.delete(table) : stored.get(table)?.delete(id))),
    });
    for (const write of writes) write();
    return result;
  };
  const run: Database['run'] = (_mode, work) => {
    const result = last.then(() => transact(work));
    last = result.catch(ignore);
    return result;
  };
  return {
    run,
    erase: (check) => run('readwrite', (tables) => check(tables).then(() => stored.clear())),
    close: ignore,
  };
}
