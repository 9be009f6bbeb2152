import { createHash, randomUUID } from 'node:crypto';
import { checkOptions, invalid, messageOf, quote } from '#protocol';
import { lua } from '../redis/lua.generated.js';
import type { Argument, RedisClient } from '../redis/scripts.js';
import { checkName, checkSeconds, checkSetOptions, checkString, explainFailure } from './checks.js';
import { Sweeper } from './sweeper.js';
import type { MtimeCache, MtimeCacheOptions, MtimeCacheRead, MtimeCacheWrite } from './types.js';

type ReadReply = string | [mtime: string, value?: string] | null;

const READ_DIGEST = createHash('sha1').update(lua['plain-get']).digest('hex');
const HASH_TAG = /^[^{]*\{[^}]+\}/;

function toSeconds(mtime: string): number {
  const seconds = Number(mtime);
  return Number.isFinite(seconds) ? seconds : 0;
}

function toRead(reply: ReadReply): MtimeCacheRead {
  if (typeof reply === 'string') {
    const colon = reply.indexOf(':');
    if (colon < 0) return { status: 'not-modified', value: undefined, mtime: toSeconds(reply) };
    return { status: 'modified', value: reply.slice(colon + 1), mtime: toSeconds(reply.slice(0, colon)) };
  }
  if (reply?.[1] === undefined) return { status: 'missing', value: undefined, mtime: 0 };
  return { status: 'modified', value: reply[1], mtime: toSeconds(reply[0]) };
}

/** Conditional reads of ordinary string keys, with their mtimes in one hash. `redis` stays the caller's to close. */
export function createMtimeCache(redis: RedisClient, options: MtimeCacheOptions): MtimeCache {
  if (typeof redis?.evalsha !== 'function') {
    throw invalid('createMtimeCache takes an ioredis Redis or Cluster, such as new Redis(url).');
  }
  checkName('The option "hash"', checkOptions(options, 'createMtimeCache', ['hash']).hash);
  const { hash } = options;
  const recent = HASH_TAG.test(hash) ? `${hash}:recent` : `{${hash}}:recent`;
  const sweeper = new Sweeper(redis, hash, recent);

  function checkPlainKey(key: string): void {
    checkName('A key', key);
    if (key === hash || key === recent) {
      throw invalid(`The key ${quote(key)} holds this cache's mtimes. Choose another name.`);
    }
  }

  function send(key: string, script: string, keyCount: number, ...rest: Argument[]): Promise<unknown> {
    return redis.eval(script, keyCount, ...rest).catch((error) => {
      throw explainFailure(error, key, hash);
    });
  }

  // Writes send their source: a retry after NOSCRIPT would be overtaken by the calls made after it.
  async function write(script: string, key: string, ...args: Argument[]): Promise<unknown> {
    const reply = await send(key, script, 3, hash, recent, key, randomUUID(), ...args);
    await sweeper.afterWrite();
    return reply;
  }

  return {
    async set(key, value, setOptions): Promise<MtimeCacheWrite> {
      checkPlainKey(key);
      checkString(`The value of ${quote(key)}`, value);
      const { mtime = '', ttl } = checkSetOptions(setOptions);
      const reply = await write(lua['plain-set'], key, value, mtime, ttl ? Math.ceil(ttl) : '');
      const [written, stored] = reply as [written: number | string, mtime: string];
      return { written: Number(written) === 1, mtime: Number(stored) };
    },

    async getIfNewer(key, since = -1): Promise<MtimeCacheRead> {
      checkPlainKey(key);
      checkSeconds('since', since);
      let reply: unknown;
      try {
        // Not runScript: its buffers and its extra promise add a twentieth to so short a call.
        reply = await redis.evalsha(READ_DIGEST, '2', key, hash, `${since}`);
      } catch (error) {
        if (!messageOf(error).startsWith('NOSCRIPT')) throw explainFailure(error, key, hash);
        reply = await send(key, lua['plain-get'], 2, key, hash, since);
      }
      const read = toRead(reply as ReadReply);
      if (reply && read.status === 'missing') await sweeper.afterMiss(key);
      return read;
    },

    async delete(key): Promise<void> {
      checkPlainKey(key);
      await write(lua['plain-delete'], key);
    },
  };
}
