import { ignore } from '#protocol';
import type { Context } from './context.js';
import { LocalSpace } from './local-space.js';
import { HEADS, type Head } from './storage/format.js';
import { newHead } from './storage/journal.js';
import type { Stop } from './types.js';

interface Loaded {
  space: LocalSpace;
  loading: Promise<LocalSpace>;
  users: number;
}

export interface ShelfEvents {
  /** A head has changed; `own` if this tab wrote it. */
  head(head: Head, own: boolean): void;
  /** Something that the leader must know has changed. */
  wishes(): void;
}

/** The stored spaces: every one's head, and in memory those that are in use. */
export class Shelf {
  readonly heads = new Map<string, Head>();
  readonly #loaded = new Map<string, Loaded>();

  constructor(
    private readonly context: Context,
    private readonly events: ShelfEvents,
  ) {}

  get spaces(): LocalSpace[] {
    return [...this.#loaded.values()].map(({ space }) => space);
  }

  find(name: string): LocalSpace | undefined {
    return this.#loaded.get(name)?.space;
  }

  /** Keeps the space in memory until it is released. */
  take(name: string): [loading: Promise<LocalSpace>, release: Stop] {
    const loaded = this.#loaded.get(name) ?? this.#load(name);
    let isTaken = true;
    loaded.users++;
    const release = (): void => {
      if (!isTaken) return;
      isTaken = false;
      if (--loaded.users > 0) return;
      this.#loaded.delete(name);
      loaded.space.unload();
    };
    loaded.loading.catch(release);
    return [loaded.loading, release];
  }

  /** Takes in a head that another tab stored. */
  notice(head: Head): void {
    const journal = this.find(head.name)?.journal;
    if (!journal) this.#keep(head, false);
    else if (journal.head.position !== head.position) journal.refresh().catch(ignore);
  }

  /** Reads every head, in case a tab died between storing and telling. */
  async scan(): Promise<void> {
    const heads = await this.context.database.run('readonly', (tables) => tables.range<Head>(HEADS));
    const gone = new Map(this.heads);
    for (const head of heads) {
      if (head.time) this.context.clock.restore(head.time);
      if (gone.get(head.name)?.position !== head.position) this.notice(head);
      gone.delete(head.name);
    }
    for (const name of gone.keys()) this.notice(newHead(name));
  }

  #keep(head: Head, own: boolean): void {
    if (head.position > head.origin) this.heads.set(head.name, head);
    else this.heads.delete(head.name);
    this.events.head(head, own);
  }

  #load(name: string): Loaded {
    const space = new LocalSpace(name, this.context, () => this.take(name)[1], this.events.wishes);
    space.news.add(({ own }) => this.#keep(space.journal.head, own));
    const loaded = { space, loading: space.journal.refresh().then(() => space), users: 0 };
    this.#loaded.set(name, loaded);
    return loaded;
  }
}
