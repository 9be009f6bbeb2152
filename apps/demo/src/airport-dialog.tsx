import type { Entry } from 'ifnewer';
import { type FormEvent, type ReactElement, useId, useState } from 'react';
import type { Airport } from '../shared/model.js';
import { useAirports } from './spaces.js';

interface DialogProps {
  /** The airport as it was when the edit began. Without it, the dialog adds one. */
  entry?: Entry<Airport>;
  onSaved?(code: string): void;
  onClose(): void;
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

function readAirport(form: FormData): Airport {
  const text = (name: string): string => String(form.get(name)).trim();
  return {
    name: text('name'),
    city: text('city'),
    state: text('state'),
    latitude: Number(text('latitude')),
    longitude: Number(text('longitude')),
    note: text('note'),
  };
}

function changedFields(before: Airport, after: Airport): Partial<Airport> {
  const changed = Object.entries(after).filter(
    ([name, value]) => value !== (before[name as keyof Airport] ?? ''),
  );
  return Object.fromEntries(changed);
}

export function AirportDialog({ entry, onSaved, onClose }: DialogProps): ReactElement {
  const airports = useAirports();
  const titleId = useId();
  const [problem, setProblem] = useState('');
  const old = entry?.value;

  async function save(form: FormData): Promise<void> {
    const airport = readAirport(form);
    const code = entry?.key ?? String(form.get('code')).toUpperCase();
    if (entry) {
      // Refused if someone else has edited it since. A retry then writes only these fields over theirs.
      await airports.patch(code, changedFields(entry.value, airport), { ifUnmodifiedSince: entry.mtime });
    } else {
      if (await airports.get(code)) throw new Error(`${code} is already in the list.`);
      await airports.set(code, airport, { ifAbsent: true });
    }
    onSaved?.(code);
  }

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const dialog = event.currentTarget.closest('dialog');
    save(new FormData(event.currentTarget)).then(
      () => dialog?.close(),
      (error: Error) => setProblem(error.message),
    );
  }

  const note = (
    <label className="wide">
      Note <textarea name="note" rows={3} maxLength={2000} defaultValue={old?.note} />
    </label>
  );
  const code = (
    <label className="wide">
      Code <input name="code" required pattern="[A-Za-z0-9]{3,4}" placeholder="3 or 4 letters or digits" />
    </label>
  );
  return (
    <dialog className="card" ref={showModal} onClose={onClose} aria-labelledby={titleId}>
      <h2 id={titleId}>{entry ? `Edit ${entry.key}` : 'Add an airport'}</h2>
      <form onSubmit={submit}>
        {entry ? note : code}
        <label className="wide">
          Name <input name="name" required pattern=".*\S.*" maxLength={100} defaultValue={old?.name} />
        </label>
        <label>
          City <input name="city" maxLength={100} defaultValue={old?.city} />
        </label>
        <label>
          State <input name="state" maxLength={100} defaultValue={old?.state} />
        </label>
        <label>
          Latitude{' '}
          <input
            name="latitude"
            type="number"
            required
            step="any"
            min={-90}
            max={90}
            defaultValue={old?.latitude}
          />
        </label>
        <label>
          Longitude{' '}
          <input
            name="longitude"
            type="number"
            required
            step="any"
            min={-180}
            max={180}
            defaultValue={old?.longitude}
          />
        </label>
        {!entry && note}
        {problem && (
          <p className="wide problem" role="alert">
            {problem}
          </p>
        )}
        <div className="wide actions">
          <button type="submit" className="primary">
            Save
          </button>
          <button type="button" onClick={(event) => event.currentTarget.closest('dialog')?.close()}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}
