import { useMemo, useSyncExternalStore } from 'react';
import type { Peek, Space, Stop } from '#client';
import type { Opening } from './opening.js';

/** One thing that a component can show of a space. */
export interface Source<Snapshot> {
  /** Shown on a server, during hydration, and until the space is open. */
  readonly initial: Snapshot;
  /** Gives `last` itself if nothing has changed, which is what spares a render. */
  read(memory: Peek, last: Snapshot): Snapshot;
  watch(space: Space, changed: () => void): Stop | undefined;
}

export interface Store<Snapshot> {
  subscribe(changed: () => void): Stop;
  get(): Snapshot;
}

export function createStore<Snapshot>(opening: Opening, source: Source<Snapshot>): Store<Snapshot> {
  let last = source.initial;
  let failure: { error: unknown } | undefined;
  return {
    subscribe(changed) {
      const start = (space: Space): Stop | undefined => {
        changed();
        return source.watch(space, changed);
      };
      return opening.follow(start, (error) => {
        failure = { error };
        changed();
      });
    },
    get() {
      // React renders again when this throws, and so the error reaches a boundary.
      if (failure) throw failure.error;
      const memory = opening.peek();
      last = memory ? source.read(memory, last) : source.initial;
      return last;
    },
  };
}

/** `source` must keep its identity between renders. */
export function useSource<Snapshot>(opening: Opening, source: Source<Snapshot>): Snapshot {
  const { subscribe, get } = useMemo(() => createStore(opening, source), [opening, source]);
  return useSyncExternalStore(subscribe, get, () => source.initial);
}
