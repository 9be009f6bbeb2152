import { entries, get, setMany } from 'idb-keyval';
import type { Value } from '../../shared/data.js';
import type { Open } from '../contract.js';
import { bareReplica, CURSOR, store } from './replica.js';

/** One IndexedDB record per key. */
export const open: Open = async (url) =>
  bareReplica(url, {
    save: (page, extra) => setMany([...JSON.parse(page), ...extra], store),
    get: (key) => get(key, store),
    readAll: async () => (await entries<string, Value>(store)).filter(([key]) => key !== CURSOR),
  });
