import type { Answer, Failure, Intent } from '#protocol';
import {
  type Head,
  type Item,
  idOf,
  isIncluded,
  type LostEntry,
  mtimeOf,
  type Operation,
} from '../storage/format.js';
import type { Replica } from './replica.js';

export interface Pending {
  id: string;
  op: Operation;
  position: number;
  answer?: Answer;
}

export interface Refused extends Failure {
  id: string;
  position: number;
  intent?: Intent;
  /** The lost entries whose keys have not come back. */
  lost?: Map<string, LostEntry>;
  /** Those that have. If one goes again, the stored record must be rewritten, or a reload would offer it. */
  returned?: Set<string>;
  isOutdated?: boolean;
}

export interface OutboxNews {
  appended: Pending[];
  answered: Pending[];
  /** Refused, or accepted and now in the visible copy. */
  ended: Pending[];
  requeued: boolean;
  rejectionsChanged: boolean;
}

/** The operations that have not ended, in the device's order, and those that were refused. */
export class Outbox {
  ops = new Map<string, Pending>();
  readonly rejections = new Map<string, Refused>();
  /** The items in the log that are no segments, oldest first. */
  readonly positions = new Set<number>();
  readonly #losses = new Set<Refused>();

  get unanswered(): Pending[] {
    return [...this.ops.values()].filter(({ answer }) => answer === undefined);
  }

  get outdated(): Refused[] {
    return [...this.#losses].filter(({ isOutdated }) => isOutdated);
  }

  fold(head: Head, items: Item[], touched: string[][], replica: Replica): OutboxNews {
    const news: OutboxNews = {
      appended: [],
      answered: [],
      ended: [],
      requeued: false,
      rejectionsChanged: false,
    };
    for (const item of items) this.#take(item, news);
    for (const pending of this.ops.values()) {
      const { op, answer } = pending;
      // A backup may have an earlier run of it, and then the clock would not reach this answer's mtime.
      if (answer === undefined || (mtimeOf(answer) > head.clock && !isIncluded(head, op) && !head.denied))
        break;
      this.#end(pending, news);
    }
    // While a repair is staged, the visible copy still has what was lost.
    if (!head.staged) for (const loss of this.#losses) this.#dropReturned(loss, touched, replica, news);
    return news;
  }

  #take(
    { position, page, index, ops, requeued, answers, rejection, dismissed }: Item,
    news: OutboxNews,
  ): void {
    if (!page && !index) this.positions.add(position);
    const later = this.ops;
    if (requeued) this.ops = new Map();
    for (const op of ops ?? []) {
      const pending: Pending = { id: idOf(op), op, position };
      this.ops.set(pending.id, pending);
      news.appended.push(pending);
    }
    if (requeued) {
      for (const [id, pending] of later) if (!this.ops.has(id)) this.ops.set(id, pending);
      news.requeued = true;
    }
    for (const [id, answer] of answers ?? []) {
      const pending = this.ops.get(id);
      if (!pending) continue;
      pending.answer = answer;
      news.answered.push(pending);
      if (!mtimeOf(answer)) this.#end(pending, news);
    }
    if (rejection) {
      const lost = rejection.lost && new Map(rejection.lost.map((entry) => [entry[0], entry]));
      const refused: Refused = { ...rejection, position, lost };
      this.#dismiss(rejection.id, news);
      this.rejections.set(rejection.id, refused);
      if (lost) this.#losses.add(refused);
    }
    if (dismissed) this.#dismiss(dismissed, news);
  }

  #end(pending: Pending, news: OutboxNews): void {
    this.ops.delete(pending.id);
    news.ended.push(pending);
  }

  #dismiss(id: string, news: OutboxNews): void {
    this.#losses.delete(this.rejections.get(id) as Refused);
    this.rejections.delete(id);
    news.rejectionsChanged = true;
  }

  #dropReturned(loss: Refused, touched: string[][], replica: Replica, news: OutboxNews): void {
    const { id, lost } = loss;
    const candidates = loss.returned ? touched : [[...(lost?.keys() ?? [])]];
    loss.returned ??= new Set();
    for (const keys of candidates) {
      for (const key of keys) {
        if (!replica.slots.get(key)?.mtime) loss.isOutdated ||= loss.returned.has(key);
        else if (lost?.delete(key)) news.rejectionsChanged = !!loss.returned.add(key);
      }
    }
    if (!lost?.size) this.#dismiss(id, news);
  }
}
