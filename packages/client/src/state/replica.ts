import { indexPage, keysOf, type PageIndex, RECORD, Tally, textOf, textsOf, utf8 } from '#protocol';
import type { Head, Item } from '../storage/format.js';

const MANY_READS = 100;

export interface Segment {
  position: number;
  index: PageIndex;
  dropped: string[];
  /** Loaded when a value in it is first read. */
  page?: Uint8Array;
}

/** Where a key's confirmed entry lies. An mtime of 0 says that the key is known to be missing. */
export interface Slot {
  segment: Segment;
  at: number;
  mtime: number;
}

export function sizeOfSegment({ index }: Segment): number {
  return index.bounds.at(-1) as number;
}

export function deadlineOf({ segment, at }: Slot): number {
  return segment.index.deadlines?.[at] ?? 0;
}

/** Of a slot whose page is loaded. */
export function bytesOf({ segment: { index, page }, at }: Slot): Uint8Array {
  return (page as Uint8Array).subarray((index.bounds[at] as number) + RECORD.value, index.bounds[at + 1]);
}

/** Gives what decodes slots for one read. Once that has taken many from a page, it decodes the page at once. */
export function textReader(): (slot: Slot) => string {
  const pages = new Map<Segment, { reads: number; texts?: string[] }>();
  return (slot) => {
    const { segment, at } = slot;
    const page = pages.get(segment) ?? { reads: 0 };
    if (page.reads++ === 0) pages.set(segment, page);
    if (page.reads === MANY_READS) page.texts = textsOf(segment.page as Uint8Array, segment.index);
    return page.texts?.[at] ?? textOf(bytesOf(slot));
  };
}

function recordSize({ bounds }: PageIndex, at: number): number {
  return (bounds[at + 1] as number) - (bounds[at] as number);
}

export function sizeOfSlot(key: string, slot: Slot | undefined): number {
  if (!slot) return 0;
  // As it is stored, or compaction could never reach its aim.
  const keyBytes = /[^\0-\x7f]/.test(key) ? utf8(key).length : key.length;
  return keyBytes + 1 + recordSize(slot.segment.index, slot.at);
}

function mtimeAt(index: PageIndex, at: number): number {
  return recordSize(index, at) > RECORD.value ? (index.mtimes[at] as number) : 0;
}

/** Keys that are looked for in the segments of a space just loaded, before it pays to index them all. */
const MOST_SEARCHES = 50;

/** The confirmed entries of a space: an index of its segments. */
export class Replica {
  /** Oldest first. */
  readonly segments = new Set<Segment>();
  readonly #slots = new Map<string, Slot>();
  /** What is received but not yet visible. No slot stands for a key that goes. */
  readonly #staged = new Map<string, Slot | undefined>();
  readonly #tally = new Tally();
  #liveBytes = 0;
  #stagedFrom: number | undefined;
  /** What was loaded and is not indexed yet, oldest first, so that the first read need not wait for that. */
  #unindexed: { segment: Segment; joined?: string; keys?: string[] }[] = [];
  readonly #searched = new Map<string, Slot | undefined>();

  /** What is visible. On demand, the least recently used comes first. */
  get slots(): Map<string, Slot> {
    this.#indexAll();
    return this.#slots;
  }

  get liveBytes(): number {
    this.#indexAll();
    return this.#liveBytes;
  }

  /** Of all that is received. */
  get tally(): Tally {
    this.#indexAll();
    return this.#tally;
  }

