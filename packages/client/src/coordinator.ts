import { type Failure, ignore, toFailure } from '#protocol';
import type { Context } from './context.js';
import { coalesced } from './listeners.js';
import type { LocalSpace } from './local-space.js';
import { Shelf } from './shelf.js';
import type { Pending } from './state/outbox.js';
import { StatusBoard } from './status.js';
import { readMeta } from './storage/meta.js';
import { Engine } from './sync/engine.js';
import { type Message, Tabs } from './tabs.js';
import type { Progress } from './types.js';
import type { Report, Wishes } from './wishes.js';

const BEATS_PER_SCAN = 3;
const REFUSALS: unknown[] = ['unauthenticated', 'wrong-user', 'version'];

function total(all: Progress[]): Progress | undefined {
  const sum = (name: Exclude<keyof Progress, 'done'>): number =>
    all.reduce((sum, each) => sum + each[name], 0);
  const done = all.every((each) => each.done);
  return (
    all[0] && { done, received: sum('received'), total: sum('total'), keys: sum('keys'), bytes: sum('bytes') }
  );
}

/** Joins this tab's spaces to the engine, which runs here or in another tab, and shows how the sync stands. */
export class Coordinator {
  readonly shelf: Shelf;
  readonly board = new StatusBoard();
  report: Report | undefined;
  isPaused = false;
  /** The writes that were pending when site data was cleared. */
  readonly #orphans: [LocalSpace, Pending[]][] = [];
  #tabs: Tabs | undefined;
  #engine: Engine | undefined;
  #starting: Promise<void> | undefined;
  #storageError: Failure | undefined;
  #isStopped = false;
  #ticket = 0;
  #beats = 0;

  constructor(
    private readonly context: Context,
    private readonly onErased: () => void,
  ) {
    this.shelf = new Shelf(context, {
      wishes: this.#announce,
      head: (head, own) => {
        if (own) this.#tabs?.post({ stored: head });
        if (head.pending > 0) this.#engine?.run(head.name);
        this.#showTotal();
      },
    });
    context.clock.onCorrected = coalesced(() => {
      for (const { view } of this.shelf.spaces) view.reset();
    });
    context.clock.onLeap = coalesced(() => {
      for (const space of this.shelf.spaces) space.newTicket();
    });
  }

  /** The last of this tab's tickets that the leader has done. */
  get done(): number {
    return this.report?.done[this.context.writer] ?? 0;
  }

