// How what the server sends goes into storage.
import {
  type Change,
  encodePage,
  IfnewerError,
  indexPage,
  type Moment,
  type PageIndex,
  type PageReply,
  textOf,
} from '#protocol';
import { bytesOf, deadlineOf } from '../state/replica.js';
import type { Draft } from '../storage/draft.js';
import type { LostEntry } from '../storage/format.js';
import { dropHistory } from '../storage/history.js';
import type { Journal } from '../storage/journal.js';

export interface Page {
  bytes: Uint8Array;
  index: PageIndex;
}

export function toPage(bytes: Uint8Array): Page {
  return { bytes, index: indexPage(bytes) };
}

export async function unpack({ page, deflated }: PageReply): Promise<Page | undefined> {
  if (!page) return undefined;
  // A browser gives an ArrayBuffer.
  const bytes = new Uint8Array(page);
  if (!deflated) return toPage(bytes);
  const inflated = new Response(bytes).body?.pipeThrough(new DecompressionStream('deflate'));
  return toPage(new Uint8Array(await new Response(inflated).arrayBuffer()));
}

export function addPage(draft: Draft, page: Page | undefined): void {
  if (page?.index.mtimes.length) draft.addSegment(page.bytes, page.index);
}

export function addDropped(draft: Draft, keys: string[]): void {
  const { bytes, index } = toPage(encodePage([]));
  if (keys.length > 0) draft.addSegment(bytes, index, keys);
}

/** Call before adding segments that must stay hidden for now. */
export function stage({ head }: Draft): void {
  head.staged ??= head.position + 1;
}

/** Makes all that is received visible, as the space was at this moment. */
export function reveal({ head }: Draft, { epoch, clock, included }: Moment): void {
  Object.assign(head, { epoch, clock, included, staged: undefined, denied: undefined, syncedAt: Date.now() });
}

/** Stores one step of a download, unless another tab's download has come between. */
export class Intake {
  #turn: number;

  constructor(readonly journal: Journal) {
    this.#turn = journal.head.turn;
  }

  get isInterrupted(): boolean {
    return this.#turn !== this.journal.head.turn;
  }

  /** Nothing more is stored. */
  end(): void {
    this.#turn = Number.NaN;
  }

  async store(write: (draft: Draft) => void): Promise<void> {
    let turn = 0;
    const isStored = await this.journal.update((draft) => {
      if (draft.head.turn !== this.#turn) return false;
      write(draft);
      turn = draft.head.turn = ++draft.head.position;
    });
    if (!isStored) throw new IfnewerError('busy', 'Another tab is syncing.');
    this.#turn &&= turn;
  }
}

/** Stores a live change if it continues the copy. Gives whether the copy then has it. */
export async function storeChange(journal: Journal, change: Change, tag: string): Promise<boolean> {
  const { epoch, previous, clock, included } = change;
  const binary = atob(change.page);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const page = toPage(bytes);
  await journal.update((draft) => {
    const { head } = draft;
    const isComplete = head.whole && !head.staged && !head.denied && head.cursor === head.clock;
    if (!isComplete || head.clock !== previous || (head.epoch || epoch) !== epoch) return false;
    addPage(draft, page);
    reveal(draft, { epoch, clock, now: 0, included: { ...head.included, ...included[tag] } });
    head.cursor = clock;
    head.turn = ++head.position;
  });
  return journal.head.epoch === epoch && journal.head.clock >= clock;
}

/** After a wipe: gives what stores these keys' entries as a refusal, which `retry` restores. */
export async function prepareLoss(journal: Journal, keys: string[]): Promise<(draft: Draft) => void> {
  const slotsOf = () =>
    keys.flatMap((key) => {
      const slot = journal.replica.received(key);
      return slot?.mtime ? [{ key, slot }] : [];
    });
  let held = slotsOf();
  for (; held.some(({ slot }) => !slot.segment.page); held = slotsOf()) {
    await journal.load(new Set(held.map(({ slot }) => slot.segment)));
  }
  const now = journal.clock.serverTime();
  const lost = held
    .map(({ key, slot }): LostEntry => [key, textOf(bytesOf(slot)), deadlineOf(slot)])
    .filter(([, , deadline]) => !deadline || deadline > now);
  const message = 'Redis no longer has the space that these entries were in. retry() writes them again.';
  return (draft) => {
    if (lost.length > 0)
      draft.add({ rejection: { id: `lost.${draft.head.position}`, code: 'lost', message, lost } });
  };
}

/** For a user who may no longer read the space. Pending operations stay, until the server refuses them. */
export async function eraseCopy(journal: Journal): Promise<void> {
  await journal.updateAlone((draft) => {
    const { head } = draft;
    if (head.denied && journal.replica.segments.size === 0) return false;
    for (const { position } of journal.replica.segments) draft.remove(position, true);
    for (const { position, lost } of journal.outbox.rejections.values()) if (lost) draft.remove(position);
    dropHistory(draft);
    draft.invalidate();
    Object.assign(head, {
      denied: true,
      cursor: 0,
      staged: undefined,
      syncedAt: undefined,
      turn: head.position,
    });
  });
}
