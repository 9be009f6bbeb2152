import {
  type Answer,
  type Failure,
  fromFailure,
  type Mark,
  OWN_WRITERS,
  PUSH_OPS,
  PUSH_WRITERS,
  type PushedOperation,
  type PushReply,
  sizeOf,
  utf8,
  type Welcome,
} from '#protocol';
import { type Head, idOf, mtimeOf, type Operation } from '../storage/format.js';
import { type Answered, makeRoom, markOf, overrule, recordAnswers, requeue } from '../storage/history.js';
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

function nextOperations({ outbox }: Journal, budget: number, skipped: Map<string, unknown>): Operation[] {
  const ops: Operation[] = [];
  const writers = new Set<number>();
  let size = 0;
  let edits = 0;
  for (const { id, op, answer } of outbox.ops.values()) {
    if (answer !== undefined || skipped.has(id)) continue;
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

/** A refusal, where another tab has heard an answer that is not in `rejected()`. */
function mayBeDisputed({ outbox }: Journal, [op, answer]: Answered): boolean {
  // `too-old` may only mean that the server no longer knows its first answer.
  if (mtimeOf(answer) || (answer as Failure).code === 'too-old') return false;
  const pending = outbox.ops.get(idOf(op));
  return pending ? pending.answer !== undefined : !outbox.rejections.has(idOf(op));
}

function isQuotaError(error: unknown): boolean {
  return ((error as Error).cause as Error | undefined)?.name === 'QuotaExceededError';
}

/** Sends a space's outbox. */
export class Uploader {
  /** Answers that a full disk had no room for. The outbox goes on draining, or it could never make room. */
  readonly #unstored = new Map<string, Answered>();
  #isFull = false;

  constructor(
    private readonly journal: Journal,
    private readonly connection: Connection,
  ) {}

  /** Sends the first pending operations, or with none only asks whether Redis still has the accepted ones. */
  async push(welcome: Welcome): Promise<void> {
    const { journal } = this;
    const unstored = this.#unstored;
    const newest = [...unstored.values()].findLast(([, answer]) => mtimeOf(answer));
    const after = newest ? markOf(newest) : lastAccepted(journal.head, welcome);
    const ops = nextOperations(journal, sizeBudget(welcome), unstored);
    const {
      answers = [],
      behind,
      stopped,
    } = after || ops.length > 0 ? await this.#send(ops, after, welcome) : {};
    for (const [index, op] of ops.slice(0, answers.length).entries()) {
      unstored.set(idOf(op), [op, answers[index] as Answer]);
    }
    if (behind) {
      unstored.clear();
      // Another tab may have heard it first.
      await journal.updateAlone(
        (draft) => draft.head.accepted?.mtime === after?.mtime && requeue(draft, journal.outbox, behind),
      );
    } else if (unstored.size > 0) {
      await this.#store(welcome.tag).catch((error) => {
        this.#isFull = isQuotaError(error);
        if (!this.#isFull || answers.length === 0) throw error;
      });
    } else if (ops.length === 0 && journal.head.pending > 0) {
      // A tab may have died just after it made room.
      await journal.updateAlone(({ head }) => {
        head.pending = journal.outbox.unanswered.length;
      });
    }
    if (stopped) throw fromFailure(stopped);
  }

  #send(ops: Operation[], after: Mark | undefined, welcome: Welcome): Promise<PushReply> {
    const { name: space, head, clock } = this.journal;
    const now = clock.steady();
    return this.connection.request('push', {
      space,
      after,
      writers: head.writers.slice(-Math.min(OWN_WRITERS, welcome.limits.messageBytes >> 8)),
      ops: ops.map((op) => toPushed(op, now, welcome)),
    });
  }

  async #store(tag: string): Promise<void> {
    const { journal } = this;
    const isFull = this.#isFull;
    const answered = [...this.#unstored.values()];
    if (isFull) {
      const accepted = new Set(answered.flatMap(([op, answer]) => (mtimeOf(answer) ? idOf(op) : [])));
      await journal.database.run('readwrite', async (tables) =>
        makeRoom(tables, journal.name, journal.outbox, accepted),
      );
    }
    let disputed: Answered[] = [];
    await journal.update((draft) => {
      disputed = answered.filter((each) => mayBeDisputed(journal, each));
      return recordAnswers(draft, journal.outbox, tag, answered, isFull);
    });
    if (disputed.length > 0) await journal.updateAlone((draft) => overrule(draft, disputed));
    this.#unstored.clear();
    this.#isFull = false;
  }
}
