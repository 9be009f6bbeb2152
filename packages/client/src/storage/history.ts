// Accepted operations are kept for a while, to be sent again if Redis loses them.
import { type Answer, type Failure, type Mark, type PushReply, type Sequences, sizeOf } from '#protocol';
import type { Outbox } from '../state/outbox.js';
import type { Tables } from './database.js';
import type { Draft } from './draft.js';
import { type Head, type HistoryRecord, historyOf, idOf, logOf, mtimeOf, type Operation } from './format.js';

export type Answered = HistoryRecord['accepted'][number];

export interface ReplayWindow {
  time: number;
  bytes: number;
}

const TRIMMED_AT_ONCE = 500;

export function markOf([{ writer, seq }, answer]: Answered): Mark {
  return { writer, seq, mtime: mtimeOf(answer) };
}

function keep({ head, tables }: Draft, accepted: Answered[]): void {
  const [first] = accepted;
  if (!first) return;
  const position = ++head.position;
  tables.put(historyOf(head.name), position, { position, accepted } satisfies HistoryRecord);
  for (const [op] of accepted) head.historyBytes += sizeOf(op);
  head.historyStart ??= mtimeOf(first[1]);
  head.accepted = markOf(accepted.at(-1) as typeof first);
}

export function dropHistory({ head, tables }: Draft): void {
  tables.delete(historyOf(head.name));
  head.historyBytes = 0;
  head.accepted = head.trimmed = head.historyStart = undefined;
}

/** Whether a space lacks an accepted operation. It knows nothing of writers last seen by `forgotten`. */
export function lacks(included: Sequences, { writer, seq, mtime }: Mark, forgotten = 0): boolean {
  return writer in included ? (included[writer] as number) < seq : mtime > forgotten;
}

export function recordAnswers(
  draft: Draft,
  outbox: Outbox,
  tag: string,
  answered: Answered[],
  isFull: boolean,
): boolean {
  const { head } = draft;
  const answers: [string, Answer][] = [];
  const accepted: Answered[] = [];
  for (const [op, answer] of answered) {
    const id = idOf(op);
    const pending = outbox.ops.get(id);
    // Another tab has heard it already.
    if (!pending || pending.answer !== undefined) continue;
    answers.push([id, answer]);
    if (mtimeOf(answer)) accepted.push([op, answer]);
    else draft.add({ rejection: { ...(answer as Failure), id, intent: op } });
  }
  if (answers.length === 0) return false;
  draft.add({ answers });
  head.pending -= answers.length;
  // Under another tag, the server could not tell a lost write from one that it has.
  if (head.tag && head.tag !== tag) dropHistory(draft);
  head.tag = tag;
  const last = accepted.at(-1);
  if (!isFull) keep(draft, accepted);
  else Object.assign(head, { historyBytes: 0, historyStart: undefined }, last && { accepted: markOf(last) });
  if (isFull) head.trimmed = head.accepted;
  return true;
}

/** For operations that another tab heard accepted. If this tab heard them refused, Redis had lost them between. */
export async function overrule(draft: Draft, refused: Answered[]): Promise<boolean> {
  const { head, tables } = draft;
  const table = historyOf(head.name);
  const refusals = new Map(refused.map(([op, answer]) => [idOf(op), answer as Failure]));
  for (const { position, accepted } of await tables.range<HistoryRecord>(table)) {
    const kept = accepted.filter(([op]) => {
      const id = idOf(op);
      const refusal = refusals.get(id);
      if (!refusal) return true;
      draft.add({ rejection: { ...refusal, id, intent: op }, answers: [[id, refusal]] });
      head.historyBytes -= sizeOf(op);
      return false;
    });
    if (kept.length < accepted.length) tables.put(table, position, { position, accepted: kept });
  }
  return draft.items.length > 0;
}

/**
 * For a full disk, on which only a transaction that puts nothing can succeed. Deletes what the server has:
 * the history, and the items whose operations are all answered or among `accepted`.
 */
export function makeRoom(tables: Tables, space: string, outbox: Outbox, accepted: Set<string>): void {
  const all = [...outbox.ops.values()];
  const spent = new Set(all.map(({ position }) => position));
  for (const { id, answer, position } of all)
    if (answer === undefined && !accepted.has(id)) spent.delete(position);
  for (const position of spent) tables.delete(logOf(space), position);
  tables.delete(historyOf(space));
}

/** Moves what Redis has lost back to the front of the outbox. */
export async function requeue(
  draft: Draft,
  outbox: Outbox,
  { included, forgotten }: Required<PushReply>['behind'],
): Promise<void> {
  const { head, tables } = draft;
  const isLost = (mark: Mark): boolean => lacks(included, mark, forgotten);
  const all = (await tables.range<HistoryRecord>(historyOf(head.name))).flatMap(({ accepted }) => accepted);
  const trimmed = all.length > 0 ? head.trimmed : head.accepted;
  dropHistory(draft);
  if (trimmed && isLost(trimmed)) {
    const message = 'Redis lost accepted writes that this device no longer keeps (see the replay option).';
    draft.add({ rejection: { id: `lost.${head.position}`, code: 'lost', message } });
  } else {
    head.accepted = head.trimmed = trimmed;
  }
  const ops: Operation[] = [];
  const kept: Answered[] = [];
  const takeIfLost = ([op, answer]: Answered): boolean =>
    isLost(markOf([op, answer])) && ops.push({ ceiling: mtimeOf(answer), ...op }) > 0;
  // The outbox may still have operations that are older than the history.
  const inHistory = new Set(all.map(([op]) => idOf(op)));
  for (const { id, op, answer } of outbox.ops.values()) {
    if (answer !== undefined && !inHistory.has(id)) takeIfLost([op, answer]);
  }
  for (const accepted of all) if (!takeIfLost(accepted)) kept.push(accepted);
  keep(draft, kept);
  draft.add({ ops, requeued: true });
  head.pending += ops.length;
  head.writers = [...new Set([...ops.map(({ writer }) => writer), ...head.writers])];
}

export function needsTrimming(head: Head, window: ReplayWindow, now: number): boolean {
  return head.historyBytes > window.bytes || (head.historyStart ?? Infinity) < (now - window.time) * 1000;
}

export async function trimHistory({ head, tables }: Draft, window: ReplayWindow, now: number): Promise<void> {
  const table = historyOf(head.name);
  const records = await tables.range<HistoryRecord>(table, 0, TRIMMED_AT_ONCE);
  for (const { position, accepted } of records) {
    for (const [index, oldest] of accepted.entries()) {
      head.historyStart = mtimeOf(oldest[1]);
      if (!needsTrimming(head, window, now)) {
        if (index > 0) tables.put(table, position, { position, accepted: accepted.slice(index) });
        return;
      }
      head.historyBytes -= sizeOf(oldest[0]);
      head.trimmed = markOf(oldest);
    }
    tables.delete(table, position);
  }
  if (records.length < TRIMMED_AT_ONCE) Object.assign(head, { historyBytes: 0, historyStart: undefined });
}
