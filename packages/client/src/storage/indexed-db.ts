import { promisifyRequest } from 'idb-keyval';
import { IfnewerError, ignore, messageOf } from '#protocol';
import { type Database, type DatabaseEvents, newMeta, type Tables } from './database.js';
import { FORMAT, META, type Meta } from './format.js';

const STORE = 'keyval';

function tablesOf(store: IDBObjectStore): Tables {
  // An array sorts after every number and string.
  const all = (table: string, after = 0): IDBKeyRange =>
    IDBKeyRange.bound([table, after], [table, []], !!after);
  return {
    get: (table, id) => promisifyRequest(store.get([table, id])),
    range: (table, after, count) => promisifyRequest(store.getAll(all(table, after), count)),
    put: (table, id, value) => store.put(value, [table, id]),
    delete: (table, id) => store.delete(id === undefined ? all(table) : [table, id]),
  };
}

async function transact<Result>(
  connection: IDBDatabase,
  mode: IDBTransactionMode,
  work: (tables: Tables, store: IDBObjectStore) => Promise<Result>,
): Promise<Result> {
  const transaction = connection.transaction(STORE, mode, { durability: 'relaxed' });
  const store = transaction.objectStore(STORE);
  const ended = promisifyRequest(transaction);
  ended.catch(ignore);
  try {
    const result = await work(tablesOf(store), store);
    if (mode !== 'readonly') await ended;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has aborted by itself, and knows the cause.
    }
    throw transaction.error ?? error ?? new DOMException('The transaction was aborted.', 'AbortError');
  }
}

function toError(cause: unknown): IfnewerError {
  if (cause instanceof IfnewerError) return cause;
  const { name } = cause as Error;
  if (name === 'VersionError') {
    return new IfnewerError('version', 'A newer release of ifnewer wrote this storage. Reload the page.');
  }
  const problem = name === 'QuotaExceededError' ? 'is full (quota exceeded)' : `failed: ${messageOf(cause)}`;
  return new IfnewerError('storage', `IndexedDB ${problem}`, { cause });
}

export function openIndexedDb(name: string, events: DatabaseEvents): Database {
  let opening: Promise<IDBDatabase> | undefined;
  let device: string | undefined;
  let closed = false;

  const readMeta = (connection: IDBDatabase): Promise<Meta | undefined> =>
    transact(connection, 'readonly', (tables) => tables.get<Meta>(META, 0));
  const drop = (): void => {
    opening?.then((connection) => connection.close(), ignore);
    opening = undefined;
  };
  const close = (): void => {
    closed = true;
    drop();
  };
  // Erasing empties the store before it deletes the database, which tells it from any other deletion.
  const checkErased = (meta: Meta | undefined): void => {
    if (meta || closed) return;
    close();
    events.erased();
  };
  const open = async (): Promise<IDBDatabase> => {
    const request = indexedDB.open(name, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE).put(newMeta(), [META, 0]);
    const connection = await promisifyRequest(request);
    connection.onversionchange = () => {
      const reading = readMeta(connection).then(checkErased, ignore);
      connection.close();
      // Nothing may open the database again before that is known.
      if (!closed) opening = reading.then(() => connection);
    };
    // An erasure that was cut short leaves an empty store.
    const meta = (await readMeta(connection)) ?? newMeta();
    if (device && device !== meta.device) events.cleared();
    device = meta.device;
    return connection;
  };

  const run = async <Result>(
    mode: IDBTransactionMode,
    work: (tables: Tables, store: IDBObjectStore) => Promise<Result>,
    mayRetry = true,
  ): Promise<Result> => {
    if (closed) throw new IfnewerError('closed', 'The client is closed.');
    opening ??= open();
    const used = opening;
    try {
      return await transact(await used, mode, work);
    } catch (error) {
      // Safari closes connections without an event, so a failure is the only sign of a dead one.
      const mayBeDead = !(error instanceof IfnewerError) && (error as Error).name !== 'QuotaExceededError';
      if (opening === used && (mayBeDead || !device)) drop();
      if (mayBeDead && mayRetry) return run(mode, work, false);
      throw toError(error);
    }
  };

  return {
    run,
    close,
    async erase(check): Promise<void> {
      await run('readwrite', (tables, store) => check(tables).then(() => store.clear()));
      close();
      const request = indexedDB.deleteDatabase(name);
      // The data is gone already, so a frozen tab that blocks the deletion is not waited for.
      await new Promise((resolve) => {
        request.onsuccess = request.onerror = request.onblocked = resolve;
      });
    },
  };
}
