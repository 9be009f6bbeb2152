import { figure, type Row, type Unit } from '../shared/results.js';

/** The names that `--rows` takes. */
export const GROUPS = [
  'first-sync',
  'shaped',
  'reload',
  'catch-up',
  'awaited',
  'together',
  'batch',
  'latency',
  'scaling',
  'bundle',
] as const;
export type Group = (typeof GROUPS)[number];

export const CATCH_UP_KEYS = 100;
export const WRITES = 1000;
export const WRITE_SIZE = 10_000;
export const SCALING_SIZES = [1000, 100_000] as const;

function rowsIn(section: string): (title: string, unit?: Unit) => Row {
  return (title, unit = 'ms') => ({ section, title, unit, reference: 'ifnewer' });
}

const detail = (row: Row): Row => ({ ...row, isDetail: true });

export function firstSyncRows(
  size: number,
  isShaped: boolean,
): Record<'returned' | 'stored' | 'bytes' | 'task' | 'gap', Row> {
  const row = rowsIn(`${figure(size)} keys${isShaped ? ', 20 Mbit/s and 50 ms' : ''}`);
  return {
    returned: detail(row('First sync, until readable')),
    stored: row('First sync, until stored'),
    bytes: row('First sync, on the wire', 'kB'),
    task: row('First sync, longest task (0 if under 50)'),
    gap: detail(row('First sync, longest gap in a 10 ms timer')),
  };
}

export function reloadRows(size: number): Record<'firstKey' | 'all', Row> {
  const row = rowsIn(`${figure(size)} keys`);
  return { firstKey: row('Reload, until the first key'), all: row('Reload, until all are read') };
}

export function catchUpRows(size: number): Record<'returned' | 'stored' | 'bytes', Row> {
  const row = rowsIn(`${figure(size)} keys`);
  return {
    returned: detail(row(`Catch-up of ${CATCH_UP_KEYS}, until readable`)),
    stored: row(`Catch-up of ${CATCH_UP_KEYS}, until stored`),
    bytes: row(`Catch-up of ${CATCH_UP_KEYS}, on the wire`, 'kB'),
  };
}

const write = rowsIn(`Writes in ${figure(WRITE_SIZE)} keys`);
const many = `${figure(WRITES)} writes`;
export const WRITE_ROWS = {
  awaited: {
    returned: detail(write(`${many}, each awaited, until returned`)),
    done: write(`${many}, each awaited, until stored`),
  },
  together: {
    returned: detail(write(`${many} made together, until returned`)),
    done: write(`${many} made together, until stored and on the server`),
  },
  batch: {
    returned: detail(write(`${many} as one batch, until returned`)),
    done: write(`${many} as one batch, until stored and on the server`),
  },
};
export const LATENCY_ROW = write('One write, browser to browser');

const scaling = {
  section: 'ifnewer by the size of the space',
  unit: 'µs',
  reference: scalingSubject(SCALING_SIZES[0]),
} as const;
export const SCALING_ROWS = {
  write: { ...scaling, title: 'One write, until stored' },
  watcher: { ...scaling, title: 'From a write to a watcher of 100 keys' },
};

export function scalingSubject(size: number): string {
  return `${figure(size)} keys`;
}

export const BUNDLE_ROW = rowsIn('Size')('Client bundle, minified and gzipped', 'kB');
