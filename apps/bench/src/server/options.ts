import type { CommonOptions } from '../shared/steps.js';

export const SERVER_GROUPS = ['writes', 'fan-out', 'scripts', 'growth'] as const;

export interface ServerOptions extends CommonOptions {
  rows: (typeof SERVER_GROUPS)[number][];
  writes: number;
  sockets: number;
  sizes: number[];
  rounds: number;
}

/** Seconds after which a row is not repeated. */
export const BUDGET = 20;
