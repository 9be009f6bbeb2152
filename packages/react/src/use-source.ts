import { useMemo, useSyncExternalStore } from 'react';
import { type Peek, type Space, type Stop, watchSpace } from '#client';
import { IfnewerError } from '#protocol';
import type { Opening } from './opening.js';

/** One thing that a component can show of a space. */
export interface Source<Snapshot> {
  /** Shown on a server, during hydration, and until the space is open. */
  readonly initial: Snapshot;
  /** Shown once the space is forgotten, or its client is closed. */
  readonly closed: Snapshot;
  /** Gives `last` itself if nothing has changed, which spares a render, or if memory cannot answer yet. */
  read(memory: Peek, last: Snapshot): Snapshot;
  watch?(space: Space, changed: () => void): Stop;
  /** Whether only `watch` can change this snapshot. Watchers are told together, so no batch shows by halves. */
  isSettled?(last: Snapshot, space: Space): boolean;
}

export interface Store<Snapshot> {
  subscribe(changed: () => void): Stop;
  get(): Snapshot;
}

export function createStore<Snapshot>(opening: Opening, source: Source<Snapshot>): Store<Snapshot> {
  let last = source.initial;
  let isFollowing = false;
  let failure: { error: unknown } | undefined;

  function read(): Snapshot {
    const memory = opening.peek();
    return memory ? source.read(memory, last) : source.initial;
  }

  function subscribe(changed: () => void): Stop {
    function show(next: Snapshot): void {
      // Before this, `get` may have moved `last` on without React having rendered it.
      const isNew = next !== last || !isFollowing;
      last = next;
      isFollowing = true;
      if (isNew) changed();
    }

    function start(space: Space): Stop {
      const stopWatch = source.watch?.(space, () => show(read()));
      const stopSpace = watchSpace(space, (isOpen) => {
        if (!isOpen) show(source.closed);
        else if (!isFollowing || !source.isSettled?.(last, space)) show(read());
      });
      return () => {
        stopWatch?.();
        stopSpace();
      };
    }

    const stop = opening.follow(start, (error) => {
      if (error instanceof IfnewerError && error.code === 'closed') return show(source.closed);
      failure = { error };
      changed();
    });
    return () => {
      stop();
      isFollowing = false;
    };
  }

  function get(): Snapshot {
    // React renders again when this throws, and so the error reaches a boundary.
    if (failure) throw failure.error;
    if (!isFollowing) last = read();
    return last;
  }

  return { subscribe, get };
}

/** `source` must keep its identity between renders. */
export function useSource<Snapshot>(opening: Opening, source: Source<Snapshot>): Snapshot {
  const { subscribe, get } = useMemo(() => createStore(opening, source), [opening, source]);
  return useSyncExternalStore(subscribe, get, () => source.initial);
}
