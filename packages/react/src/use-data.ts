import { useMemo } from 'react';
import type { Peek, Space, Status, Stop } from '#client';
import {
  checkOptions,
  type Entry,
  type KeyOf,
  type ListOptions,
  type Mutators,
  type ValueUnder,
} from '#protocol';
import { openingOf, type SpaceHandle } from './handle.js';
import { type Absent, type EntryResult, type ListResult, type ValueResult, whyUnknown } from './results.js';
import { type Source, useSource } from './use-source.js';

function hasSynced(status: Status): boolean {
  return status.lastSyncedAt !== undefined;
}

/** Adds to a watch the changes of status that can alter a result. Most cannot, and are not worth a read. */
function withStatus(space: Space, changed: () => void, stopWatch: Stop): Stop {
  const bearing = (status: Status): string => `${status.connection} ${!status.error} ${hasSynced(status)}`;
  let last = bearing(space.status);
  const stopStatus = space.on('status', (status) => {
    if (bearing(status) === last) return;
    last = bearing(status);
    changed();
  });
  return () => {
    stopWatch();
    stopStatus();
  };
}

function lookUp(memory: Peek, key: string, last: Absent | 'ready'): Entry | Absent {
  const answer = memory.entry(key);
  if (!answer) return 'loading';
  return answer.entry ?? (hasSynced(memory.status) ? 'missing' : whyUnknown(memory.status, last));
}

/** `field` is the part of an entry that the component shows, under its name in the result. */
function keySource<Result extends ValueResult | EntryResult>(
  key: string,
  field: 'value' | 'entry',
): Source<Result> {
  return {
    initial: { status: 'loading', [field]: undefined } as Result,
    read(memory, last) {
      const found = lookUp(memory, key, last.status);
      const [status, shown] =
        typeof found === 'string' ? [found, undefined] : ['ready', field === 'value' ? found.value : found];
      const same = status === last.status && shown === Reflect.get(last, field);
      return same ? last : ({ status, [field]: shown } as Result);
    },
    watch: (space, changed) => withStatus(space, changed, space.watch(key, changed)),
  };
}

function sameItems(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((item, index) => item === second[index]);
}

function listSource(options: ListOptions, onDemand: boolean): Source<ListResult> {
  const initial: ListResult = { status: 'loading', entries: Object.freeze([]) };
  return {
    initial,
    read(memory, last) {
      const listed = memory.list(options);
      if (!listed) return initial;
      const status = onDemand || hasSynced(memory.status) ? 'ready' : whyUnknown(memory.status, last.status);
      const entries = sameItems(listed, last.entries) ? last.entries : Object.freeze(listed);
      return status === last.status && entries === last.entries ? last : { status, entries };
    },
    watch: (space, changed) => withStatus(space, changed, space.watch(options, changed)),
  };
}

/** A key's value, with pending writes applied. */
export function useValue<Keys, Defined extends Mutators, Key extends KeyOf<Keys>>(
  space: SpaceHandle<Keys, Defined>,
  key: Key,
): ValueResult<Keys[Key]> {
  const source = useMemo(() => keySource<ValueResult<Keys[Key]>>(key, 'value'), [key]);
  return useSource(openingOf(space), source);
}

/** A key's value with its mtime, its deadline and whether it is pending. */
export function useEntry<Keys, Defined extends Mutators, Key extends KeyOf<Keys>>(
  space: SpaceHandle<Keys, Defined>,
  key: Key,
): EntryResult<Keys[Key]> {
  const source = useMemo(() => keySource<EntryResult<Keys[Key]>>(key, 'entry'), [key]);
  return useSource(openingOf(space), source);
}

/** Entries in key order. Each keeps its identity until it changes, so rows can be `memo` components. */
export function useList<Keys, Defined extends Mutators, Prefix extends string = string>(
  space: SpaceHandle<Keys, Defined>,
  options?: ListOptions<Prefix>,
): ListResult<ValueUnder<Keys, Prefix>> {
  const opening = openingOf(space);
  const onDemand = opening.options.sync === 'on-demand';
  const { prefix, after, limit, reverse } = checkOptions(options, 'useList', [
    'prefix',
    'after',
    'limit',
    'reverse',
  ]);
  const source = useMemo(
    () => listSource({ prefix, after, limit, reverse }, onDemand),
    [prefix, after, limit, reverse, onDemand],
  );
  return useSource(opening, source) as ListResult<ValueUnder<Keys, Prefix>>;
}
