import {
  fromFailure,
  OWN_WRITERS,
  PUSH_OPS,
  PUSH_WRITERS,
  type PushedOperation,
  sizeOf,
  utf8,
  type Welcome,
} from '#protocol';
import type { Head, Operation } from '../storage/format.js';
import { recordAnswers, requeue } from '../storage/history.js';
import type { Journal } from '../storage/journal.js';
import type { Connection } from './connection.js';

const PUSH_SIZE = 1024 * 1024;

/** A character takes up to six bytes of a message, and the rest is left for its envelope. */
export function sizeBudget({ limits }: Welcome): number {
  return Math.min(PUSH_SIZE, limits.messageBytes / 8);
}

export function lastAccepted(head: Head, { tag }: Welcome): Head['accepted'] {
  return head.tag === tag ? head.accepted : undefined;
}

function nextOperations({ outbox }: Journal, budget: number): Operation[] {
  const ops: Operation[] = [];
  const writers = new Set<number>();
  let size = 0;
  let edits = 0;
  for (const { op, answer } of outbox.ops.values()) {
    if (answer !== undefined) continue;
    size += sizeOf(op);
    edits += op.edits.length || 1;
    if (ops.length > 0 && (size > budget || edits > PUSH_OPS || writers.add(op.writer).size >= PUSH_WRITERS))
      break;
    ops.push(op);
  }
  return ops;
}

function toPushed({ at, ...op }: Operation, now: number, welcome: Welcome): PushedOperation {
  const pushed = { ...op, age: Math.max(now - at, 0) };
  if (sizeOf(op) <= sizeBudget(welcome)) return pushed;
  // The server would close the socket on it, each time that it is sent.
  const oversize = utf8(JSON.stringify(pushed)).length;
  if (oversize < welcome.limits.messageBytes * 0.85) return pushed;
  return { ...pushed, edits: [], mutator: undefined, args: undefined, oversize };
}

/** Sends the first pending operations, or with none only asks whether Redis still has the accepted ones. */
export async function push(journal: Journal, connection: Connection, welcome: Welcome): Promise<void> {
  const { name: space, head, clock } = journal;
  const after = lastAccepted(head, welcome);
  const ops = nextOperations(journal, sizeBudget(welcome));
  if (!after && ops.length === 0) return;
  const now = clock.steady();
  const { answers, behind, stopped } = await connection.request('push', {
    space,
    after,
    writers: head.writers.slice(-Math.min(OWN_WRITERS, welcome.limits.messageBytes >> 8)),
    ops: ops.map((op) => toPushed(op, now, welcome)),
  });
  if (behind) {
    // Another tab may have heard it first.
    await journal.updateAlone(
      (draft) => draft.head.accepted?.mtime === after?.mtime && requeue(draft, behind),
    );
  } else if (answers.length > 0) {
    await journal.update((draft) => recordAnswers(draft, journal.outbox, welcome.tag, ops, answers));
  }
  if (stopped) throw fromFailure(stopped);
}
