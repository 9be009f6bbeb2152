import { type ReactElement, useCallback, useEffect, useState } from 'react';
import { type Contents, contentsOf, retain, type Status } from '#client';
import { useClient } from '../provider.js';
import { formatBytes, formatCount, formatOps, formatStatus, formatTime, formatValue } from './format.js';
import { Table } from './table.js';
import { usePolled } from './use-polled.js';

/** The most rows that a table shows at a time. */
const PAGE_ROWS = 50;

function describeSync({ progress, lastSyncedAt }: Status): string {
  const when = lastSyncedAt === undefined ? 'Never synced' : `Synced ${formatTime(lastSyncedAt)}`;
  if (!progress) return when;
  const { received, keys, bytes } = progress;
  return `${when}: ${formatCount(received)} of ${formatCount(keys)} keys, ${formatBytes(bytes)}`;
}

function Writes({ outbox, rejected }: Contents): ReactElement {
  return (
    <>
      <Table
        caption={`Outbox (${formatCount(outbox.length)})`}
        columns={['write', 'id']}
        rows={outbox.slice(0, PAGE_ROWS).map(({ id, ops }) => ({ id, cells: [formatOps(ops), id] }))}
      />
      <Table
        caption={`Refused (${formatCount(rejected.length)})`}
        columns={['write', 'code', 'message']}
        rows={rejected
          .slice(0, PAGE_ROWS)
          .map(({ id, code, message, ops }) => ({ id, cells: [formatOps(ops), code, message] }))}
      />
    </>
  );
}

export function SpaceContents({ name }: { name: string }): ReactElement | null {
  const client = useClient();
  const [prefix, setPrefix] = useState('');
  const [after, setAfter] = useState<string>();
  useEffect(() => retain(client, name), [client, name]);
  const contents = usePolled(
    useCallback(
      () => contentsOf(client, name, { prefix, after, limit: PAGE_ROWS + 1 }),
      [client, name, prefix, after],
    ),
  );
  if (!contents) return null;

  const { status, entries } = contents;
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
      <p style={{ margin: '8px 0' }}>{`${describeSync(status)}. This space: ${formatStatus(status)}`}</p>
      <Writes {...contents} />
      <p style={{ margin: '12px 0 0' }}>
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
