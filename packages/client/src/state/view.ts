import { deepFreeze, type Entry, ignore, type ListOptions, parseStored, type Setting } from '#protocol';
import type { Journal, News } from '../storage/journal.js';
import { Overlay } from './overlay.js';
import { type Segment, type Slot, textReader } from './replica.js';
import { SortedKeys } from './sorted-keys.js';

/** Keys, or a listing. */
export type Query = string[] | ListOptions;
/** One for each key that was asked for. A listing has only entries. */
export type Found = (Entry | undefined)[];

/** Texts are not kept, as they would double the memory. Another language may have spaced its JSON otherwise. */
function isSameValue(shown: Entry, text: string, mtime: number): boolean {
  const shownText = JSON.stringify(shown.value);
  return (
    shownText === text ||
    (shown.mtime === mtime && shownText === JSON.stringify(parseStored(shown.key, text)))
  );
}

/** What a reader sees: the confirmed entries, with pending operations on top and expired keys hidden. */
export class View {
  readonly overlay: Overlay;
  /** Called with the keys that may have changed, or with nothing if any may have. */
  onTouch: (keys?: string[]) => void = ignore;
  readonly #shown = new Map<string, Entry>();
  /** Shown keys that may have changed. */
  readonly #stale = new Set<string>();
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
    // A listing of everything need not go through the keys to learn which pages it lacks.
    if (!Array.isArray(query) && !query.prefix && !query.after && query.limit === undefined) {
      const unloaded = [...this.journal.replica.segments].filter(({ page }) => !page);
      if (unloaded.length > 0) await this.journal.load(unloaded);
    }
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
    for (const key of this.#gone) {
      if (this.#gone.delete(key) && !this.#has(key) && this.#shown.delete(key)) this.#stale.delete(key);
    }
    const readText = textReader();
    const now = this.journal.clock.serverTime();
    const unloaded = new Set<Segment>();
    const found: Found = [];
    const visit = (key: string): boolean => {
      const slot = this.journal.replica.slot(key);
      const deadline = overlay.deadline(key, slot);
      if (deadline === undefined || (deadline && deadline <= now && this.#hide(deadline, now))) return false;
      const segment = overlay.unloaded(key, slot);
      if (segment) return !!unloaded.add(segment);
      try {
        found.push(this.#entry(key, slot, deadline, readText));
        return true;
      } catch (error) {
        if (strict) throw error;
        return false;
      }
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

  #entry(key: string, slot: Slot | undefined, deadline: number, readText: (slot: Slot) => string): Entry {
    const shown = this.#shown.get(key);
    if (shown && !this.#stale.has(key)) return shown;
    const step = this.overlay.steps.get(key);
    const text = step?.cell?.text ?? readText(slot as Slot);
    const mtime = slot?.mtime ?? 0;
    const expiresAt = deadline || undefined;
    const pending = !!step;
    let entry = shown && isSameValue(shown, text, mtime) ? shown : undefined;
    if (!entry || entry.mtime !== mtime || entry.expiresAt !== expiresAt || entry.pending !== pending) {
      const value = entry ? entry.value : deepFreeze(parseStored(key, text));
      entry = Object.freeze({ key, value, mtime, expiresAt, pending });
      this.#shown.set(key, entry);
    }
    if (shown) this.#stale.delete(key);
    return entry;
  }

  readonly #has = (key: string): boolean => this.overlay.deadline(key) !== undefined;

  #sortedKeys(): SortedKeys {
    const { slots } = this.journal.replica;
    this.#sorted ??= new SortedKeys(
      [...slots.keys()].concat([...this.overlay.steps.keys()].filter((key) => !slots.has(key))),
      this.#has,
    );
    return this.#sorted;
  }

  #touch(keys: string[]): void {
    if (keys.length === 0) return;
    if (!this.#sorted?.touch(keys)) this.#sorted = undefined;
    for (const key of this.#shown.size > 0 ? keys : []) {
      if (!this.#shown.has(key)) continue;
      this.#stale.add(key);
      if (!this.#has(key)) this.#gone.add(key);
    }
    this.onTouch(keys);
  }
}
