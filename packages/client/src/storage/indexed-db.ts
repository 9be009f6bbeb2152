import { promisifyRequest } from 'idb-keyval';
import { deferred, IfnewerError, ignore, messageOf, within } from '#protocol';
import { type Database, erasedError, newMeta, type Tables } from './database.js';
import { FORMAT, META, type Meta } from './format.js';

const STORE = 'keyval';
const LETTING_GO = 1000;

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

export interface StorageEvents {
  /** The browser or the user removed the database, and an empty one has taken its place. */
  cleared(): void;
  /** Another tab has logged out. */
  erased(): void;
}

export function openIndexedDb(name: string, events: StorageEvents): Database {
  let opening: Promise<IDBDatabase> | undefined;
  let device: string | undefined;
  let closed = false;

  const locks: LockManager | undefined = globalThis.navigator?.locks;
  const inUse = `${name} in use`;
  const unused = deferred();

  const drop = (): void => {
    opening?.then((connection) => connection.close(), ignore);
    opening = undefined;
  };
  const close = (): void => {
    closed = true;
    drop();
    unused.resolve();
  };
  const open = async (): Promise<IDBDatabase> => {
    if (!device) locks?.request(inUse, { mode: 'shared' }, () => unused.promise).catch(ignore);
    const request = indexedDB.open(name, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE).put(newMeta(), [META, 0]);
    const connection = await promisifyRequest(request);
    connection.onversionchange = () => connection.close();
    const meta =
      (await transact(connection, 'readonly', (tables) => tables.get<Meta>(META, 0))) ??
      // An erasure may leave an empty store.
      (await transact(connection, 'readwrite', async (tables) => {
        const made = (await tables.get<Meta>(META, 0)) ?? newMeta();
        tables.put(META, 0, made);
        return made;
      }));
    if (device && device !== meta.device) events.cleared();
    device = meta.device;
    return connection;
  };

  // A frozen tab may miss the news of an erasure, and must not wake up in the next login's storage.
  const checkNotErased = async (tables: Tables): Promise<void> => {
    if ((await tables.get<Meta>(META, 0))?.device === device) return;
    events.erased();
    throw erasedError();
  };

  const run = async <Result>(
    mode: IDBTransactionMode,
    work: (tables: Tables, store: IDBObjectStore) => Promise<Result>,
    noticesErasure = false,
    mayRetry = true,
  ): Promise<Result> => {
    if (closed) throw new IfnewerError('closed', 'The client is closed.');
    opening ??= open();
    const used = opening;
    try {
      return await transact(await used, mode, async (tables, store) => {
        const [, result] = await Promise.all([noticesErasure || checkNotErased(tables), work(tables, store)]);
        return result;
      });
    } catch (error) {
      // Safari closes connections without an event, so a failure is the only sign of a dead one.
      const mayBeDead = !(error instanceof IfnewerError) && (error as Error).name !== 'QuotaExceededError';
      if (opening === used && (mayBeDead || !device)) drop();
      if (mayBeDead && mayRetry) return run(mode, work, noticesErasure, false);
      throw toError(error);
    }
  };

  return {
    run,
    close,
    async erase(check): Promise<void> {
      await run('readwrite', (tables, store) => check(tables).then(() => store.clear()));
      close();
      // Only once every tab has let go: a frozen one would block the deletion, and every later opening with it.
      const remove = (): Promise<unknown> =>
        within(LETTING_GO, promisifyRequest(indexedDB.deleteDatabase(name)), ignore);
      await locks?.request(inUse, { signal: AbortSignal.timeout(LETTING_GO) }, remove).catch(ignore);
    },
  };
}
