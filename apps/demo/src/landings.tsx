import { useValue } from 'ifnewer/react';
import type { ReactElement } from 'react';
import { useCrew } from './spaces.js';
import { formatCount } from './text.js';

export function Landings(): ReactElement {
  const crew = useCrew();
  const { status, value = 0 } = useValue(crew, 'landings');
  return (
    <section className="card landings" aria-label="Landings">
      <h3>Landings by the whole crew</h3>
      <output>{status === 'ready' || status === 'missing' ? formatCount(value) : '–'}</output>
      <button type="button" onClick={() => crew.increment('landings')}>
        Log a landing
      </button>
      <p className="hint">Counts made offline add up.</p>
    </section>
  );
}
