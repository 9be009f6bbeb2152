import { type Deferred, deferred, IfnewerError, ignore } from '#protocol';
import type { Clock } from '../clock.js';
import { randomId } from '../random.js';
import { Outbox, type OutboxNews } from '../state/outbox.js';
import { Replica, type Segment } from '../state/replica.js';
import type { Database, Tables } from './database.js';
import { Draft } from './draft.js';
import { HEADS, type Head, historyOf, type Item, logOf, pagesOf } from './format.js';

/** What one step through the log changed. */
export interface News extends OutboxNews {
  /** Visible keys. */
  touched: string[][];
  before: Head;
  /** If the space was loaded anew, the outbox that this replaced. */
  replaced?: Outbox;
  /** Whether this tab wrote it. */
  own: boolean;
}

/** Gives false to store nothing. It may run more than once, so it changes only the draft. */
type Decide = (draft: Draft) => unknown;

interface Task extends Deferred<boolean> {
  decide?: Decide;
  alone?: boolean;
}

const STALE = new IfnewerError('busy', 'Another tab wrote first.');

/** Of a space that is not stored. */
export function newHead(name: string): Head {
  const origin = randomId();
  const nothing = { pending: 0, writers: [], cursor: 0, epoch: 0, clock: 0, included: {}, historyBytes: 0 };
  return { name, origin, position: origin, floor: origin, turn: origin, ...nothing };
}

/** A space's log in storage, which is the tabs' shared truth, and this tab's picture of it. */
export class Journal {
  head: Head;
  replica = new Replica();
  outbox = new Outbox();
  readonly #queue: Task[] = [];
  #draining: Promise<void> | undefined;

  constructor(
    readonly name: string,
    readonly database: Database,
    readonly clock: Clock,
    private readonly onNews: (news: News) => void,
  ) {
    this.head = newHead(name);
  }

  /** Calls made together share a transaction: each sees the others' changes to the head, and nothing more. */
  update(decide: Decide): Promise<boolean> {
    return this.#enqueue(decide);
  }

  /** With a transaction of its own, in which it sees everything stored before and may await the tables. */
  updateAlone(decide: Decide): Promise<boolean> {
    return this.#enqueue(decide, true);
  }

  /** Reads what other tabs have stored. */
  refresh(): Promise<boolean> {
    return this.#enqueue();
  }

  /** Removes the space from storage, unless `check` throws. */
  forget(check: (head: Head) => void): Promise<boolean> {
    return this.updateAlone(({ head, tables }) => {
      check(head);
      for (const table of [logOf, pagesOf, historyOf]) tables.delete(table(this.name));
      tables.delete(HEADS, this.name);
      // Not stored, but it has this tab load the space anew.
      head.floor = Infinity;
      return false;
    });
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  /** Afterwards each segment has its page, or has been replaced. */
  async load(segments: Iterable<Segment>): Promise<void> {
    const wanted = [...segments];
    await this.database.run('readonly', (tables) => this.readPages(tables, wanted));
    if (wanted.every(({ page }) => page)) return;
    // Another tab has compacted it.
    await this.refresh();
    if (wanted.some((segment) => !segment.page && this.replica.segments.has(segment))) {
      throw new IfnewerError('corrupt', 'The local copy of the space is damaged. Call forget() on it.');
    }
  }

  async readPages(tables: Tables, segments: Segment[]): Promise<void> {
    await Promise.all(
      segments.map(async (segment) => {
        segment.page ??= await tables.get<Uint8Array>(pagesOf(this.name), segment.position);
      }),
    );
  }

  #enqueue(decide?: Decide, alone?: boolean): Promise<boolean> {
    const task: Task = { ...deferred<boolean>(), decide, alone };
    this.#queue.push(task);
    this.#draining ??= this.#drain();
    return task.promise;
  }

  async #drain(): Promise<void> {
    const queue = this.#queue;
    // Lets the caller's other writes join the first.
    await undefined;
    while (queue.length > 0) {
      const next = queue.findIndex(({ alone }) => alone);
      await this.#run(queue.splice(0, next < 0 ? queue.length : next || 1));
    }
    this.#draining = undefined;
  }

  async #run(tasks: Task[]): Promise<void> {
    try {
      let results: boolean[] = [];
      if (!tasks.some(({ decide }) => decide)) {
        await this.database.run('readonly', (tables) => this.#catchUp(tables));
      } else {
        // Hoping that no other tab has written saves a round trip to the database.
        results = await this.#commit(tasks, !tasks[0]?.alone).catch((error) =>
          error === STALE ? this.#commit(tasks, false) : Promise.reject(error),
        );
      }
      for (const [index, { resolve }] of tasks.entries()) resolve(results[index] ?? false);
    } catch (error) {
      if (tasks.length === 1) return tasks[0]?.reject(error);
      // Only what does not fit may fail.
      const half = tasks.splice(0, tasks.length >> 1);
      await this.#run(half);
      await this.#run(tasks);
    }
  }

  async #commit(tasks: Task[], hopeful: boolean): Promise<boolean[]> {
    const work = async (tables: Tables): Promise<[Draft, boolean[]]> => {
      const stored = hopeful ? tables.get<Head>(HEADS, this.name) : await this.#catchUp(tables);
      stored?.catch(ignore);
      const draft = new Draft(this.head, tables, this.outbox.ops.size === 0);
      const results: boolean[] = [];
      for (const { decide, alone } of tasks) {
        const result = decide?.(draft) ?? !!decide;
        results.push((alone ? await result : result) !== false);
      }
      if (results.includes(true)) {
        draft.head.position++;
        draft.head.time = this.clock.save();
        draft.putItems();
        tables.put(HEADS, this.name, draft.head);
      }
      if (stored && !this.#isCurrent(await stored)) throw STALE;
      return [draft, results];
    };
    const expectsHead = hopeful && this.head.position > this.head.origin;
    const [draft, results] = await this.database.run('readwrite', work, expectsHead);
    if (draft.head.floor > this.head.position) {
      await this.database.run('readonly', (tables) => this.#catchUp(tables, true));
    } else if (results.includes(true)) {
      this.#fold(draft.head, draft.items, false, true);
    }
    return results;
  }

  #isCurrent(stored: Head | undefined): boolean {
    return (stored?.position ?? this.head.origin) === this.head.position;
  }

  async #catchUp(tables: Tables, own = false): Promise<undefined> {
    const { origin, position } = this.head;
    const isNew = position === origin;
    const [stored, later] = await Promise.all([
      tables.get<Head>(HEADS, this.name),
      tables.range<Item>(logOf(this.name), isNew ? 0 : position),
    ]);
    if (this.#isCurrent(stored)) return;
    const head = stored ?? newHead(this.name);
    const anew = head.origin !== origin || head.floor > position || head.position < position;
    const items = anew && !isNew ? await tables.range<Item>(logOf(this.name)) : later;
    if (head.time) this.clock.restore(head.time);
    this.#fold(head, items, anew, own);
  }

  #fold(head: Head, items: Item[], anew: boolean, own: boolean): void {
    const before = this.head;
    const replaced = anew ? this.outbox : undefined;
    if (anew) {
      this.replica = new Replica();
      this.outbox = new Outbox();
    }
    this.head = head;
    const touched = this.replica.fold(head, items, anew);
    const outboxNews = this.outbox.fold(head, items, touched, this.replica);
    this.onNews({ ...outboxNews, touched, before, replaced, own });
  }
}
