// Keeps a space's storage in proportion to its live data.
import { encodePage, ignore, indexPage, keysOf, type PageEntry } from '#protocol';
import { bytesOf, deadlineOf, type Replica, type Segment, sizeOfSegment } from '../state/replica.js';
import type { Draft } from './draft.js';
import { needsTrimming, type ReplayWindow, trimHistory } from './history.js';
import type { Journal } from './journal.js';

/** Other tabs have this long to read an item before it may go. */
const DELAY = 1000;
const SEGMENT_BYTES = 512 * 1024;
const SMALL_BYTES = SEGMENT_BYTES / 8;
const MOST_SMALL = 32;
/** Of the operations' items, and of segments. */
const REMOVED_AT_ONCE = 1000;

/** The oldest segments if there is much garbage, else the small ones if there are many. */
function chooseSegments({ segments, liveBytes }: Replica, safe: number): Segment[] {
  let stored = 0;
  for (const segment of segments) stored += sizeOfSegment(segment) + segment.dropped.length * 32;
  let chosen = [...segments].filter(({ position }) => position <= safe);
  if (stored <= 1.5 * liveBytes + SMALL_BYTES / 4) {
    chosen = chosen.filter((segment) => sizeOfSegment(segment) < SMALL_BYTES);
    if (chosen.length <= MOST_SMALL) return [];
  }
  let bytes = 0;
  return chosen.slice(0, REMOVED_AT_ONCE).filter((segment) => {
    const fits = bytes < SEGMENT_BYTES;
    bytes += sizeOfSegment(segment);
    return fits;
  });
}

/** Writes what is still live in the segments as a new one. */
async function compact(journal: Journal, draft: Draft, chosen: Segment[]): Promise<void> {
  const { slots, segments } = journal.replica;
  const live: [string, Segment][] = [];
  const gone = new Set<string>();
  const oldest = segments.values();
  let olderRemain = false;
  for (const segment of chosen) {
    olderRemain ||= oldest.next().value !== segment;
    for (const key of [...segment.dropped, ...keysOf(segment.index)]) {
      const slot = slots.get(key);
      if (slot?.segment === segment) live.push([key, segment]);
      // An older segment may still have the key.
      else if (!slot && olderRemain) gone.add(key);
    }
  }
  await journal.readPages(draft.tables, [...new Set(live.map(([, segment]) => segment))]);
  const entries = [...new Map(live).keys()].map((key): PageEntry => {
    const slot = slots.get(key) as NonNullable<ReturnType<typeof slots.get>>;
    return { key, mtime: slot.mtime, deadline: deadlineOf(slot), value: bytesOf(slot) };
  });
  const page = encodePage(entries);
  if (entries.length + gone.size > 0) draft.addSegment(page, indexPage(page), [...gone]);
  draft.add({ compacted: chosen.map(({ position }) => position) });
  for (const { position } of chosen) draft.remove(position, true);
}

/** The items about operations that have ended. Only from the front, so no operation outlasts its answer. */
function spentItems({ outbox }: Journal, safe: number): number[] {
  let end = safe + 1;
  for (const { position } of outbox.ops.values()) end = Math.min(end, position);
  const kept = new Set([...outbox.rejections.values()].map(({ position }) => position));
  const spent: number[] = [];
  for (const position of outbox.positions) {
    if (position >= end || spent.length >= REMOVED_AT_ONCE) break;
    if (!kept.has(position)) spent.push(position);
  }
  return spent;
}

export class Housekeeper {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stopped = false;

  constructor(
    private readonly journal: Journal,
    private readonly window: ReplayWindow,
    /** Keeps the space in memory, so that one that is open only briefly is tidied too. */
    private readonly retain: () => () => void,
  ) {}

  schedule(): void {
    if (this.#timer || this.#stopped) return;
    const safe = this.journal.head.position;
    const release = this.retain();
    this.#timer = setTimeout(async () => {
      // What fails, as on a full disk, is tried again after the next write.
      await this.#tidy(safe).catch(ignore);
      this.#timer = undefined;
      if (this.journal.head.position !== safe) this.schedule();
      release();
    }, DELAY);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  async #tidy(safe: number): Promise<void> {
    const { journal, window } = this;
    const survey = (): [spent: number[], chosen: Segment[], trim: boolean, any: boolean] => {
      const spent = spentItems(journal, safe);
      const chosen = journal.head.staged ? [] : chooseSegments(journal.replica, safe);
      const trim = needsTrimming(journal.head, window, journal.clock.serverTime());
      return [spent, chosen, trim, trim || spent.length + chosen.length + journal.outbox.outdated.length > 0];
    };
    while (!this.#stopped && survey()[3]) {
      let removed: number[] = [];
      await journal.updateAlone(async (draft) => {
        const [spent, chosen, trim, any] = survey();
        removed = spent;
        for (const position of spent) draft.remove(position);
        for (const { id, code, message, lost } of journal.outbox.outdated) {
          draft.add({ rejection: { id, code, message, lost: [...(lost?.values() ?? [])] } });
        }
        if (trim) await trimHistory(draft, window, journal.clock.serverTime());
        if (chosen.length > 0) await compact(journal, draft, chosen);
        return any;
      });
      for (const position of removed) journal.outbox.positions.delete(position);
    }
  }
}
