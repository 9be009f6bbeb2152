import {
  type Conditions,
  checkKey,
  checkListOptions,
  checkOptions,
  checkType,
  type Entry,
  expect,
  findMutator,
  IfnewerError,
  ignore,
  type ListOptions,
  toBatch,
  toEdit,
  toMutation,
  type Verb,
  type WriteOptions,
  within,
} from '#protocol';
import type { Listeners } from './listeners.js';
import type { LocalSpace, Opening } from './local-space.js';
import type { Found, Query } from './state/view.js';
import { closedError } from './status.js';
import type {
  Fetched,
  ForceOptions,
  OpenOptions,
  Rejection,
  Status,
  Stop,
  SyncedOptions,
  Write,
} from './types.js';
import { isLasting } from './wishes.js';

export function toSignal(options: SyncedOptions | undefined): AbortSignal | undefined {
  const { signal } = checkOptions(options, 'synced', ['signal']);
  expect(signal === undefined || signal instanceof AbortSignal, 'signal', 'an AbortSignal', signal);
  return signal;
}

/** Gives a check that refuses to drop pending writes, unless told to. */
export function guardPending(
  what: string,
  options: ForceOptions | undefined,
): (head: { pending: number }) => void {
  const { force } = checkOptions(options, what, ['force']);
  return ({ pending }) => {
    if (pending === 0 || force === true) return;
    throw new IfnewerError(
      'pending',
      `${what}() would drop pending writes. Await synced(), or pass { force: true }.`,
    );
  };
}

/** Resolves once nothing is pending and a round trip begun after the call has ended. */
export async function untilSynced(
  local: LocalSpace,
  isClosed: () => boolean,
  signal?: AbortSignal,
): Promise<void> {
  const { journal, board } = local;
  const until = (holds: () => boolean): Promise<void> =>
    board.until(() => {
      if (isClosed()) throw closedError();
      return holds();
    }, signal);
  const lasting = (): boolean => isLasting(local.link.report?.error);
  await local.writing?.catch(ignore);
  do {
    await until(() => journal.head.pending === 0 || lasting());
    const ticket = local.newTicket();
    await until(() => local.link.done >= ticket);
    await journal.refresh();
    if (lasting()) throw board.status.error;
  } while (journal.outbox.ops.size > 0);
}

/** One opening of a space. The interface `Space` gives it its types. */
export class SpaceHandle {
  readonly name: string;
  readonly #opening: Opening;
  readonly #stops = new Set<Stop>();

