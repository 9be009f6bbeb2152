import type { Pair, Value } from '../shared/data.js';

/** A server's data in memory, for libraries that leave the server to the app. A cursor counts writes. */
export class ChangeLog {
  readonly #keys: string[] = [];
  readonly #latest = new Map<string, { value: Value; cursor: number }>();

  get cursor(): number {
    return this.#keys.length;
  }

  get(key: string): Value | undefined {
    return this.#latest.get(key)?.value;
  }

  write(pairs: Pair[]): void {
    for (const [key, value] of pairs) this.#latest.set(key, { value, cursor: this.#keys.push(key) });
  }

  since(from: number, limit = Number.POSITIVE_INFINITY): { pairs: Pair[]; cursor: number } {
    const pairs: Pair[] = [];
    let cursor = from;
    while (cursor < this.cursor && pairs.length < limit) {
      const key = this.#keys[cursor++] as string;
      const latest = this.#latest.get(key);
      if (latest?.cursor === cursor) pairs.push([key, latest.value]);
    }
    return { pairs, cursor };
  }
}
