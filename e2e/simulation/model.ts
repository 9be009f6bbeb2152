// The conflict rules, written again in the plainest way. Where a rule turns on a time that only the server knew
// exactly, the model allows each answer that the time's bounds allow.
import type { RejectedOp } from '#client';
import type { BatchOp, Transaction, WriteOptions } from '#protocol';
import { mayWrite, mutators } from './app.js';
import type { Write } from './record.js';

/** Milliseconds between which something happened. */
export type Span = [earliest: number, latest: number];

export interface Cell {
  value: unknown;
  deadline: Span;
}

/** One of a key's edits. Expiring is one without a write. */
export interface PastEdit {
  write?: Write;
  time: Span;
  mtime: number;
  deletes?: boolean;
  /** Its tombstone is gone. A push that read it just before still goes by it. */
  isAgedOut?: boolean;
}

export interface World {
  cells: Map<string, Cell>;
  past: Map<string, PastEdit[]>;
}

export interface Case {
  write: Write;
  /** When it was made, and when the server looked at it. */
  time: Span;
  decidedAt: Span;
  hasHorizon: boolean;
}

export interface Verdict {
  /** `ok`, or a refusal's code. */
  code: string;
  result?: unknown;
  world: World;
}

type Edit = BatchOp & WriteOptions & { value?: unknown };

export const NEVER: Span = [Infinity, Infinity];

function keysOf(op: RejectedOp): string[] {
  return op.op === 'mutate' ? Object.values(op.args as object) : [op.key];
}

/** The worlds in which each of the write's keys has or has not expired yet. */
function withExpiry(world: World, { write, decidedAt }: Case): World[] {
  let worlds = [world];
  for (const key of new Set(write.ops?.flatMap(keysOf))) {
    const [earliest, latest] = world.cells.get(key)?.deadline ?? NEVER;
    const expired = worlds.map(({ cells, past }) => ({
      cells: new Map([...cells].filter(([name]) => name !== key)),
      past,
    }));
    worlds = [...(latest >= decidedAt[0] ? worlds : []), ...(earliest <= decidedAt[1] ? expired : [])];
  }
  return worlds;
}

/** The refusals that the rules allow, and whether they demand one. */
function findConflicts(edit: Edit, world: World, { write, time, hasHorizon }: Case): [string[], boolean] {
  const { op, key, ifUnmodifiedSince: since } = edit;
  const isLive = world.cells.has(key);
  const past = world.past.get(key) ?? [];
  // A clone shares some of its writers with the original, so its edits may count as either.
  const maybeForeign = past.filter((each) => !write.copy || each.write?.copy !== write.copy);
  const foreign = past.filter(
    (each) => !each.isAgedOut && (!write.machine || each.write?.machine !== write.machine),
  );
  const codes: string[] = [];
  let isDemanded = false;
  if (since !== undefined) {
    if (isLive ? maybeForeign.some(({ mtime }) => mtime > since) : since > 0) codes.push('conflict');
    isDemanded = foreign.some(({ mtime }) => mtime > since) && (isLive || since > 0);
  }
  if (!write.machine || (op === 'delete' && !isLive)) return [codes, isDemanded];
  if (past.every(({ isAgedOut }) => isAgedOut) && hasHorizon) codes.push('too-old');
  if (op === 'set' || op === 'delete') {
    const seen = write.seen.find((entry) => entry.key === key)?.mtime ?? 0;
    // A key's edit time never falls, so an edit takes on that of any before it.
    const latestUpTo = (last: PastEdit): number =>
      Math.max(...past.slice(0, past.indexOf(last) + 1).map((each) => each.time[1]));
    if (maybeForeign.some((each) => each.mtime > seen && latestUpTo(each) >= time[0]))
      codes.push('superseded');
    const latestOwn = Math.max(time[1], ...past.map((each) => (foreign.includes(each) ? 0 : each.time[1])));
    isDemanded ||= (isLive || !!past.at(-1)?.deletes) && foreign.some((each) => each.time[0] > latestOwn);
  }
  return [codes, isDemanded];
}

/** Throws a refusal's code. */
async function apply({ cells, past }: World, { write, time }: Case): Promise<unknown> {
  const user = write.machine?.user ?? '';
  const written: string[] = [];
  const put = (key: string, value: unknown, deadline = NEVER): void => {
    const deletes = value === undefined;
    written.push(key);
    if (deletes ? cells.delete(key) : cells.set(key, { value, deadline }))
      past.set(key, [...(past.get(key) ?? []), { write, time, mtime: Infinity, deletes }]);
  };
  const results: unknown[] = [];
  for (const op of write.ops ?? []) {
    if (op.op === 'mutate') {
      const tx = {
        user: { id: user },
        get: async (key: string) => cells.get(key)?.value,
        set: put,
        delete: (key: string) => put(key, undefined),
        reject: (code: string) => {
          throw code;
        },
      };
      results.push(await mutators[op.name as 'claim'](tx as unknown as Transaction, op.args as never));
      continue;
    }
    const { key, value, ttl, ifAbsent } = op as Edit;
    const before = cells.get(key);
    const deadline: Span = ttl ? [time[0] + ttl, time[1] + ttl] : NEVER;
    if (ifAbsent && before) throw 'conflict';
    if (op.op === 'patch' && !before) throw 'missing';
    if (op.op === 'patch') put(key, { ...(before?.value as object), ...value }, before?.deadline);
    else if (op.op === 'increment') put(key, (before?.value ?? 0) + value, before?.deadline ?? deadline);
    else put(key, value, deadline);
    results.push(op.op === 'increment' ? cells.get(key)?.value : undefined);
  }
  if (!written.every((key) => mayWrite(user, key))) throw 'forbidden';
  if (results.every((result) => result === undefined)) return undefined;
  return results.length === 1 ? results[0] : results.map((result) => result ?? null);
}

/** Every way in which the server may decide the write. */
export async function verdictsOn(given: Case, before: World): Promise<Verdict[]> {
  // A jump of the clock can make it look older than the server's memory.
  const mayLookOld = given.write.isUnanchored && given.time[0] === 0;
  const verdicts: Verdict[] = mayLookOld ? [{ code: 'too-old', world: before }] : [];
  for (const world of withExpiry(before, given)) {
    const edits = given.write.ops?.filter(({ op }) => op !== 'mutate') as Edit[];
    const conflicts = edits.map((edit) => findConflicts(edit, world, given));
    for (const code of new Set(conflicts.flatMap(([codes]) => codes))) verdicts.push({ code, world });
    if (conflicts.some(([, isDemanded]) => isDemanded)) continue;
    const after = { cells: new Map(world.cells), past: new Map(world.past) };
    verdicts.push(
      await apply(after, given).then(
        (result) => ({ code: 'ok', result, world: after }),
        (code) => ({ code, world }),
      ),
    );
  }
  return verdicts;
}
