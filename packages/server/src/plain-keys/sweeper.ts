import { lua } from '../redis/lua.generated.js';
import type { RedisClient } from '../redis/scripts.js';

const SAMPLE_SIZE = 100;
const MAX_SAMPLES = 20;
const WRITES_PER_SWEEP = 20;
const MILLISECONDS_PER_SWEEP = 50;

/**
 * Drops the mtimes of keys that are gone, whoever wrote them and however they went. It rides on the cache's
 * own calls, so there is no timer to stop. It never rejects: a later sweep finds what a failed one left.
 */
export class Sweeper {
  readonly #redis: RedisClient;
  readonly #hash: string;
  readonly #recent: string;
  #writes = 0;
  #sweptAt = Number.NEGATIVE_INFINITY;

  constructor(redis: RedisClient, hash: string, recent: string) {
    this.#redis = redis;
    this.#hash = hash;
    this.#recent = recent;
  }

  async afterMiss(key: string): Promise<void> {
    await this.#sweep([key]).catch(() => {});
  }

  async afterWrite(): Promise<void> {
    const now = performance.now();
    if (++this.#writes < WRITES_PER_SWEEP && now - this.#sweptAt < MILLISECONDS_PER_SWEEP) return;
    this.#writes = 0;
    this.#sweptAt = now;
    await this.#sweepSamples().catch(() => {});
  }

  async #sweepSamples(): Promise<void> {
    for (let round = 0; round < MAX_SAMPLES; round++) {
      const gone = await this.#sweep(await this.#sample());
      if (gone < SAMPLE_SIZE / 4) return;
    }
  }

  /** Fields hold a key's full name, and ioredis adds its `keyPrefix` to every key again. */
  async #sample(): Promise<Buffer[]> {
    const prefix = Buffer.from(this.#redis.options.keyPrefix ?? '');
    const fields = (await this.#redis.hrandfieldBuffer(this.#hash, SAMPLE_SIZE)) as Buffer[];
    return fields
      .filter((field) => prefix.equals(field.subarray(0, prefix.length)))
      .map((field) => field.subarray(prefix.length));
  }

  async #sweep(keys: readonly (string | Buffer)[]): Promise<number> {
    return Number(
      await this.#redis.eval(lua['plain-sweep'], keys.length + 2, this.#hash, this.#recent, ...keys),
    );
  }
}
