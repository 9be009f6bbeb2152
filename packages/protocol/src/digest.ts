// The twin of lua/parts/digest.lua. Every product stays under 2^53, so both languages compute it exactly.
const HALF = 2 ** 26;
const MASK = HALF - 1;
const WHOLE = 2 ** 52;
const PRIME = 67_108_859;

/** A Feistel network. A plain sum of mtimes would miss two errors that cancel. */
function scramble(mtime: number): number {
  // Masks and subtractions stand for Lua's %, which is slow on doubles here.
  const upper = Math.floor(mtime / HALF);
  let low = (mtime - upper * HALF) & MASK;
  let high = upper & MASK;
  for (let round = 1; round <= 4; round++) {
    const salted = (low + round * 15_485_863) & MASK;
    const square = salted * salted;
    const mixed = (high + square - Math.floor(square / PRIME) * PRIME) & MASK;
    high = low;
    low = mixed;
  }
  return high * HALF + low;
}

/** The count and the order-independent digest of a set of live mtimes. */
export class Tally {
  constructor(
    public count = 0,
    public digest = 0,
  ) {}

  /** Either mtime is 0 where the key is not live. */
  replace(before: number, after: number): void {
    if (before) {
      this.count--;
      this.digest -= scramble(before);
      if (this.digest < 0) this.digest += WHOLE;
    }
    if (after) {
      this.count++;
      this.digest += scramble(after);
      if (this.digest >= WHOLE) this.digest -= WHOLE;
    }
  }
}
