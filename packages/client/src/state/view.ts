import { deepFreeze, type Entry, ignore, type ListOptions, parseStored, type Setting } from '#protocol';
import type { Journal, News } from '../storage/journal.js';
import { Overlay } from './overlay.js';
import type { Segment } from './replica.js';
import { SortedKeys } from './sorted-keys.js';

/** Keys, or a listing. */
export type Query = string[] | ListOptions;
/** One for each key that was asked for. A listing has only entries. */
export type Found = (Entry | undefined)[];

interface Shown {
  text: string;
  entry: Entry;
  mayHaveChanged: boolean;
}

/** What a reader sees: the confirmed entries, with pending operations on top and expired keys hidden. */
export class View {
  readonly overlay: Overlay;
  /** Called with the keys that may have changed, or with nothing if any may have. */
  onTouch: (keys?: string[]) => void = ignore;
  readonly #shown = new Map<string, Shown>();
  /** Forgotten at the next read, as a replay takes a pending key away before it puts it back. */
  readonly #gone = new Set<string>();
  #sorted: SortedKeys | undefined;
  #savedTime = 0;

  constructor(
    private readonly journal: Journal,
    setting: () => Omit<Setting, 'now'>,
  ) {
    this.overlay = new Overlay(journal, setting, (keys) => this.#touch(keys));
  }

  take(news: News): void {
    this.overlay.take(news);
    if (news.replaced) this.reset();
    else for (const keys of news.touched) this.#touch(keys);
  }

  reset(): void {
    this.overlay.reset();
    this.#sorted = undefined;
    this.#touch([...this.#shown.keys()]);
    this.onTouch();
  }

  /** The answer, from one moment. A value that is not JSON is missing, unless `strict`, when it throws. */
  async read(query: Query, strict = false): Promise<Found> {
    for (;;) {
      const found = this.peek(query, strict);
      if (Array.isArray(found)) return found;
      await (found ? this.journal.load(found) : this.overlay.catchUp());
    }
  }

  /** The answer if it is in memory; else the segments that it needs, or nothing if the overlay is behind. */
  peek(query: Query, strict = false): Found | Set<Segment> | undefined {
    const { overlay } = this;
    if (!overlay.isCurrent) return undefined;
    for (const key of this.#gone) if (this.#gone.delete(key) && !this.#has(key)) this.#shown.delete(key);
    const now = this.journal.clock.serverTime();
    const unloaded = new Set<Segment>();
    const found: Found = [];
    const visit = (key: string): boolean => {
      const deadline = overlay.deadline(key);
      if (deadline === undefined || (deadline && deadline <= now && this.#hide(deadline, now))) return false;
      const segment = overlay.unloaded(key);
      if (segment) return !!unloaded.add(segment);
      const entry = this.#entry(key, deadline, strict);
      return !!entry && found.push(entry) > 0;
    };
    if (Array.isArray(query)) for (const key of query) visit(key) || found.push(undefined);
    else this.#sortedKeys().list(query, visit);
    return unloaded.size > 0 ? unloaded : found;
  }

  /** Stores the time, so that the key stays hidden after a reload with the clock set back. */
  #hide(deadline: number, now: number): true {
    const { time } = this.journal.head;
    if (deadline > Math.max(this.#savedTime, time ? time.steady + time.offset : Infinity)) {
      this.#savedTime = now;
      this.journal.update(({ head }) => !!head.time).catch(ignore);
    }
    return true;
  }

  #entry(key: string, deadline: number, strict: boolean): Entry | undefined {
    const shown = this.#shown.get(key);
    if (shown && !shown.mayHaveChanged) return shown.entry;
    const text = this.overlay.text(key);
    const mtime = this.journal.replica.slot(key)?.mtime ?? 0;
    const expiresAt = deadline || undefined;
    const pending = this.overlay.steps.has(key);
    let entry = shown?.text === text ? shown.entry : undefined;
    if (!entry || entry.mtime !== mtime || entry.expiresAt !== expiresAt || entry.pending !== pending) {
      try {
        const value = entry ? entry.value : deepFreeze(parseStored(key, text));
        entry = Object.freeze({ key, value, mtime, expiresAt, pending });
      } catch (error) {
        if (strict) throw error;
        return undefined;
      }
    }
    this.#shown.set(key, { text, entry, mayHaveChanged: false });
    return entry;
  }

  readonly #has = (key: string): boolean => this.overlay.deadline(key) !== undefined;

  #sortedKeys(): SortedKeys {
    const { slots } = this.journal.replica;
    this.#sorted ??= new SortedKeys(
      [...slots.keys(), ...[...this.overlay.steps.keys()].filter((key) => !slots.has(key))],
      this.#has,
    );
    return this.#sorted;
  }

  #touch(keys: string[]): void {
    if (keys.length === 0) return;
    if (!this.#sorted?.touch(keys)) this.#sorted = undefined;
    for (const key of this.#shown.size > 0 ? keys : []) {
      const shown = this.#shown.get(key);
      if (!shown) continue;
      shown.mayHaveChanged = true;
      if (!this.#has(key)) this.#gone.add(key);
    }
    this.onTouch(keys);
  }
}
