import { expect, test } from 'vitest';
import { type Entry, RECORD, Tally } from '#protocol';
import { runScript } from '../../../src/redis/scripts.js';
import { numbered, recorder, type Site, setsOf } from '../harness.js';

export function testLayout(newSite: () => Site): void {
  test('reading a space that does not exist creates nothing', async () => {
    const site = newSite();
    const space = (await site.serve()).space('s');
    const states = recorder<Entry[]>();
    space.watch({}, states.listener);
    await Promise.all([space.get('k'), space.list(), space.clear(), expect.poll(() => states).toEqual([[]])]);
    expect(await space.stats()).toEqual({
      keys: 0,
      tombstones: 0,
      expiring: 0,
      writers: 0,
      clock: 0,
      horizon: 0,
    });
    expect(await site.redis.exists(site.keysOf('s'))).toBe(0);
    expect(await site.redis.exists(`${site.prefix}spaces`)).toBe(0);
  });

  test("Lua's digest is the one that a client computes", async () => {
    const site = newSite();
    const space = (await site.serve()).space('s');
    await space.batch(setsOf(500, 1));
    await Promise.all([
      space.batch(setsOf(100, 2)),
      space.delete(numbered(200)),
      space.set('brief', 1, { ttl: 1 }),
    ]);
    await expect.poll(() => space.get('brief')).toBeUndefined();
    const tally = new Tally();
    for (const { mtime } of await space.list()) tally.replace(0, mtime);
    const stored = await site.redis.hmget(site.keysOf('s')[0] as string, 'count', 'digest');
    expect(stored.map(Number)).toEqual([499, tally.digest]);
  });

  test('a value that is not JSON spoils only its own key', async () => {
    const site = newSite();
    const space = (await site.serve()).space('s');
    await space.batch(['a', 'b', 'c'].map((key) => ({ op: 'set', key, value: 123 })));
    const records = site.keysOf('s')[1] as string;
    const record = (await site.redis.hgetBuffer(records, 'b')) as Buffer;
    record.write('NaN', RECORD.value);
    await site.redis.hset(records, 'b', record);
    await expect(space.get('b')).rejects.toMatchObject({
      code: 'corrupt',
      message: expect.stringContaining('"b"'),
    });
    expect((await space.list({ limit: 2 })).map(({ key }) => key)).toEqual(['a', 'c']);
    await space.set('b', 1);
    expect(await space.get('b')).toBe(1);
  });

  test('a space of another format is refused, and left alone', async () => {
    const site = newSite();
    const space = (await site.serve()).space('s');
    const meta = site.keysOf('s')[0] as string;
    await space.set('k', 1);
    await site.redis.hset(meta, 'format', 2);
    for (const call of [() => space.get('k'), () => space.set('k', 2), () => space.clear()]) {
      await expect(call()).rejects.toMatchObject({
        code: 'version',
        message: expect.stringMatching(/Upgrade ifnewer\.$/),
      });
    }
    await site.redis.hset(meta, 'format', 1);
    expect(await space.get('k')).toBe(1);
  });

  test('losing any one Redis key makes a space corrupt, until it is cleared', async () => {
    const site = newSite();
    const space = (await site.serve()).space('s');
    for (const part of site.keysOf('s')) {
      await space.batch(setsOf(2, 1, 60_000));
      await space.delete(numbered(0));
      expect(await site.redis.del(part)).toBe(1);
      await expect(space.list()).rejects.toMatchObject({ code: 'corrupt' });
      await expect(space.set('k', 1)).rejects.toMatchObject({ code: 'corrupt' });
      await space.clear();
      expect(await space.list()).toEqual([]);
    }
  });

  test('a space that only write.lua has written is live, and is sampled', async () => {
    const site = newSite();
    const server = await site.serve({ expiry: { hz: 100 } });
    const states = recorder<Entry | undefined>();
    server.space('open').watch('k', states.listener);
    await expect.poll(() => states).toHaveLength(1);
    const mtime = await runScript(site.redis, 'write', site.keysOf('open'), ['set', 'k', '[]']);
    await expect.poll(() => states[1]).toMatchObject({ value: [], mtime });
    await runScript(site.redis, 'write', site.keysOf('closed'), ['set', 'k', '1', 1]);
    await expect.poll(() => site.redis.zcard(site.keysOf('closed')[4] as string)).toBe(1);
  });

  test.each([{ keyPrefix: 'app*:' }, { stringNumbers: true }])(
    'works on a client with %o',
    async (options) => {
      const site = newSite();
      const server = await site.serve({ redis: site.connect(options) });
      const space = server.space('s');
      const states = recorder<Entry[]>();
      space.watch({}, states.listener);
      await expect.poll(() => states).toHaveLength(1);
      const { mtime } = await space.batch(setsOf(2500, 1));
      await space.increment('n');
      await expect.poll(() => states.at(-1)?.length).toBe(2501);
      expect(await space.list()).toHaveLength(2501);
      expect(await space.getIfNewer(numbered(2499), 0)).toEqual({ status: 'modified', value: 1, mtime });
      expect(await space.getIfNewer('none', 0)).toMatchObject({ status: 'missing' });
      expect(await space.stats()).toMatchObject({ tombstones: 0, writers: 1 });
      expect(await server.spaces()[Symbol.asyncIterator]().next()).toMatchObject({ value: 's' });
      expect(await site.redis.exists(`${options.keyPrefix ?? ''}${site.keysOf('s')[0]}`)).toBe(1);
    },
  );
}
