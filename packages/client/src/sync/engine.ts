import type { Context } from '../context.js';
import { coalesced } from '../listeners.js';
import type { LocalSpace } from '../local-space.js';
import type { Shelf } from '../shelf.js';
import type { Stop } from '../types.js';
import type { Report, SpaceWish, Tickets, Wishes } from '../wishes.js';
import { checkClosedSpaces } from './closed-spaces.js';
import { Connection } from './connection.js';
import { Job } from './job.js';
import { SpaceSync } from './space-sync.js';

interface Running {
  /** Once the space is loaded. */
  sync?: SpaceSync;
  stop: Stop;
}

function merge(wishes: SpaceWish[]): SpaceWish | undefined {
  return (
    wishes[0] && {
      whole: wishes.some(({ whole }) => whole),
      pins: wishes.flatMap(({ pins }) => pins),
      used: wishes.flatMap(({ used }) => used.splice(0)),
      maxKeys: Math.max(...wishes.map(({ maxKeys }) => maxKeys)),
      maxBytes: Math.max(...wishes.map(({ maxBytes }) => maxBytes)),
      ticket: 0,
    }
  );
}

/** Runs in the tab that has the socket, and syncs every space that some tab has open or that has pending writes. */
export class Engine {
  readonly connection: Connection;
  readonly #wishes = new Map<number, Wishes>();
  readonly #running = new Map<string, Running>();
  readonly #check: Job;
  #checked: Tickets = {};
  #isStopped = false;

  constructor(
    private readonly context: Context,
    private readonly shelf: Shelf,
    private readonly onReport: (report: Report) => void,
  ) {
    this.connection = new Connection(context, {
      change: (change) => this.#running.get(change.space)?.sync?.takeChange(change),
      hint: (space) => this.#running.get(space)?.sync?.catchUp(),
      fresh: () => {
        for (const { sync } of this.#running.values()) sync?.restart();
        this.#check.kick(true);
      },
      changed: this.report,
    });
    this.#check = new Job(this.connection, () => this.#checkClosed(), this.report);
    this.connection.hurry();
    for (const { name, pending } of shelf.heads.values()) if (pending > 0) this.run(name);
  }

  /** Without wishes, the tab has gone. */
  hear(tab: number, wishes?: Wishes): void {
    const before = this.#wishes.get(tab);
    if (wishes) this.#wishes.set(tab, wishes);
    else this.#wishes.delete(tab);
    for (const name of new Set([...(before?.spaces.keys() ?? []), ...(wishes?.spaces.keys() ?? [])])) {
      this.run(name);
      this.#pass(name);
    }
    if (wishes && wishes.ticket !== (before?.ticket ?? 0)) this.#check.kick(true);
    this.report();
  }

  /** Syncs the space for as long as there is something to do. */
  run(name: string, then?: (sync: SpaceSync) => void): void {
    if (this.#running.has(name) || this.#isStopped) return;
    const [loading, release] = this.shelf.take(name);
    const running: Running = { stop: release };
    this.#running.set(name, running);
    const start = ({ journal, news }: LocalSpace): void => {
      if (this.#running.get(name) !== running) return;
      const sync = new SpaceSync(journal, this.connection, this.report);
      const stopNews = news.add((each) => sync.takeNews(each));
      running.sync = sync;
      running.stop = () => {
        stopNews();
        sync.stop();
        release();
      };
      this.#pass(name);
      then?.(sync);
    };
    // Storage has failed. The next wish, or the next look at the heads, tries again.
    loading.then(start, () => this.#end(name));
  }

  stop(): void {
    this.#isStopped = true;
    this.#check.stop();
    this.connection.close();
    for (const name of this.#running.keys()) this.#end(name);
  }

  readonly report = coalesced(() => {
    if (this.#isStopped) return;
    const { state, error = this.#check.error, welcome } = this.connection;
    const spaces: Report['spaces'] = new Map();
    for (const [name, { sync }] of this.#running) {
      if (sync?.isNeeded) spaces.set(name, sync.report);
      else if (sync) this.#end(name);
    }
    this.onReport({ connection: state, error, done: this.#checked, spaces, welcome });
  });

  #end(name: string): void {
    this.#running.get(name)?.stop();
    this.#running.delete(name);
  }

  #pass(name: string): void {
    const tickets: Tickets = {};
    const wishes: SpaceWish[] = [];
    for (const [tab, { spaces }] of this.#wishes) {
      const wish = spaces.get(name);
      if (!wish) continue;
      wishes.push(wish);
      tickets[tab] = wish.ticket;
    }
    this.#running.get(name)?.sync?.want(merge(wishes), tickets);
  }

  async #checkClosed(): Promise<void> {
    const { connection, context, shelf } = this;
    const tickets = Object.fromEntries([...this.#wishes].map(([tab, { ticket }]) => [tab, ticket]));
    await checkClosedSpaces({
      connection,
      context,
      shelf,
      isOpen: (name) => [...this.#wishes.values()].some(({ spaces }) => spaces.has(name)),
      replay: (name) => {
        this.#running.get(name)?.sync?.verify();
        this.run(name, (sync) => sync.verify());
      },
    });
    this.#checked = tickets;
  }
}
