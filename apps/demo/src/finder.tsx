import type { Entry } from 'ifnewer';
import type { ListResult } from 'ifnewer/react';
import { type FormEvent, type KeyboardEvent, type ReactElement, useState } from 'react';
import type { Airport } from '../shared/model.js';
import { AirportDialog } from './airport-dialog.js';
import { formatCount, formatPlace } from './text.js';

const MOST_ROWS = 100;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

interface FinderProps {
  status: ListResult['status'];
  matches: readonly Entry<Airport>[];
  query: string;
  onQuery(query: string): void;
  selected: string;
  onSelect(code: string): void;
}

function summarize(status: ListResult['status'], count: number): string {
  if (status === 'loading') return 'Loading the airports…';
  if (status === 'unavailable') return 'Connect once to load the airports.';
  const found = `${formatCount(count)} ${count === 1 ? 'airport' : 'airports'}`;
  return count > MOST_ROWS ? `The first ${MOST_ROWS} of ${found}` : found;
}

function reveal(row: HTMLElement | null): void {
  const list = row?.parentElement;
  if (!row || !list) return;
  // scrollIntoView would move the page as well.
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
}

export function Finder({ status, matches, query, onQuery, selected, onSelect }: FinderProps): ReactElement {
  const [adding, setAdding] = useState(false);
  const rows = matches.slice(0, MOST_ROWS);

  function selectFirst(event: FormEvent): void {
    event.preventDefault();
    if (rows[0]) onSelect(rows[0].key);
  }

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    const next = rows[rows.findIndex(({ key }) => key === selected) + by];
    if (next) onSelect(next.key);
  }

  return (
    <section className="card finder" aria-label="Airports">
      <form onSubmit={selectFirst}>
        <input
          type="search"
          aria-label="Search"
          placeholder="Search airports"
          value={query}
          onChange={(event) => onQuery(event.target.value)}
          onKeyDown={step}
        />
        <button type="button" onClick={() => setAdding(true)}>
          Add
        </button>
      </form>
      <p className="hint" role="status">
        {summarize(status, matches.length)}
      </p>
      {/* The arrow keys walk the rows from the search box, so Tab need not cross a hundred of them. */}
      <ul tabIndex={-1}>
        {rows.map(({ key, value, pending }) => (
          <li key={key} ref={key === selected ? reveal : undefined}>
            <button type="button" tabIndex={-1} aria-current={key === selected} onClick={() => onSelect(key)}>
              <b className="code">{key}</b>
              <span>
                {value.name}
                <small className={value.note ? 'noted' : undefined}>{value.note || formatPlace(value)}</small>
              </span>
              {pending && <span className="pill waiting">pending</span>}
            </button>
          </li>
        ))}
      </ul>
      {adding && <AirportDialog onSaved={onSelect} onClose={() => setAdding(false)} />}
    </section>
  );
}
