import { useMemo } from 'react';
import type { OpenOptions } from '#client';
import { type AnyKeys, checkOptions, type Mutators } from '#protocol';
import { createHandle, openingOf, type SpaceHandle } from './handle.js';
import { Opening } from './opening.js';
import { useClient } from './provider.js';
import { type Source, useSource } from './use-source.js';

/** Holds the space open and reports a failure to open it, but never changes. */
const NOTHING: Source<undefined> = { initial: undefined, closed: undefined, read: () => undefined };

/** Keeps a space open while the component is mounted. The handle changes only with the arguments. */
export function useSpace<Keys = AnyKeys, Defined extends Mutators = Mutators>(
  name: string,
  options?: OpenOptions,
): SpaceHandle<Keys, Defined> {
  const client = useClient();
  const { sync, maxKeys, maxBytes, fetchTimeout } = checkOptions(options, 'useSpace', [
    'sync',
    'maxKeys',
    'maxBytes',
    'fetchTimeout',
  ]);
  const space = useMemo(
    () => createHandle<Keys, Defined>(new Opening(client, name, { sync, maxKeys, maxBytes, fetchTimeout })),
    [client, name, sync, maxKeys, maxBytes, fetchTimeout],
  );
  useSource(openingOf(space), NOTHING);
  return space;
}
