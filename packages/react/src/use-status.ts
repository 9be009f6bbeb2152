import { useCallback, useMemo, useSyncExternalStore } from 'react';
import { type Client, isPaused, type Rejection, type Status } from '#client';
import { type AnyHandle, openingOf } from './handle.js';
import { useClient } from './provider.js';
import { createStore, type Source, type Store, useSource } from './use-source.js';

const CONNECTING: Status = {
  connection: 'connecting',
  pending: 0,
  progress: undefined,
  lastSyncedAt: undefined,
  error: undefined,
};
const STATUS: Source<Status> = {
  initial: CONNECTING,
  closed: { ...CONNECTING, connection: 'offline' },
  read: (memory) => memory.status,
};

const NONE: readonly Rejection[] = [];
const REJECTED: Source<readonly Rejection[]> = {
  initial: NONE,
  closed: NONE,
  read: (memory) => (memory.rejected().length > 0 ? memory.rejected() : NONE),
};

function clientStatus(client: Client): Store<Status> {
  return { subscribe: (changed) => client.on('status', changed), get: () => client.status };
}

/** The status of a space, or with no argument, of the whole client. */
export function useStatus(space?: AnyHandle): Status {
  const client = useClient();
  const { subscribe, get } = useMemo(
    () => (space ? createStore(openingOf(space), STATUS) : clientStatus(client)),
    [client, space],
  );
  return useSyncExternalStore(subscribe, get, () => CONNECTING);
}

/** A space's refused writes, until each is retried or dismissed. */
export function useRejected(space: AnyHandle): readonly Rejection[] {
  return useSource(openingOf(space), REJECTED);
}

/** Whether the client was told to `disconnect`, and a function that tells it to or takes that back. */
export function useOfflineSwitch(): [offline: boolean, setOffline: (offline: boolean) => void] {
  const client = useClient();
  const subscribe = useCallback((changed: () => void) => client.on('status', changed), [client]);
  const setOffline = useCallback(
    (offline: boolean) => (offline ? client.disconnect() : client.connect()),
    [client],
  );
  const offline = useSyncExternalStore(
    subscribe,
    () => isPaused(client),
    () => false,
  );
  return [offline, setOffline];
}
