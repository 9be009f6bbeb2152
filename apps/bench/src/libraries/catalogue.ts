import { fileURLToPath } from 'node:url';

export interface Library {
  name: string;
  kind: 'ours' | 'peer' | 'bare';
  /** Whether a write's promise waits for IndexedDB. */
  storesFirst: boolean;
  /** The paths of the two adapters. */
  client: string;
  server: string;
}

export const PEERS_FOLDER = fileURLToPath(new URL('../../peers/', import.meta.url));
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function peer(name: string, storesFirst: boolean): Library {
  const folder = `${PEERS_FOLDER}${name.toLowerCase()}`;
  return { name, kind: 'peer', storesFirst, client: `${folder}/client.ts`, server: `${folder}/server.ts` };
}

function bare(layout: string): Library {
  const paths = { client: here(`bare/${layout}.ts`), server: here('bare/server.ts') };
  return { name: `bare-${layout}`, kind: 'bare', storesFirst: true, ...paths };
}

export const IFNEWER: Library = {
  name: 'ifnewer',
  kind: 'ours',
  storesFirst: true,
  client: here('ifnewer/client.ts'),
  server: here('ifnewer/server.ts'),
};
export const BARE_KEYS = bare('keys');
export const YJS = peer('Yjs', false);

export const LIBRARIES = [
  IFNEWER,
  peer('Replicache', false),
  YJS,
  peer('TinyBase', false),
  peer('RxDB', true),
  peer('PouchDB', true),
  BARE_KEYS,
  bare('pages'),
];
