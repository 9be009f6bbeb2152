import { type Failure, fromFailure, type Intent, ignore, invalid, type Outcome, quote } from '#protocol';
import type { Context } from './context.js';
import { Listeners } from './listeners.js';
import { DROPPED, Outcomes } from './outcomes.js';
import { intentsOf, toRejection } from './rejections.js';
import type { Pending, Refused } from './state/outbox.js';
import { View } from './state/view.js';
import { Watchers } from './state/watchers.js';
import { StatusBoard } from './status.js';
import { idOf, type Operation } from './storage/format.js';
import { Housekeeper } from './storage/housekeeping.js';
import { Journal, type News } from './storage/journal.js';
import type { Connection, OpenOptions, Rejection, Stop, Write } from './types.js';
import { isLasting, type SpaceReport, type SpaceWish } from './wishes.js';

export interface Opening extends Required<OpenOptions> {
  end(): void;
}

/** One space in this tab, shared by all its openings. */
export class LocalSpace {
  readonly journal: Journal;
  readonly view: View;
  readonly watchers: Watchers;
  readonly outcomes: Outcomes;
  readonly board = new StatusBoard();
  readonly news = new Listeners<News>();
  readonly newRejections = new Listeners<Rejection>();
  readonly openings = new Set<Opening>();
  /** What the leader last told, and of this tab's tickets, the last that it has done. */
  link: { connection: Connection; done: number; error?: Failure; report?: SpaceReport } = {
    connection: 'offline',
    done: 0,
  };
  /** Settles once the writes made so far are stored. */
  writing: Promise<unknown> | undefined;
  #ticket = 0;
  #rejections: readonly Rejection[] | undefined;
  #announced = new Set<string>();
  readonly #pins = new Map<string, number>();
  readonly #used = new Set<string>();
  readonly #housekeeper: Housekeeper;

