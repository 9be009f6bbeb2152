// Accepted operations are kept for a while, to be sent again if Redis loses them.
import { type Answer, type Failure, type Mark, type PushReply, type Sequences, sizeOf } from '#protocol';
import type { Outbox } from '../state/outbox.js';
import type { Draft } from './draft.js';
import { type Head, type HistoryRecord, historyOf, idOf, mtimeOf, type Operation } from './format.js';

type Accepted = HistoryRecord['accepted'];

export interface ReplayWindow {
  time: number;
  bytes: number;
}

const TRIMMED_AT_ONCE = 500;

function markOf([{ writer, seq }, answer]: Accepted[number]): Mark {
  return { writer, seq, mtime: mtimeOf(answer) };
}

function keep({ head, tables }: Draft, accepted: Accepted): void {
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
  ops: Operation[],
  given: Answer[],
): boolean {
  const { head } = draft;
  const answers: [string, Answer][] = [];
  const accepted: Accepted = [];
  for (const [index, answer] of given.entries()) {
    const op = ops[index] as Operation;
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
  keep(draft, accepted);
  return true;
}

/** Moves what Redis has lost back to the front of the outbox. */
export async function requeue(
  draft: Draft,
  { included, forgotten }: Required<PushReply>['behind'],
): Promise<void> {
  const { head, tables } = draft;
  const isLost = (mark: Mark): boolean => lacks(included, mark, forgotten);
  const all = (await tables.range<HistoryRecord>(historyOf(head.name))).flatMap(({ accepted }) => accepted);
  const { trimmed } = head;
  dropHistory(draft);
  if (trimmed && isLost(trimmed)) {
    const message = 'Redis lost accepted writes that this device no longer keeps (see the replay option).';
    draft.add({ rejection: { id: `lost.${head.position}`, code: 'lost', message } });
  } else {
    head.accepted = head.trimmed = trimmed;
  }
  const ops: Operation[] = [];
  const kept: Accepted = [];
  for (const accepted of all) {
    if (isLost(markOf(accepted))) ops.push({ ceiling: mtimeOf(accepted[1]), ...accepted[0] });
    else kept.push(accepted);
  }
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
