import { type Cell, checkKey, parseStored, type Step } from '#protocol';
import type { SpaceState } from '../store/layout.js';
import type { Ledger, Snapshot, StoredRecord } from '../store/ledger.js';
import { encodeRows, type Plan, type Row } from '../store/plan.js';
import { type Editor, foreignMtime, isLive } from './conflicts.js';

/** Stands for reads that disagree, so that the commit finds a change even if Redis has gone back to one of them. */
const NEVER = -1;

/** A space as one push sees it: what it has read, with its own writes on top. */
export class Draft {
  readonly state: SpaceState;
  /** How many mtimes the writes have taken. */
  span = 0;
  bytes = 0;
  /** The size of the records that Redis has read for it. */
  readBytes = 0;
  /** The clock at every read, if it is the same. */
  #clock: number;
  readonly #rows = new Map<string, Row>();
  readonly #read: (keys: string[], valued: boolean) => Promise<Snapshot['records']>;

  constructor(ledger: Ledger, space: string, keys: string[], { state, records }: Snapshot) {
    this.state = state;
    this.#clock = state.clock;
    this.#keep(keys, records);
    this.#read = async (wanted, valued) => {
      const reading = valued ? { valued: wanted, bare: [] } : { valued: [], bare: wanted };
      const later = await ledger.read(space, reading);
      if (later.state.epoch !== state.epoch || later.state.clock !== state.clock) this.#clock = NEVER;
      return later.records;
    };
  }

  /** Of a key that is loaded. */
  record(key: string): StoredRecord {
    return (this.#rows.get(key) as Row).record;
  }

  /** Of a key that is loaded. The text is empty unless its value is loaded too. */
  cell(key: string): Cell | undefined {
    const record = this.record(key);
    return isLive(record, this.state) ? { text: record.text ?? '', deadline: record.deadline } : undefined;
  }

  lacks(key: string, valued: boolean): boolean {
    const record = this.#rows.get(key)?.record;
    return !record || (valued && record.size > 0 && record.text === undefined);
  }

  async load(keys: string[], valued: boolean): Promise<void> {
    // One script reads only so many bytes.
    for (let lacking = keys; ; ) {
      lacking = lacking.filter((key) => this.lacks(key, valued));
      if (lacking.length === 0) return;
      this.#keep(lacking, await this.#read(lacking, valued));
    }
  }

  readonly loadCell = async (key: string): Promise<Cell | undefined> => {
    await this.load([key], true);
    return this.cell(key);
  };

  readonly get = async (key: string): Promise<unknown> => {
    const cell = await this.loadCell(checkKey(key));
    return cell && parseStored(key, cell.text);
  };

  write({ key, cell }: Step, editor: Editor): void {
    const row = this.#rows.get(key) as Row;
    const old = row.record;
    if (!cell && !isLive(old, this.state)) return;
    row.offset = this.span++;
    row.record = {
      // Not known yet, but newer than any that a writer has seen.
      mtime: Number.MAX_SAFE_INTEGER,
      deadline: cell?.deadline ?? 0,
      editTime: Math.max(old.editTime, editor.editTime),
      author: editor.writer,
      foreign: editor.writer && foreignMtime(old, editor),
      ownTime: editor.editTime >= old.editTime || (old.ownTime && editor.own.has(old.author)),
      size: cell?.text.length ?? 0,
      text: cell?.text,
    };
    this.bytes += row.record.size;
  }

  toPlan(device: Pick<Plan['push'], 'tag' | 'base' | 'device' | 'included'>, holdsTurn: boolean): Plan {
    const rows = [...this.#rows.values()];
    const written = rows.filter(({ offset }) => offset !== undefined);
    const { epoch } = this.state;
    return {
      push: { ...device, span: Math.max(this.span, 1), epoch, clock: this.#clock, writes: written.length },
      keys: rows.length,
      rows: encodeRows(written.concat(rows.filter(({ offset }) => offset === undefined))),
      values: written.map(({ record }) => record.text ?? ''),
      holdsTurn,
    };
  }

  #keep(keys: string[], records: Snapshot['records']): void {
    for (const [index, key] of keys.entries()) {
      const record = records[index];
      if (!record) continue;
      this.readBytes += record.size;
      const row = this.#rows.get(key);
      if (!row) {
        this.#rows.set(key, { key, read: record, record });
      } else if (this.lacks(key, true)) {
        if (record.mtime !== row.read.mtime) row.read = { ...record, mtime: NEVER };
        row.record = record;
      }
    }
  }
}
