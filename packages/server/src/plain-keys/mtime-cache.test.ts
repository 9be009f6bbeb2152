import { Redis } from 'ioredis';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { startRedis } from '#testing';
import { createMtimeCache } from './index.js';

const HASH = 'MY_KEYSMTIME';
const CLASSIC_SET = `redis.call('SET', KEYS[1], ARGV[1]) redis.call('HSET', '${HASH}', KEYS[1], ARGV[2])`;
const CLASSIC_GET = `
  local mtime = redis.call('HGET', '${HASH}', KEYS[1])
  if not mtime or tonumber(mtime) > tonumber(ARGV[1]) then return redis.call('GET', KEYS[1]) end`;
const MISSING = { status: 'missing', value: undefined, mtime: 0 };
const t = 1_700_000_000;

const server = await startRedis();
const redis = new Redis(server.url);
const cache = createMtimeCache(redis, { hash: HASH });
const classic = {
  set: (key: string, value: string, mtime: number | string) => redis.eval(CLASSIC_SET, 1, key, value, mtime),
  get: (key: string, since: number) => redis.eval(CLASSIC_GET, 1, key, since),
};

beforeEach(() => redis.flushall());
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});

async function untilExpired(...keys: string[]): Promise<void> {
  await expect.poll(() => redis.exists(keys)).toBe(0);
}

test('the classic example', async () => {
  expect(await cache.getIfNewer('hello', t)).toEqual(MISSING);
  expect(await redis.dbsize()).toBe(0);
  expect(await cache.set('hello', 'world', { mtime: t })).toEqual({ written: true, mtime: t });
  expect(await redis.get('hello')).toBe('world');
  expect(await cache.getIfNewer('hello', t - 100)).toEqual({ status: 'modified', value: 'world', mtime: t });
  expect(await cache.getIfNewer('hello', t + 100)).toEqual({ status: 'not-modified', mtime: t });
  expect((await cache.getIfNewer('hello', t)).status).toBe('not-modified');
  expect((await cache.getIfNewer('hello')).value).toBe('world');
});

test("mtime defaults to Redis's clock", async () => {
  const [before] = await redis.time();
  const { mtime } = await cache.set('k', 'v');
  const [after] = await redis.time();
  expect(mtime).toBeGreaterThanOrEqual(Number(before));
  expect(mtime).toBeLessThan(Number(after) + 1);
});

test.each(['', '0', '"\0\r\n', 'żółć 🛫', 'x'.repeat(100_000)])(
  'text %# comes back as it was',
  async (text) => {
    const key = `*{${text.slice(0, 20)}`;
    await cache.set(key, text);
    expect(await cache.getIfNewer(key, 0)).toMatchObject({ status: 'modified', value: text });
  },
);

test('a write replaces the ttl, or removes it', async () => {
  await cache.set('k', 'v', { ttl: 60_000.5 });
  expect(await redis.pttl('k')).toBeGreaterThan(0);
  await cache.set('k', 'v');
  expect(await redis.pttl('k')).toBe(-1);
});

describe('beside the classic scripts', () => {
  test('each reads what the other wrote', async () => {
    await classic.set('theirs', 'a', t);
    expect(await cache.getIfNewer('theirs', t - 1)).toEqual({ status: 'modified', value: 'a', mtime: t });
    expect((await cache.getIfNewer('theirs', t)).status).toBe('not-modified');
    await cache.set('ours', 'b', { mtime: t });
    expect(await redis.hget(HASH, 'ours')).toBe(String(t));
    expect([await classic.get('ours', t - 1), await classic.get('ours', t)]).toEqual(['b', null]);
    await cache.set('ours', 'c', { mtime: t });
    expect(await classic.get('ours', t)).toBe('c');
  });

  test.each([undefined, 'yesterday', 'nan', 'inf'])(
    'a value whose mtime is %s is always sent',
    async (mtime) => {
      await (mtime ? classic.set('k', 'v', mtime) : redis.set('k', 'v'));
      expect(await cache.getIfNewer('k', t)).toEqual({ status: 'modified', value: 'v', mtime: 0 });
      expect(await cache.set('k', 'w', { mtime: t })).toEqual({ written: true, mtime: t });
    },
  );

  test('a bare SET of a key that has an mtime is not seen', async () => {
    const { mtime } = await cache.set('k', 'old');
    await redis.set('k', 'new');
    expect((await cache.getIfNewer('k', mtime)).status).toBe('not-modified');
  });
});

