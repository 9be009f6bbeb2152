// What is stored on a device. docs/storage.md describes it.
import type { Answer, Failure, Intent, Mark, PageIndex, Sequences, WriteLimits } from '#protocol';

/** The version of the IndexedDB database. */
export const FORMAT = 1;

export const META = 'meta';
export const HEADS = 'heads';
export const logOf = (space: string): string => `log:${space}`;
export const pagesOf = (space: string): string => `pages:${space}`;
export const historyOf = (space: string): string => `history:${space}`;

export interface Meta {
  device: string;
  /** Whom the server last named, and its limits. */
  user?: string;
  limits?: WriteLimits;
}

export interface StoredTime {
  /** Steady time minus the device's time: all that its clock was ever set back. */
  skew: number;
  steady: number;
  /** Server time minus steady time, the steady time when that was measured, and the server's time then. */
  offset: number;
  measured: number;
  known: number;
}

/** A space's summary, written by every transaction on it. */
export interface Head {
  name: string;
  /** The position at which the log began. It is random, so it tells one life of the space from another. */
  origin: number;
  position: number;
  /** Items up to here may be gone: a tab that is further behind must load the space anew. */
  floor: number;
  /** Operations without an answer. */
  pending: number;
  /** The writers whose edits a new one does not conflict with. */
  writers: number[];
  /** The position of the last download. Another one is stored only if it continues this one. */
  turn: number;
  /** Whether the copy is of the whole space, up to `cursor`. */
  whole?: boolean;
  cursor: number;
  /** Segments from this position on are received but not visible. */
  staged?: number;
  /** The moment that is visible. */
  epoch: number;
  clock: number;
  included: Sequences;
  syncedAt?: number;
  denied?: boolean;
  /** The last accepted operation, the last one dropped from the history, and the device's tag for both. */
  accepted?: Mark;
  trimmed?: Mark;
  tag?: string;
  /** The operations that were offered as lost after site data was cleared. */
  recovered?: Sequences;
  historyBytes: number;
  /** The mtime of the history's first operation. */
  historyStart?: number;
  time?: StoredTime;
}

export interface Operation extends Intent {
  writer: number;
  seq: number;
  /** The steady time of the edit, and the last server time known then. */
  at: number;
  floor: number;
  /** The mtime with which it was first accepted, once it must be sent again. */
  ceiling?: number;
}

/** An entry that Redis lost. */
export type LostEntry = [key: string, text: string, deadline: number];

export interface StoredRejection extends Failure {
  id: string;
  intent?: Intent;
  lost?: LostEntry[];
}

/** One record of a space's log. It has the fields of one of these lines. */
export interface Item {
  position: number;
  /** A segment: a small page, or the index of one in the pages table; and keys that are no longer held. */
  page?: Uint8Array;
  index?: PageIndex;
  dropped?: string[];
  /** The positions of the segments that the one before this item has replaced. */
  compacted?: number[];
  /** New operations, or accepted ones that go back to the front of the outbox. */
  ops?: Operation[];
  requeued?: boolean;
  answers?: [id: string, answer: Answer][];
  rejection?: StoredRejection;
  dismissed?: string;
}

export interface HistoryRecord {
  position: number;
  accepted: [op: Operation, answer: Answer][];
}

export function idOf({ writer, seq }: Pick<Operation, 'writer' | 'seq'>): string {
  return `${writer}.${seq}`;
}

/** Whether the visible moment has decided the operation. */
export function isIncluded({ included }: Head, { writer, seq }: Operation): boolean {
  return (included[writer] ?? 0) >= seq;
}

/** 0 for a refusal. */
export function mtimeOf(answer: Answer): number {
  return typeof answer === 'number' ? answer : Array.isArray(answer) ? answer[0] : 0;
}
