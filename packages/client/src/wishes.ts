// What the tabs tell the one that has the socket, and what it tells them. Each message is the whole state,
// so that a lost one, or a change of leader, needs no recovery.
import type { Failure, Welcome } from '#protocol';
import type { Connection, Progress } from './types.js';

export interface SpaceWish {
  whole: boolean;
  /** On demand: keys that are watched or being read. */
  pins: string[];
  /** Held keys that were read since the last wish. */
  used: string[];
  maxKeys: number;
  maxBytes: number;
  /** A new number asks for a round trip. */
  ticket: number;
}

export interface Wishes {
  /** The open spaces. */
  spaces: Map<string, SpaceWish>;
  /** A new number asks for a check that Redis has the writes to closed spaces. */
  ticket: number;
}

/** By tab, the last ticket whose round trip has ended, in success or in a lasting error. */
export type Tickets = Record<number, number>;

export interface SpaceReport {
  done: Tickets;
  progress?: Progress;
  error?: Failure;
}

export interface Report extends SpaceReport {
  connection: Connection;
  spaces: Map<string, SpaceReport>;
  welcome?: Welcome;
}

/** Whether waiting will not help. */
export function isLasting(error: Failure | undefined): boolean {
  return ['forbidden', 'corrupt', 'too-large', 'storage', 'version', 'invalid'].includes(
    error?.code as string,
  );
}