describe('the faults of the classic scripts', () => {
  test.each([undefined, t, t + 0.1234567, 9e10])(
    'every write at mtime %s reaches a reader',
    async (mtime) => {
      let since = 0;
      for (let count = 0; count < 100; count++) {
        const write = await cache.set('k', `v${count}`, { mtime });
        const read = await cache.getIfNewer('k', since);
        expect(read).toEqual({ status: 'modified', value: `v${count}`, mtime: write.mtime });
        since = read.mtime;
        expect((await cache.getIfNewer('k', since)).status).toBe('not-modified');
      }
    },
  );

  test.each(['deleted', 'expired'])('so does a write in the second that the key was %s', async (how) => {
    await cache.set('k', 'first', { mtime: t, ttl: how === 'expired' ? 1 : undefined });
    await (how === 'expired' ? untilExpired('k') : cache.delete('k'));
    expect(await cache.getIfNewer('k', t)).toEqual(MISSING);
    await cache.set('k', 'second', { mtime: t });
    expect((await cache.getIfNewer('k', t)).value).toBe('second');
  });

  test('a write that is a second or more older is refused', async () => {
    await cache.set('k', 'new', { mtime: t });
    expect(await cache.set('k', 'old', { mtime: t - 1, ttl: 5000 })).toEqual({ written: false, mtime: t });
    expect([await redis.get('k'), await redis.pttl('k')]).toEqual(['new', -1]);
    expect(await cache.set('k', 'close', { mtime: t - 0.5 })).toEqual({ written: true, mtime: t + 1e-6 });
  });

  test('a key that is gone refuses nothing', async () => {
    await cache.set('k', 'from the future', { mtime: 2 * t });
    await cache.delete('k');
    expect(await cache.set('k', 'v', { mtime: t })).toEqual({ written: true, mtime: t });
  });

  test('a deleted key is missing, whoever deleted it', async () => {
    for (const remove of [() => cache.delete('k'), () => redis.del('k')]) {
      const { mtime } = await cache.set('k', 'v');
      await remove();
      expect(await cache.getIfNewer('k', mtime)).toEqual(MISSING);
      expect(await redis.exists('k', HASH)).toBe(0);
    }
  });

  test('writes sweep up the mtimes of expired keys that nobody reads', async () => {
    const keys = Array.from({ length: 1000 }, (_, index) => `k${index}`);
    await Promise.all(keys.map((key) => classic.set(key, 'v', t)));
    await redis.multi().set(Buffer.of(0xff), 'v').hset(HASH, Buffer.of(0xff), t).exec();
    await Promise.all(keys.map((key) => redis.pexpire(key, 1)));
    await untilExpired(...keys);
    await createMtimeCache(redis, { hash: HASH }).set('live', 'v');
    expect((await redis.hkeysBuffer(HASH)).sort(Buffer.compare)).toEqual([
      Buffer.from('live'),
      Buffer.of(0xff),
    ]);
  });

  test('a stream of short-lived keys leaves a bounded trace', async () => {
    for (let round = 0; round < 60; round++) {
      const keys = Array.from({ length: 100 }, (_, index) => `${round}/${index}`);
      await Promise.all(keys.map((key) => cache.set(key, 'v', { ttl: 1 })));
      await untilExpired(...keys);
    }
    expect(await redis.hlen(HASH)).toBeLessThanOrEqual(200);
    expect(await redis.zcard(`{${HASH}}:recent`)).toBe(10_000);
    expect(await redis.ttl(`{${HASH}}:recent`)).toBeGreaterThan(0);
  });
});

describe('bad input changes nothing', () => {
  test.each<[string, () => unknown]>([
    ['milliseconds', () => cache.set('k', 'v', { mtime: Date.now() })],
    ['milliseconds', () => cache.getIfNewer('k', Date.now())],
    ['mtime must be a number', () => cache.set('k', 'v', { mtime: new Date() as never })],
    ['mtime must be greater', () => cache.set('k', 'v', { mtime: 0 })],
    ['since must be a number', () => cache.getIfNewer('k', Number.NaN)],
    ['since must be a number', () => cache.getIfNewer('k', '5' as never)],
    ['options of set', () => cache.set('k', 'v', t as never)],
    ['options of set', () => cache.set('k', 'v', new Date() as never)],
    ['no option "TTL"', () => cache.set('k', 'v', { TTL: 5 } as never)],
    ['ttl must', () => cache.set('k', 'v', { ttl: 0 })],
    ['ttl must', () => cache.set('k', 'v', { ttl: 1e300 })],
    ['must be a string', () => cache.set('k', {} as never)],
    ['must be a string', () => cache.delete(undefined as never)],
    ['surrogate', () => cache.set('k', '\ud800')],
    ['surrogate', () => cache.getIfNewer('\ud800')],
    ['empty', () => cache.set('', 'v')],
    ["cache's mtimes", () => cache.set(HASH, 'v')],
    ['"hash" must', () => createMtimeCache(redis, undefined as never)],
    ['ioredis', () => createMtimeCache(server.url as never, { hash: HASH })],
  ])('%s (%#)', async (cause, call) => {
    await expect(async () => call()).rejects.toMatchObject({
      code: 'invalid',
      message: expect.stringContaining(cause),
    });
    expect(await redis.dbsize()).toBe(0);
  });

  test('a key or a hash of another type is left as it is', async () => {
    await redis.multi().rpush('list', 'item').set('k', 'v').exec();
    const misnamed = createMtimeCache(redis, { hash: 'list' });
    for (const call of [
      () => cache.set('list', 'v'),
      () => cache.delete('list'),
      () => cache.getIfNewer('list'),
      () => misnamed.set('k', 'w'),
      () => misnamed.delete('k'),
    ]) {
      await expect(call()).rejects.toMatchObject({ code: 'invalid', message: expect.stringMatching(/type/) });
    }
    expect([await redis.llen('list'), await redis.get('k'), await redis.dbsize()]).toEqual([1, 'v', 2]);
  });
});
