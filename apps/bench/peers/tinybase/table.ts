// A value is one cell of JSON, so that TinyBase keeps one stamp for it and not one for each field.
import type { MergeableStore } from 'tinybase';
import { SPACE } from '../../src/libraries/contract.js';
import type { Pair, Value } from '../../src/shared/data.js';

export function read(store: MergeableStore, key: string): Value | undefined {
  const json = store.getCell(SPACE, key, 'v');
  return json && JSON.parse(json);
}

export function write(store: MergeableStore, pairs: Pair[]): void {
  store.transaction(() => {
    for (const [key, value] of pairs) store.setCell(SPACE, key, 'v', JSON.stringify(value));
  });
}
