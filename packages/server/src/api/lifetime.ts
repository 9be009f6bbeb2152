import { closedError } from '../redis/connection.js';
import type { Stop } from './types.js';

/** The calls and watches that a server must see to before it lets go of Redis. */
export class Lifetime {
  readonly #calls = new Set<Promise<unknown>>();
  readonly #stops = new Set<Stop>();
  #ended = false;

  checkOpen(): void {
    if (this.#ended) throw closedError();
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    this.checkOpen();
    const call = work();
    this.#calls.add(call);
    try {
      return await call;
    } finally {
      this.#calls.delete(call);
    }
  }

  /** Calls `stop` at the end, or when the returned function is called. */
  keep(stop: Stop): Stop {
    this.#stops.add(stop);
    return () => {
      if (this.#stops.delete(stop)) stop();
    };
  }

  async end(): Promise<void> {
    this.#ended = true;
    for (const stop of this.#stops) stop();
    this.#stops.clear();
    await Promise.allSettled(this.#calls);
  }
}
