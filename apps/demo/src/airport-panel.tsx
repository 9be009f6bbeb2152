import type { Entry } from 'ifnewer';
import { useEntry } from 'ifnewer/react';
import { type ReactElement, useState } from 'react';
import type { Airport } from '../shared/model.js';
import { AirportDialog } from './airport-dialog.js';
import { NoticeForm } from './notices.js';
import { useAirports, useCrew } from './spaces.js';
import { formatPlace, formatPosition } from './text.js';
import { user } from './user.js';

const ABSENT = { loading: 'Loading…', unavailable: 'Not on this device yet.', missing: 'Deleted.' };

function Claim({ code }: { code: string }): ReactElement {
  const crew = useCrew();
  const { entry } = useEntry(crew, `claim/${code}`);
  const mine = entry?.value === user;
  return (
    <div className="claim">
      <p>
        {entry ? `Claimed by ${entry.value}` : 'Nobody is surveying it'}
        {entry?.pending && ', if the server agrees'}
      </p>
      <button type="button" onClick={() => crew.mutate(mine ? 'release' : 'claim', code)}>
        {mine ? 'Release' : 'Claim'}
      </button>
    </div>
  );
}

export function AirportPanel({ code }: { code: string }): ReactElement {
  const airports = useAirports();
  const { status, entry } = useEntry(airports, code);
  const [editing, setEditing] = useState<Entry<Airport>>();

  async function remove(): Promise<void> {
    if (confirm(`Delete ${code} for everyone?`)) await airports.delete(code);
  }

  return (
    <section className="card airport" aria-label="Selected airport">
      <p className="title">
        <b className="code">{code}</b>
        {entry?.pending && <span className="pill waiting">pending</span>}
      </p>
      {status === 'ready' ? (
        <>
          <h2>{entry.value.name}</h2>
          <p className="hint">
            {formatPlace(entry.value)}
            <br />
            {formatPosition(entry.value)}
          </p>
          <p className={entry.value.note ? 'note' : 'note empty'}>
            {entry.value.note || 'No note yet. Write one, and watch it appear in a second window.'}
          </p>
          <div className="actions">
            <button type="button" className="primary" onClick={() => setEditing(entry)}>
              Edit
            </button>
            <button type="button" onClick={remove}>
              Delete
            </button>
          </div>
          <Claim code={code} />
          <NoticeForm code={code} />
        </>
      ) : (
        <p className="hint">{ABSENT[status]}</p>
      )}
      {editing && <AirportDialog entry={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}