  constructor(
    readonly name: string,
    readonly context: Context,
    /** Keeps the space in memory until the returned function is called. */
    private readonly retain: () => Stop,
    readonly onWishes: () => void,
  ) {
    this.journal = new Journal(name, context.database, context.clock, (news) => this.#take(news));
    this.view = new View(this.journal, () => context);
    this.watchers = new Watchers(this.view, context.wheel);
    this.outcomes = new Outcomes(this.journal);
    this.#housekeeper = new Housekeeper(this.journal, context.replay, retain);
  }

  get isOnDemand(): boolean {
    for (const { sync } of this.openings) if (sync === 'all') return false;
    return true;
  }

  nextWish(): SpaceWish {
    const most = (name: 'maxKeys' | 'maxBytes'): number =>
      Math.max(...[...this.openings].map((each) => each[name]));
    const whole = !this.isOnDemand;
    const pins = whole ? [] : [...this.#pins.keys()];
    const used = [...this.#used];
    this.#used.clear();
    return { whole, pins, used, maxKeys: most('maxKeys'), maxBytes: most('maxBytes'), ticket: this.#ticket };
  }

  get rejections(): readonly Rejection[] {
    const now = this.context.clock.serverTime();
    this.#rejections ??= Object.freeze(
      [...this.journal.outbox.rejections.values()].map((each) => toRejection(each, now)),
    );
    return this.#rejections;
  }

  /** Asks for a round trip. It has ended once `link.done` reaches the number. */
  newTicket(): number {
    this.#ticket = ++this.context.lastTicket;
    this.onWishes();
    return this.#ticket;
  }

  /** On demand, has the keys fetched, and held until the returned function is called. */
  pin(keys: readonly string[]): Stop {
    const count = (step: number): void => {
      for (const key of keys) {
        const users = (this.#pins.get(key) ?? 0) + step;
        if (users > 0) this.#pins.set(key, users);
        else this.#pins.delete(key);
      }
      if (this.isOnDemand) this.onWishes();
    };
    count(1);
    return () => count(-1);
  }

  /** On demand, makes a held key the last to be evicted, here and in the tab that evicts. */
  use(key: string): void {
    this.#used.delete(key);
    if (this.journal.replica.use(key)) this.#used.add(key);
  }

  showStatus(): void {
    const { connection, error, report } = this.link;
    const { pending, syncedAt } = this.journal.head;
    const status = { connection, pending, progress: report?.progress, lastSyncedAt: syncedAt };
    // The copy that would show them as confirmed is not coming.
    if (isLasting(report?.error)) this.outcomes.settleAnswered(this.journal.outbox.ops.values());
    this.board.set(status, error ?? report?.error);
  }

  write(intent: Intent): Promise<Write<never>> {
    const op = this.#mint(intent);
    const id = idOf(op);
    // It is there already if a transaction was reported as failed, but committed.
    const storing = this.journal.update(
      (draft) => !this.journal.outbox.ops.has(id) && draft.addOperation(op),
    );
    return this.#store([op], storing, id);
  }

  /** The refusal goes in the transaction in which the new write comes, so two tabs cannot both retry it. */
  retry(id: string): Promise<Write<never>> {
    const ops = intentsOf(this.#refused(id), this.context.clock.serverTime()).map((intent) =>
      this.#mint(intent),
    );
    // The old mtime could only fail again. The condition now guards what the device sees at the retry.
    for (const edit of ops.flatMap(({ edits }) => edits)) {
      if (edit.ifUnmodifiedSince !== undefined) edit.ifUnmodifiedSince = edit.seen;
    }
    const storing = this.journal.updateAlone((draft) => {
      this.#refused(id);
      for (const op of ops) draft.addOperation(op);
      draft.add({ dismissed: id });
    });
    return this.#store(ops, storing, ops[0] ? idOf(ops[0]) : id);
  }

  dismiss(id: string): Promise<boolean> {
    return this.journal.update(
      (draft) => this.journal.outbox.rejections.has(id) && draft.add({ dismissed: id }),
    );
  }

  /** Site data was cleared. Whether the server has the pending writes is not known, so the user decides. */
  recover(pending: Pending[]): void {
    this.journal
      .updateAlone((draft) => {
        const { head } = draft;
        // Another tab may have offered them already.
        const orphans = pending.filter(({ op }) => op.seq > (head.recovered?.[op.writer] ?? 0));
        head.recovered = { ...head.recovered };
        for (const { id, op } of orphans) {
          draft.add({ rejection: { ...DROPPED, id, intent: op } });
          head.recovered[op.writer] = op.seq;
        }
        return orphans.length > 0;
      })
      .catch(ignore);
  }

  unload(): void {
    this.#housekeeper.stop();
    this.outcomes.close();
  }

  #refused(id: string): Refused {
    const refused = this.journal.outbox.rejections.get(id);
    if (!refused)
      throw invalid(`rejected() has no write ${quote(String(id))}. It may have been retried or dismissed.`);
    return refused;
  }

  #mint({ edits, batch, mutator, args }: Intent): Operation {
    const { context, journal, link } = this;
    // It would go out as the storage's user, when that one returns.
    if (link.error?.code === 'wrong-user' && context.options.user === undefined)
      throw fromFailure(link.error);
    const at = context.clock.steady();
    const now = context.clock.serverTime(at);
    return {
      edits: edits.map((edit) => ({ ...edit, seen: journal.replica.liveMtime(edit.key, now) })),
      ...(mutator ? { mutator, args } : batch && { batch }),
      writer: context.writer,
      seq: ++context.lastSeq,
      at,
      floor: Math.max(context.clock.known, journal.head.clock),
    };
  }

  async #store(ops: Operation[], storing: Promise<unknown>, id: string): Promise<Write<never>> {
    const outcomes = ops.map((op) => this.outcomes.expect(idOf(op)));
    const nothing: Outcome = { ok: true, mtime: 0, result: undefined };
    const outcome =
      outcomes.length === 1
        ? (outcomes[0] as Promise<Outcome>)
        : Promise.all(outcomes).then((all) => all.find(({ ok }) => !ok) ?? all.at(-1) ?? nothing);
    outcome.then(this.retain());
    this.writing = storing;
    try {
      await storing;
    } catch (error) {
      for (const op of ops) this.outcomes.settle(idOf(op), error as Failure);
      throw error;
    } finally {
      if (this.writing === storing) this.writing = undefined;
    }
    return { id, outcome: outcome as Promise<Outcome<never>> };
  }

  #take(news: News): void {
    const { outbox } = this.journal;
    this.view.take(news);
    this.watchers.flush();
    this.outcomes.take(news, this.openings.size > 0);
    if (news.own || news.replaced) this.#housekeeper.schedule();
    if (news.rejectionsChanged || news.replaced) {
      const announced = this.#announced;
      this.#rejections = undefined;
      this.#announced = new Set(outbox.rejections.keys());
      for (const [id, refused] of this.newRejections.size > 0 ? outbox.rejections : []) {
        if (!announced.has(id))
          this.newRejections.emit(toRejection(refused, this.context.clock.serverTime()));
      }
    }
    this.news.emit(news);
    this.showStatus();
  }
}
