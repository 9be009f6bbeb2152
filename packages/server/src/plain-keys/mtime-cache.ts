import { randomUUID } from 'node:crypto';
import { invalid, quote } from '#protocol';
import { lua } from '../redis/lua.generated.js';
import { type RedisClient, runScript } from '../redis/scripts.js';
import { checkName, checkSeconds, checkSetOptions, checkText, explainFailure } from './checks.js';
import { Sweeper } from './sweeper.js';
import type { MtimeCache, MtimeCacheOptions, MtimeCacheRead, MtimeCacheWrite } from './types.js';

type ReadReply = [value: Buffer, mtime: Buffer | null] | Buffer | 0 | 1;

const HASH_TAG = /^[^{]*\{[^}]+\}/;

function toSeconds(mtime: Buffer | null): number {
  const seconds = Number(mtime?.toString());
  return Number.isFinite(seconds) ? seconds : 0;
}

/** Conditional reads of ordinary string keys, with their mtimes in one hash. `redis` stays the caller's to close. */
export function createMtimeCache(redis: RedisClient, options: MtimeCacheOptions): MtimeCache {
  if (typeof redis?.callBuffer !== 'function') {
    throw invalid('createMtimeCache takes an ioredis Redis or Cluster, such as new Redis(url).');
  }
  checkName('The option "hash"', options?.hash);
  const { hash } = options;
  const recent = HASH_TAG.test(hash) ? `${hash}:recent` : `{${hash}}:recent`;
  const sweeper = new Sweeper(redis, hash, recent);

  function checkKey(key: string): void {
    checkName('A key', key);
    if (key === hash || key === recent) {
      throw invalid(`The key ${quote(key)} holds this cache's mtimes. Choose another name.`);
    }
  }

  // Writes send their source: a retry after NOSCRIPT would be overtaken by the calls made after it.
  async function write(script: string, key: string, ...args: (string | number)[]): Promise<unknown> {
    const reply = await redis.eval(script, 3, hash, recent, key, randomUUID(), ...args).catch((error) => {
      throw explainFailure(error, key, hash);
    });
    await sweeper.afterWrite();
    return reply;
  }

  return {
    async set(key, value, setOptions = {}): Promise<MtimeCacheWrite> {
      checkKey(key);
      checkText(`The value of ${quote(key)}`, value);
      checkSetOptions(setOptions);
      const { mtime = '', ttl } = setOptions;
      const reply = await write(lua['plain-set'], key, value, mtime, ttl ? Math.ceil(ttl) : '');
      const [written, stored] = reply as [written: number | string, mtime: string];
      return { written: Number(written) === 1, mtime: Number(stored) };
    },

    async getIfNewer(key, since = -1): Promise<MtimeCacheRead> {
      checkKey(key);
      checkSeconds('since', since);
      let reply: ReadReply;
      try {
        reply = await runScript<ReadReply>(redis, 'plain-get', [key, hash], [since]);
      } catch (error) {
        throw explainFailure(error, key, hash);
      }
      if (Array.isArray(reply)) {
        return { status: 'modified', value: reply[0].toString(), mtime: toSeconds(reply[1]) };
      }
      if (Buffer.isBuffer(reply))
        return { status: 'not-modified', value: undefined, mtime: toSeconds(reply) };
      if (Number(reply) === 1) await sweeper.afterMiss(key);
      return { status: 'missing', value: undefined, mtime: 0 };
    },

    async delete(key): Promise<void> {
      checkKey(key);
      await write(lua['plain-delete'], key);
    },
  };
}
