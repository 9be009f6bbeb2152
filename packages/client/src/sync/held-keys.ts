// Keeps the held keys of an on-demand space current, and their number bounded.
import { ASK_LIMIT, encodePage, type FetchReply, keysOf, type PageEntry } from '#protocol';
import { sizeOfSlot } from '../state/replica.js';
import { lacks } from '../storage/history.js';
import type { Journal } from '../storage/journal.js';
import type { SpaceWish } from '../wishes.js';
import { addDropped, addPage, Intake, type Page, prepareLoss, reveal, toPage, unpack } from './intake.js';
import type { Errand } from './pull.js';
import { lastAccepted, sizeBudget } from './upload.js';

const NO_VALUE = new Uint8Array(0);

/** Removes from the list as many keys as half a message takes. */
function takeSome(keys: string[], budget: number): string[] {
  const some: string[] = [];
  for (let size = 0; keys.length > 0 && some.length < ASK_LIMIT && size < budget / 2; ) {
    const key = keys.pop() as string;
    size += key.length + 8;
    some.push(key);
  }
  return some;
}

function pinnedKeys({ outbox }: Journal, { pins }: SpaceWish): Set<string> {
  const pinned = new Set(pins);
  for (const { op } of outbox.ops.values()) for (const { key } of op.edits) pinned.add(key);
  return pinned;
}

/** One subscription. The gateway remembers what it has sent, so any failure calls for a new one. */
export class HeldKeys {
  readonly intake: Intake;
  /** The keys that the gateway keeps live. */
  readonly #known = new Set<string>();
  #released: string[] = [];
  #isNew = true;

  constructor(private readonly journal: Journal) {
    this.intake = new Intake(journal);
  }

  covers({ pins }: SpaceWish): boolean {
    return pins.every((key) => this.#known.has(key));
  }

  async fetch({ connection, welcome, replay, onProgress }: Errand, wish: SpaceWish): Promise<void> {
    const { journal } = this;
    const wanted = pinnedKeys(journal, wish);
    if (this.#isNew) for (const key of journal.replica.receivedKeys()) wanted.add(key);
    const added = [...wanted].filter((key) => !this.#known.has(key));
    const released = this.#released.splice(0).filter((key) => !wanted.has(key));
    // Stored as missing, unless a page says otherwise.
    const unheld = added.filter((key) => !journal.replica.received(key));
    const pages = [
      toPage(encodePage(unheld.map((key): PageEntry => ({ key, mtime: 0, deadline: 0, value: NO_VALUE })))),
    ];
    let accepted = lastAccepted(journal.head, welcome);
    let end: FetchReply['end'];
    let bytes = 0;
    while (!end || added.length + released.length > 0) {
      const keys = takeSome(added, sizeBudget(welcome));
      const release = takeSome(released, sizeBudget(welcome));
      const reply = await connection.request('fetch', {
        space: journal.name,
        keys: keys.map((key) => [key, journal.replica.received(key)?.mtime ?? 0]),
        release: release.length > 0 ? release : undefined,
        reset: this.#isNew || undefined,
        deflate: connection.isFar || undefined,
      });
      this.#isNew = false;
      for (const key of keys) this.#known.add(key);
      const page = await unpack(reply);
      if (page) pages.push(page);
      bytes += reply.page?.byteLength ?? 0;
      end = reply.end;
      if (end && accepted && lacks(end.included, accepted)) {
        accepted = end = undefined;
        await replay();
      }
    }
    await this.#store(pages, end);
    const received = pages.slice(1).reduce((count, { index }) => count + index.mtimes.length, 0);
    onProgress({ done: true, received, total: received, keys: journal.replica.tally.count, bytes });
  }

  /** The least recently used go first. */
  async evict(wish: SpaceWish): Promise<void> {
    const { slots, liveBytes } = this.journal.replica;
    let count = slots.size;
    let bytes = liveBytes;
    const fits = (): boolean => count <= wish.maxKeys && bytes <= wish.maxBytes;
    if (fits() || this.journal.head.staged) return;
    const pinned = pinnedKeys(this.journal, wish);
    const evicted: string[] = [];
    for (const [key, slot] of slots) {
      if (fits()) break;
      if (pinned.has(key)) continue;
      evicted.push(key);
      count--;
      bytes -= sizeOfSlot(key, slot);
    }
    if (evicted.length === 0) return;
    await this.intake.store((draft) => {
      draft.head.whole = false;
      addDropped(draft, evicted);
    });
    this.#released = this.#released.concat(evicted.filter((key) => this.#known.delete(key)));
  }

  /** In one transaction, so that the held keys move together. */
  async #store(pages: Page[], end: NonNullable<FetchReply['end']>): Promise<void> {
    const { journal } = this;
    const isWiped = (journal.head.epoch || end.epoch) !== end.epoch;
    // The keys among these that are live again leave the record as it is stored.
    const addLoss = await prepareLoss(journal, isWiped ? pages.flatMap(({ index }) => keysOf(index)) : []);
    await this.intake.store((draft) => {
      draft.head.whole = false;
      for (const page of pages) addPage(draft, page);
      addLoss(draft);
      reveal(draft, end);
    });
  }
}
