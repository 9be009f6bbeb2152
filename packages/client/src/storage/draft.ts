import type { PageIndex } from '#protocol';
import type { Tables } from './database.js';
import { type Head, type Item, logOf, type Operation, pagesOf } from './format.js';

/** A page up to this size lies in its log item, which saves a record. */
const INLINE_BYTES = 16_384;
const RECENT_WRITERS = 8;

/** What one transaction adds to a space. */
export class Draft {
  readonly head: Head;
  readonly items: Item[] = [];

  constructor(
    head: Head,
    readonly tables: Tables,
    /** Whether every operation of the device is in the visible copy. */
    private isSettled: boolean,
  ) {
    this.head = { ...head };
  }

  add(item: Omit<Item, 'position'>): number {
    const position = ++this.head.position;
    this.items.push({ ...item, position });
    return position;
  }

  addSegment(page: Uint8Array, index: PageIndex, dropped?: string[]): void {
    const position = this.add({ page, index, dropped });
    if (page.length > INLINE_BYTES) this.tables.put(pagesOf(this.head.name), position, page);
  }

  addOperation(op: Operation): void {
    const { head } = this;
    const last = this.items.at(-1);
    if (last?.ops && !last.requeued) last.ops.push(op);
    else this.add({ ops: [op] });
    head.pending++;
    // An edit that has seen all earlier ones cannot conflict with them.
    if (this.isSettled) head.writers = head.writers.slice(-RECENT_WRITERS);
    this.isSettled = false;
    if (!head.writers.includes(op.writer)) head.writers = [...head.writers, op.writer];
  }

  /** Only for an item that every item after it can do without. */
  remove(position: number, hasPage?: boolean): void {
    const { head, tables } = this;
    tables.delete(logOf(head.name), position);
    if (hasPage) tables.delete(pagesOf(head.name), position);
    head.floor = Math.max(head.floor, position);
  }

  /** Makes every tab, this one too, load the space anew. */
  invalidate(): void {
    this.head.floor = ++this.head.position;
  }

  putItems(): void {
    for (const item of this.items) {
      const { position, page, index, dropped } = item;
      const segment = page && (page.length > INLINE_BYTES ? { index } : { page });
      this.tables.put(logOf(this.head.name), position, segment ? { position, dropped, ...segment } : item);
    }
  }
}
