import { setMany, values } from 'idb-keyval';
import type { Pair, Value } from '../../shared/data.js';
import type { Open } from '../contract.js';
import { bareReplica, store } from './replica.js';

/** One IndexedDB record per page of up to 2,000 keys. Opening loads them all. */
export const open: Open = async (url) => {
  const unparsed = (await values(store)).filter((record) => typeof record === 'string');
  const held = new Map<string, Value>();
  let pageCount = unparsed.length;

  function parsed(): Map<string, Value> {
    for (const page of unparsed.splice(0))
      for (const [key, value] of JSON.parse(page) as Pair[]) held.set(key, value);
    return held;
  }

  return bareReplica(url, {
    save(page, extra): Promise<void> {
      unparsed.push(page);
      return setMany([[pageCount++, page], ...extra], store);
    },
    get: async (key) => parsed().get(key),
    readAll: async () => [...parsed()],
  });
};
