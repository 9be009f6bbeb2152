import { compareKeys, type ListOptions, sortKeys } from '#protocol';

/** Up to this many changed keys are put in place one by one. */
const FEW = 200;

/** Keys in the order of their UTF-8 bytes, brought up to date when they are listed. */
export class SortedKeys {
  #keys: string[];
  readonly #touched = new Set<string>();

  constructor(
    keys: string[],
    private readonly has: (key: string) => boolean,
  ) {
    this.#keys = sortKeys(keys);
  }

  /** Gives false once sorting anew is cheaper than keeping track. */
  touch(keys: string[]): boolean {
    for (const key of keys) this.#touched.add(key);
    return this.#touched.size <= this.#keys.length + FEW;
  }

  /** Visits the keys of a listing in order, until `visit` has accepted `limit` of them. */
  list(
    { prefix = '', after, limit = Infinity, reverse }: ListOptions,
    visit: (key: string) => boolean,
  ): void {
    this.#update();
    let start = this.#find((key) => compareKeys(key, prefix) >= 0);
    let end = this.#find((key) => compareKeys(key, prefix) > 0 && !key.startsWith(prefix));
    if (after !== undefined) {
      const past = this.#find((key) => compareKeys(key, after) >= (reverse ? 0 : 1));
      if (reverse) end = Math.min(end, past);
      else start = Math.max(start, past);
    }
    for (let accepted = 0; start < end && accepted < limit; ) {
      if (visit(this.#keys[reverse ? --end : start++] as string)) accepted++;
    }
  }

  /** The first index at which `holds` is true. */
  #find(holds: (key: string) => boolean): number {
    let low = 0;
    for (let high = this.#keys.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (holds(this.#keys[middle] as string)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  #update(): void {
    const touched = this.#touched;
    if (touched.size > FEW) {
      // The sort merges the long run that is in order already.
      this.#keys = sortKeys(
        this.#keys.filter((key) => !touched.has(key)).concat([...touched].filter(this.has)),
      );
    } else {
      for (const changed of touched) {
        const at = this.#find((key) => compareKeys(key, changed) >= 0);
        const isListed = this.#keys[at] === changed;
        if (isListed === this.has(changed)) continue;
        if (isListed) this.#keys.splice(at, 1);
        else this.#keys.splice(at, 0, changed);
      }
    }
    touched.clear();
  }
}
