import { type ReactElement, useState } from 'react';
import type { SpaceHandle } from '../handle.js';
import { useList } from '../use-data.js';
import { useSpace } from '../use-space.js';
import { useRejected, useStatus } from '../use-status.js';
import { formatBytes, formatCount, formatOps, formatStatus, formatTime, formatValue } from './format.js';
import { PAGE_ROWS, Table } from './table.js';

function SpaceStatus({ space }: { space: SpaceHandle }): ReactElement {
  const status = useStatus(space);
  const { progress, lastSyncedAt } = status;
  return (
    <p>
      {formatStatus(status)}.{' '}
      {lastSyncedAt === undefined ? 'Never synced' : `Synced ${formatTime(lastSyncedAt)}`}
      {progress &&
        `: ${formatCount(progress.received)} of ${formatCount(progress.keys)} keys, ${formatBytes(progress.bytes)}`}
      .
    </p>
  );
}

function Refusals({ space }: { space: SpaceHandle }): ReactElement {
  const rejected = useRejected(space);
  const rows = rejected.slice(0, PAGE_ROWS).map(({ id, code, message, ops }) => ({
    id,
    cells: [formatOps(ops), code, message],
  }));
  return (
    <Table
      caption={`Refused (${formatCount(rejected.length)})`}
      columns={['write', 'code', 'message']}
      rows={rows}
    />
  );
}

function Keys({ space }: { space: SpaceHandle }): ReactElement {
  const [prefix, setPrefix] = useState('');
  const [after, setAfter] = useState<string>();
  const { entries } = useList(space, { prefix, after, limit: PAGE_ROWS + 1 });
  const rows = entries.slice(0, PAGE_ROWS).map(({ key, value, mtime, expiresAt, pending }) => ({
    id: key,
    cells: [
      key,
      pending ? `${mtime} (pending)` : mtime,
      expiresAt && formatTime(expiresAt),
      formatValue(value),
    ],
  }));

  function filter(text: string): void {
    setPrefix(text);
    setAfter(undefined);
  }

  return (
    <>
      <p>
        <label>
          Key prefix <input value={prefix} onChange={(event) => filter(event.target.value)} />
        </label>{' '}
        <button type="button" disabled={after === undefined} onClick={() => setAfter(undefined)}>
          First keys
        </button>{' '}
        <button
          type="button"
          disabled={entries.length <= PAGE_ROWS}
          onClick={() => setAfter(rows.at(-1)?.id)}
        >
          Next keys
        </button>
      </p>
      <Table caption="Keys" columns={['key', 'mtime', 'expires', 'value']} rows={rows} />
    </>
  );
}

export function OpenSpace({ name }: { name: string }): ReactElement {
  // On demand, so that looking downloads nothing. A space that the app has open whole stays whole.
  const space = useSpace(name, { sync: 'on-demand' });
  return (
    <>
      <Refusals space={space} />
      <SpaceStatus space={space} />
      <Keys space={space} />
    </>
  );
}
