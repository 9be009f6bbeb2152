import { expect, test } from 'vitest';
import { defineMutators } from '#protocol';
import { type Site, setsOf, times } from '../harness.js';

const mutators = defineMutators({
  async claim(tx, by: string) {
    if (await tx.get('owner')) tx.reject('taken', 'Someone has it.');
    tx.set('owner', by);
    return { by, user: tx.user.id };
  },
  crash(tx) {
    tx.set('half', 1);
    throw new Error('a bug');
  },
});

function codesOf(writes: Promise<unknown>[]): Promise<string[]> {
  return Promise.all(writes.map((write) => write.then(() => 'ok').catch(({ code }) => code)));
}

export function testWrites(newSite: () => Site): void {
  test('writes made together apply in order, with rising mtimes', async () => {
    const space = (await newSite().serve()).space('s');
    const accepted = await Promise.all(times(2500, () => space.increment('n')));
    expect(accepted.map(({ result }) => result)).toEqual(times(2500, (index) => index + 1));
    expect(accepted.every(({ mtime }, index) => mtime > (accepted[index - 1]?.mtime ?? 0))).toBe(true);
    expect(await space.entry('n')).toMatchObject({ value: 2500, mtime: accepted.at(-1)?.mtime });
  });

  test('patch merges, and needs its key', async () => {
    const space = (await newSite().serve()).space('s');
    await space.set('k', { a: 1, b: { c: 2, d: 3 } });
    await space.patch('k', { a: null, b: { c: [] } });
    expect(await space.get('k')).toEqual({ b: { c: [], d: 3 } });
    expect(await codesOf([space.patch('none', {}), space.increment('k')])).toEqual(['missing', 'invalid']);
  });

  test('conditions refuse with conflict', async () => {
    const space = (await newSite().serve()).space('s');
    const { mtime } = await space.set('k', 1, { ifAbsent: true });
    const writes = [
      space.set('k', 2, { ifAbsent: true }),
      space.set('k', 3, { ifUnmodifiedSince: mtime }),
      space.delete('k', { ifUnmodifiedSince: mtime }),
    ];
    expect(await codesOf(writes)).toEqual(['conflict', 'ok', 'conflict']);
    expect(await space.get('k')).toBe(3);
  });

  test('a batch is all or nothing, up to its limit', async () => {
    const space = (await newSite().serve()).space('s');
    const spoilt = space.batch([...setsOf(2, 1), { op: 'patch', key: 'none', value: {} }]);
    expect(await codesOf([spoilt, space.batch(setsOf(10_001, 1))])).toEqual(['missing', 'too-large']);
    expect(await space.list()).toEqual([]);
    const { mtime, result } = await space.batch([
      ...setsOf(9999, 1),
      { op: 'increment', key: 'n', value: 5 },
    ]);
    expect(result?.slice(-2)).toEqual([null, 5]);
    expect(await space.stats()).toMatchObject({ keys: 10_000, clock: mtime });
  });

  test('a mutator that refuses or throws fails only its own write', async () => {
    const server = await newSite().serve({ mutators });
    const space = server.space('s');
    const first = space.mutate('claim', 'ada');
    const others = [
      space.mutate('crash'),
      space.mutate('claim', 'bob'),
      space.mutate('none'),
      space.set('k', 1),
    ];
    expect(await codesOf(others)).toEqual(['hook-failed', 'taken', 'invalid', 'ok']);
    expect((await first).result).toEqual({ by: 'ada', user: '' });
    expect((await space.list()).map(({ key }) => key)).toEqual(['k', 'owner']);
    expect(server.errors).toEqual([expect.stringContaining('a bug')]);
  });

  test('bad input is refused and writes nothing', async () => {
    const space = (await newSite().serve()).space('s');
    const writes = [
      space.set('', 1),
      space.set('k', new Date()),
      space.set('k', undefined),
      space.set('k', 1, { ttl: 0 }),
      space.set('k', 1, { ifAbsnt: true } as never),
      space.set('k', 'x'.repeat(2 ** 20)),
    ];
    expect(await codesOf(writes)).toEqual([...times(5, () => 'invalid'), 'too-large']);
    expect((await space.stats()).clock).toBe(0);
  });

  test('a value is copied at the call', async () => {
    const space = (await newSite().serve()).space('s');
    const value = { n: 1 };
    const writing = space.set('k', value);
    value.n = 2;
    await writing;
    expect(await space.get('k')).toEqual({ n: 1 });
  });

  test('racing servers lose no increment', async () => {
    const site = newSite();
    const servers = await Promise.all(times(3, () => site.serve({ redis: site.connect() })));
    const results: number[] = [];
    await Promise.all(
      servers.map(async (server) => {
        for (let count = 0; count < 40; count++)
          results.push((await server.space('s').increment('n')).result);
      }),
    );
    expect(results.sort((a, b) => a - b)).toEqual(times(120, (index) => index + 1));
  });

  test('durability asks the master that has the write, which here has no replica', async () => {
    const site = newSite();
    const redis = site.connect({ keyPrefix: 'app:' });
    const space = (await site.serve({ redis, durability: { replicas: 1, timeout: 20 } })).space('s');
    await expect(space.increment('n')).rejects.toMatchObject({
      code: 'not-durable',
      message: expect.stringContaining('0 of 1 replicas'),
    });
    expect(await space.get('n')).toBe(1);
  });

  test('clear takes the writes before it, and no other space', async () => {
    const server = await newSite().serve();
    const space = server.space('s');
    await server.space('other').set('k', 1);
    const [{ mtime }] = await Promise.all([space.set('k', 1, { ttl: 60_000 }), space.clear()]);
    expect(await space.stats()).toMatchObject({ keys: 0, tombstones: 0, expiring: 0, writers: 1 });
    expect((await space.set('k', 2, { ifAbsent: true })).mtime).toBeGreaterThan(mtime);
    expect(await server.space('other').get('k')).toBe(1);
  });
}
