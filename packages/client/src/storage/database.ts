import { IfnewerError } from '#protocol';
import { randomId } from '../random.js';
import type { Meta } from './format.js';

export type Id = number | string;

/** One transaction. Its reads need not see its own writes. */
export interface Tables {
  get<Value>(table: string, id: Id): Promise<Value | undefined>;
  /** In the order of their ids. */
  range<Value>(table: string, after?: number, count?: number): Promise<Value[]>;
  put(table: string, id: Id, value: unknown): void;
  /** Without an id, the whole table. */
  delete(table: string, id?: Id): void;
}

export interface Database {
  /**
   * Runs one transaction, which is isolated from every other tab's and stores all or nothing. `work` may await
   * only the tables, and may be run twice. `noticesErasure` saves a read, for work that fails by itself once
   * the storage has been erased.
   */
  run<Result>(
    mode: IDBTransactionMode,
    work: (tables: Tables) => Promise<Result>,
    noticesErasure?: boolean,
  ): Promise<Result>;
  /** Removes everything, unless `check` throws. */
  erase(check: (tables: Tables) => Promise<void>): Promise<void>;
  close(): void;
}

export function erasedError(): IfnewerError {
  return new IfnewerError('closed', 'The storage has been erased.');
}

export function newMeta(): Meta {
  return { device: [randomId(), randomId(), randomId()].map((id) => id.toString(36)).join('') };
}