  /** As `slots.get`. */
  slot(key: string): Slot | undefined {
    const searched = this.#searched;
    if (this.#unindexed.length === 0 || searched.size > MOST_SEARCHES) return this.slots.get(key);
    if (!searched.has(key)) searched.set(key, this.#search(key));
    return searched.get(key);
  }

  received(key: string): Slot | undefined {
    const staged = this.#staged;
    return staged.size > 0 && staged.has(key) ? staged.get(key) : this.slots.get(key);
  }

  /** Of the visible entry, or 0 if there is none or it has expired. */
  liveMtime(key: string, now: number): number {
    const slot = this.slot(key);
    return slot && (deadlineOf(slot) || Infinity) > now ? slot.mtime : 0;
  }

  receivedKeys(): string[] {
    return [...new Set([...this.slots.keys(), ...this.#staged.keys()])].filter((key) => this.received(key));
  }

  /** What the tally would be after one more page. */
  tallyWith(index: PageIndex | undefined): Tally {
    const tally = new Tally(this.tally.count, this.tally.digest);
    if (index) {
      for (const [at, key] of keysOf(index).entries()) {
        tally.replace(this.received(key)?.mtime ?? 0, mtimeAt(index, at));
      }
    }
    return tally;
  }

  /** Gives the visible keys that may have changed; nothing if these are the items of a space just loaded. */
  fold(head: Head, items: Item[], isLoaded: boolean): string[][] {
    const touched: string[][] = [];
    if (this.#stagedFrom !== head.staged && this.#staged.size > 0) {
      for (const [key, slot] of this.#staged) this.#show(key, slot, this.#slots.get(key));
      touched.push([...this.#staged.keys()]);
      this.#staged.clear();
    }
    this.#stagedFrom = head.staged;
    for (const { position, page, index = page && indexPage(page), dropped = [] } of items) {
      if (!index) continue;
      const segment: Segment = { position, index, dropped, page };
      this.segments.add(segment);
      if (isLoaded && head.whole && !head.staged) {
        this.#unindexed.push({ segment });
        continue;
      }
      const keys = keysOf(index);
      const isStaged = position >= (head.staged ?? Infinity);
      this.#indexAll();
      this.#index(segment, keys, isStaged, !head.whole);
      if (!isStaged && !isLoaded) touched.push(dropped, keys);
    }
    for (const { compacted } of items) {
      const gone = compacted && new Set(compacted);
      if (gone)
        for (const segment of this.segments) if (gone.has(segment.position)) this.segments.delete(segment);
    }
    return touched;
  }

  /** Makes a held key the last to be evicted. */
  use(key: string): boolean {
    const slot = this.slots.get(key);
    return !!slot && this.#slots.delete(key) && !!this.#slots.set(key, slot);
  }

  #search(key: string): Slot | undefined {
    for (const loaded of this.#unindexed.toReversed()) {
      const { segment } = loaded;
      // Looking through all the keys as one string is much cheaper than splitting them.
      loaded.joined ??= textOf(segment.index.keys);
      if (loaded.joined.includes(key)) loaded.keys ??= keysOf(segment.index);
      const at = loaded.keys?.lastIndexOf(key) ?? -1;
      const mtime = at < 0 ? 0 : mtimeAt(segment.index, at);
      if (mtime) return { segment, at, mtime };
      if (at >= 0 || segment.dropped.includes(key)) break;
    }
    return undefined;
  }

  #indexAll(): void {
    if (this.#unindexed.length === 0) return;
    this.#searched.clear();
    for (const { segment, keys = keysOf(segment.index) } of this.#unindexed.splice(0)) {
      this.#index(segment, keys, false, false);
    }
  }

  #index(segment: Segment, keys: string[], isStaged: boolean, keepsMissing: boolean): void {
    for (const key of segment.dropped) this.#receive(key, undefined, isStaged);
    for (let at = 0; at < keys.length; at++) {
      const mtime = mtimeAt(segment.index, at);
      this.#receive(keys[at] as string, mtime || keepsMissing ? { segment, at, mtime } : undefined, isStaged);
    }
  }

  #receive(key: string, slot: Slot | undefined, isStaged: boolean): void {
    const old = this.received(key);
    this.#tally.replace(old?.mtime ?? 0, slot?.mtime ?? 0);
    if (isStaged) this.#staged.set(key, slot);
    else this.#show(key, slot, old);
  }

  #show(key: string, slot: Slot | undefined, old: Slot | undefined): void {
    this.#liveBytes += sizeOfSlot(key, slot) - sizeOfSlot(key, old);
    if (slot) this.#slots.set(key, slot);
    else this.#slots.delete(key);
  }
}