  constructor(
    readonly local: LocalSpace,
    options: Required<OpenOptions>,
    release: Stop,
  ) {
    this.name = local.name;
    this.#opening = {
      ...options,
      end: () => {
        if (!local.openings.delete(this.#opening)) return;
        for (const stop of this.#stops) stop();
        if (local.openings.size === 0) local.outcomes.settleAnswered(local.journal.outbox.ops.values());
        local.board.recheck();
        local.onWishes();
        release();
      },
    };
    local.openings.add(this.#opening);
    local.onWishes();
  }

  get status(): Status {
    return this.local.board.status;
  }

  async get(key: string): Promise<unknown> {
    return (await this.entry(key))?.value;
  }

  async entry(key: string): Promise<Entry | undefined> {
    const { local } = this;
    const keys = [checkKey(key)];
    const found = await this.#read(keys, true);
    if (!this.#mustFetch(key)) return found[0];
    const unpin = local.pin(keys);
    try {
      await this.#roundTrip();
      return (await this.#read(keys, true))[0];
    } finally {
      unpin();
    }
  }

  async list(options?: ListOptions): Promise<Found> {
    return this.#read(checkListOptions(options));
  }

  watch(target: string | ListOptions, listener: (found: unknown) => void): Stop {
    const { local } = this;
    this.#checkOpen();
    checkType(listener, 'A listener', 'function');
    if (typeof target === 'object')
      return this.#track(local.watchers.add(checkListOptions(target), listener));
    const unpin = local.pin([checkKey(target)]);
    let stopWatching: Stop | undefined;
    const begin = (): void => {
      if (this.#stops.has(stop)) stopWatching = local.watchers.add(target, ([entry]) => listener(entry));
    };
    const stop = this.#track(() => {
      unpin();
      stopWatching?.();
    });
    if (this.#mustFetch(target)) this.#roundTrip().then(begin, begin);
    else begin();
    return stop;
  }

  async fetch(key: string): Promise<Fetched> {
    return (await this.fetchMany([key]))[0] as Fetched;
  }

  async fetchMany(given: readonly string[]): Promise<Fetched[]> {
    expect(Array.isArray(given), 'The keys of fetchMany', 'an array', given);
    const { local } = this;
    const keys = Array.from(given, checkKey);
    const before = keys.map((key) => local.journal.replica.slots.get(key)?.mtime ?? 0);
    const unpin = local.pin(keys);
    try {
      const isCurrent = await this.#roundTrip();
      if (isCurrent && isLasting(local.link.report?.error)) throw this.status.error;
      return (await this.#read(keys, true)).map((entry, index) => {
        const status = !entry ? 'missing' : entry.mtime === before[index] ? 'not-modified' : 'modified';
        return { status: isCurrent ? status : 'offline', value: entry?.value, mtime: entry?.mtime ?? 0 };
      });
    } finally {
      unpin();
    }
  }

  set(key: string, value: unknown, options?: WriteOptions): Promise<Write> {
    return this.#edit('set', key, value, options);
  }

  delete(key: string, conditions?: Conditions): Promise<Write> {
    return this.#edit('delete', key, undefined, conditions);
  }

  patch(key: string, patch: unknown, conditions?: Conditions): Promise<Write> {
    return this.#edit('patch', key, patch, conditions);
  }

  increment(key: string, amount?: number, options?: WriteOptions): Promise<Write> {
    return this.#edit('increment', key, amount, options);
  }

  async batch(ops: unknown, conditions?: Conditions): Promise<Write> {
    return this.#checkOpen().write(toBatch(ops, conditions, this.local.context.limits));
  }

  async mutate(name: string, args?: unknown): Promise<Write> {
    const { mutators, limits } = this.local.context;
    findMutator(mutators, name);
    return this.#checkOpen().write(toMutation(name, args, limits));
  }

  async synced(options?: SyncedOptions): Promise<void> {
    return untilSynced(this.local, () => this.#isClosed, toSignal(options));
  }

  async rejected(): Promise<readonly Rejection[]> {
    await this.#checkOpen().journal.refresh();
    return this.local.rejections;
  }

  async retry(id: string): Promise<Write> {
    return this.#checkOpen().retry(id);
  }

  async dismiss(id: string): Promise<void> {
    await this.#checkOpen().dismiss(id);
  }

  on(event: string, listener: (value: unknown) => void): Stop {
    const { board, newRejections } = this.#checkOpen();
    expect(event === 'status' || event === 'rejected', 'An event', "'status' or 'rejected'", event);
    checkType(listener, 'A listener', 'function');
    return this.#track(
      ((event === 'status' ? board.listeners : newRejections) as Listeners<unknown>).add(listener),
    );
  }

  async close(): Promise<void> {
    this.#opening.end();
    await this.local.writing?.catch(ignore);
  }

  async forget(options?: ForceOptions): Promise<void> {
    const guard = guardPending('forget', options);
    const { journal, openings } = this.#checkOpen();
    await journal.forget((head) => {
      guard(head);
      // Before the copy goes, or it would be downloaded again at once.
      for (const opening of openings) opening.end();
    });
  }

  get #isClosed(): boolean {
    return !this.local.openings.has(this.#opening);
  }

  #checkOpen(): LocalSpace {
    if (this.#isClosed) throw closedError();
    return this.local;
  }

  #track(end: Stop): Stop {
    const stop = (): void => {
      if (this.#stops.delete(stop)) end();
    };
    this.#stops.add(stop);
    return stop;
  }

  async #edit(op: Verb, key: string, value: unknown, options: WriteOptions | undefined): Promise<Write> {
    return this.#checkOpen().write({ edits: [toEdit(op, key, value, options, this.local.context.limits)] });
  }

  async #read(query: Query, strict?: boolean): Promise<Found> {
    const { writing, view, isOnDemand } = this.#checkOpen();
    // A read sees the writes made before it, awaited or not.
    if (writing) await writing.catch(ignore);
    if (isOnDemand && Array.isArray(query)) for (const key of query) this.local.use(key);
    return view.read(query, strict);
  }

  #mustFetch(key: string): boolean {
    const { isOnDemand, journal, view } = this.local;
    const op = view.overlay.steps.get(key)?.op;
    return isOnDemand && !journal.replica.slots.has(key) && op !== 'set' && op !== 'delete';
  }

  /** Gives false if the server cannot be asked, or does not answer in time. */
  async #roundTrip(): Promise<boolean> {
    const local = this.#checkOpen();
    const ticket = local.newTicket();
    let isLate = false;
    const ended = (): boolean => isLate || this.#isClosed || local.link.connection === 'offline';
    const waiting = local.board.until(() => local.link.done >= ticket || ended());
    await within(this.#opening.fetchTimeout, waiting, () => {
      isLate = true;
    });
    if (local.link.done < ticket) return false;
    await local.journal.refresh();
    return true;
  }
}
