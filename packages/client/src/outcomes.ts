import { type Answer, deepFreeze, type Failure, ignore, type Outcome } from '#protocol';
import type { Outbox, Pending } from './state/outbox.js';
import { type HistoryRecord, historyOf, idOf } from './storage/format.js';
import type { Journal, News } from './storage/journal.js';

const UNHEARD: Failure = {
  code: 'closed',
  message: 'The outcome was not heard here. The write is not affected.',
};
export const DROPPED: Failure = {
  code: 'lost',
  message: "The device's storage was removed while the write was pending. It may have reached the server.",
};

function toOutcome(answer: Answer): Outcome {
  if (typeof answer === 'number') return { ok: true, mtime: answer, result: undefined };
  if (Array.isArray(answer)) return { ok: true, mtime: answer[0], result: deepFreeze(JSON.parse(answer[1])) };
  return { ok: false, code: answer.code, message: answer.message };
}

/** The outcomes that this tab's writes to one space still await. */
export class Outcomes {
  readonly #waiting = new Map<string, (outcome: Outcome) => void>();

  constructor(private readonly journal: Journal) {}

  expect(id: string): Promise<Outcome> {
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  settle(id: string, answer: Answer): void {
    this.#waiting.get(id)?.(toOutcome(answer));
    this.#waiting.delete(id);
  }

  settleAnswered(operations: Iterable<Pending>): void {
    for (const { id, answer } of operations) if (answer !== undefined) this.settle(id, answer);
  }

  /** In an open space, an accepted write's outcome waits until reads show it as confirmed. */
  take({ ended, answered, replaced, before }: News, isOpen: boolean): void {
    this.settleAnswered(ended);
    if (!isOpen) this.settleAnswered(answered);
    if (replaced) this.#trace(replaced, before.origin !== this.journal.head.origin);
  }

  close(): void {
    this.settleAnswered(this.journal.outbox.ops.values());
    for (const id of this.#waiting.keys()) this.settle(id, UNHEARD);
  }

  /** Finds the answers that came and left the log while this tab slept. */
  async #trace(replaced: Outbox, isGone: boolean): Promise<void> {
    const { outbox, database, name } = this.journal;
    const vanished = [...replaced.ops.values()].filter(
      ({ id }) => this.#waiting.has(id) && !outbox.ops.has(id),
    );
    if (vanished.length === 0) return;
    const history = await database
      .run('readonly', (tables) => tables.range<HistoryRecord>(historyOf(name)))
      .catch(ignore);
    const kept = new Map(
      history?.flatMap(({ accepted }) => accepted.map(([op, answer]) => [idOf(op), answer] as const)),
    );
    for (const { id, answer } of vanished) {
      this.settle(id, answer ?? kept.get(id) ?? outbox.rejections.get(id) ?? (isGone ? DROPPED : UNHEARD));
    }
  }
}