  /** Only the tab's own handshake can then tell whether its token is that of the storage's user. */
  get #isUserUnknown(): boolean {
    const { token, user } = this.context.options;
    return !!token && user === undefined;
  }

  newTicket(): number {
    this.#ticket = ++this.context.lastTicket;
    this.#announce();
    return this.#ticket;
  }

  start(): Promise<void> {
    this.#starting ??= this.#start().catch((error) => {
      this.#starting = undefined;
      this.#storageError = toFailure(error);
      this.#showTotal();
      throw error;
    });
    return this.#starting;
  }

  pause(): void {
    if (this.isPaused) return;
    this.isPaused = true;
    this.#tabs?.post({ tab: this.context.writer });
    this.#tabs?.leave();
    this.#takeReport(undefined);
  }

  resume(): void {
    this.#engine?.connection.hurry();
    this.#tabs?.post({ hurry: true });
    if (!this.isPaused) return;
    this.isPaused = false;
    this.#join();
  }

  /** After site data was cleared. The device has a new name, so it connects anew. */
  recover(): void {
    this.#engine?.connection.restart();
    for (const space of this.shelf.spaces) this.#orphans.push([space, space.journal.outbox.unanswered]);
    this.#scan();
  }

  announceErasure(): void {
    this.#tabs?.post({ erased: true });
  }

  async stop(): Promise<void> {
    const { spaces } = this.shelf;
    this.#isStopped = true;
    this.pause();
    for (const { openings } of spaces) for (const opening of openings) opening.end();
    await Promise.all(spaces.map(({ journal }) => journal.idle()));
    for (const space of spaces) space.unload();
    this.#tabs?.close();
  }

  show(space: LocalSpace): void {
    const report = this.report?.spaces.get(space.name);
    const done = Math.max(space.link.done, report?.done[this.context.writer] ?? 0);
    space.link = { ...this.#link(), done, report };
    space.showStatus();
  }

  #link(): { connection: Report['connection']; error: Failure | undefined } {
    const waiting = this.isPaused || !this.#tabs ? 'offline' : 'connecting';
    return {
      connection: this.report?.connection ?? waiting,
      error: this.#storageError ?? this.report?.error,
    };
  }

  async #start(): Promise<void> {
    const { context } = this;
    const [meta] = await Promise.all([readMeta(context.database), this.shelf.scan()]);
    if (this.#isStopped) return;
    this.#storageError = undefined;
    context.limits = meta.limits ?? context.limits;
    context.user ||= meta.user ?? '';
    this.#tabs = new Tabs(context.sharedName, {
      lead: (isLeader) => this.#lead(isLeader),
      message: (message) => this.#receive(message),
      met: () => this.#scan(),
      beat: () => {
        if (this.#tabs?.tellsWishes) this.#announce();
        if (++this.#beats % BEATS_PER_SCAN > 0) return;
        this.#scan();
        // Another tab may have a better token, or a newer release.
        if (REFUSALS.includes(this.#engine?.connection.error?.code)) this.#tabs?.stepDown();
      },
    });
    if (!this.#isUserUnknown) this.#tabs.share();
    if (!this.isPaused) this.#join();
  }

  async #scan(): Promise<void> {
    const { database, user } = this.context;
    const meta = this.#isUserUnknown && user ? await readMeta(database).catch(ignore) : undefined;
    // Site data was cleared, and the storage is now someone else's.
    if (meta?.user && meta.user !== user) return this.onErased();
    if (meta?.user || !this.#isUserUnknown || !user) {
      for (const [space, pending] of this.#orphans.splice(0)) space.recover(pending);
    }
    const error = await this.shelf.scan().then(ignore, toFailure);
    if (this.#isStopped) return;
    for (const { name, pending } of this.shelf.heads.values()) if (pending > 0) this.#engine?.run(name);
    this.#storageError = error ?? undefined;
    this.#takeReport(this.report);
  }

  #join(): void {
    this.#tabs?.join();
    this.#announce();
    this.#takeReport(undefined);
  }

  #lead(isLeader: boolean): void {
    this.#engine?.stop();
    this.#engine = undefined;
    if (isLeader) {
      this.#engine = new Engine(this.context, this.shelf, (report) => {
        if (report.welcome) this.#tabs?.share();
        if (this.#tabs?.hasFollowers) this.#tabs.post({ report });
        this.#takeReport(report);
      });
    }
    this.#announce();
  }

  readonly #announce = coalesced(() => {
    if (this.isPaused) return;
    const open = this.shelf.spaces.filter(({ openings }) => openings.size > 0);
    const wishes: Wishes = {
      spaces: new Map(open.map((space) => [space.name, space.nextWish()])),
      ticket: this.#ticket,
    };
    this.#engine?.hear(this.context.writer, wishes);
    if (this.#tabs?.tellsWishes) this.#tabs.post({ tab: this.context.writer, wishes });
  });

  #receive({ tab, wishes, report, elected, hurry, stored, erased }: Message): void {
    if (tab) this.#engine?.hear(tab, wishes);
    if (elected) this.#announce();
    if (hurry) this.#engine?.connection.hurry();
    if (stored) this.shelf.notice(stored);
    if (erased) this.onErased();
    if (report && !this.#engine && !this.isPaused) {
      this.context.limits = report.welcome?.limits ?? this.context.limits;
      this.context.user ||= report.welcome?.user ?? '';
      this.#takeReport(report);
    }
  }

  #takeReport(report: Report | undefined): void {
    this.report = report;
    for (const space of this.shelf.spaces) this.show(space);
    this.#showTotal();
  }

  #showTotal(): void {
    const reports = [...(this.report?.spaces.values() ?? [])];
    const { connection, error = reports.find((each) => each.error)?.error } = this.#link();
    let pending = 0;
    let syncedAt = 0;
    for (const head of this.shelf.heads.values()) {
      pending += head.pending;
      syncedAt = Math.max(syncedAt, head.syncedAt ?? 0);
    }
    const progress = total(reports.flatMap((each) => each.progress ?? []));
    this.board.set({ connection, pending, progress, lastSyncedAt: syncedAt || undefined }, error);
  }
}
