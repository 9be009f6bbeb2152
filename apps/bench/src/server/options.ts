export const SERVER_GROUPS = ['writes', 'fan-out', 'scripts', 'growth'] as const;

export interface ServerOptions {
  rows: (typeof SERVER_GROUPS)[number][];
  writes: number;
  sockets: number;
  sizes: number[];
  repetitions: number;
  /** Seconds after which one measurement is given up. */
  timeout: number;
}

/** Seconds after which a row is not repeated. */
export const BUDGET = 25;
