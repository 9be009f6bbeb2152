import type { Rejection } from 'ifnewer/client';
import { type SpaceHandle, useRejected } from 'ifnewer/react';
import type { ReactElement } from 'react';
import { useAirports, useCrew } from './spaces.js';

const VERBS = { set: 'Add', patch: 'Edit', delete: 'Delete', increment: 'Add to' };

function describe({ ops: [op, ...others] }: Rejection): string {
  if (!op || others.length > 0) return 'Several changes';
  if (op.op === 'mutate') return `${op.name} ${op.args}`;
  return op.key.startsWith('notice/') ? 'Post a notice' : `${VERBS[op.op]} ${op.key}`;
}

function Row({
  rejection,
  space,
}: {
  rejection: Rejection;
  space: Pick<SpaceHandle, 'retry' | 'dismiss'>;
}): ReactElement {
  return (
    <li>
      <b>{describe(rejection)}</b>
      <span>{rejection.message}</span>
      <button type="button" onClick={() => space.retry(rejection.id)}>
        Retry
      </button>
      <button type="button" onClick={() => space.dismiss(rejection.id)}>
        Dismiss
      </button>
    </li>
  );
}

export function RefusedWrites(): ReactElement | null {
  const airports = useAirports();
  const crew = useCrew();
  const rows = [
    ...useRejected(airports).map((rejection) => ({ rejection, space: airports })),
    ...useRejected(crew).map((rejection) => ({ rejection, space: crew })),
  ];
  if (rows.length === 0) return null;
  return (
    <section className="card refused" aria-label="Refused writes">
      <h3 role="alert">Refused by the server</h3>
      <ul>
        {rows.map((row) => (
          <Row key={`${row.space.name} ${row.rejection.id}`} {...row} />
        ))}
      </ul>
    </section>
  );
}
