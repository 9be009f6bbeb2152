import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Entry } from '#protocol';
import { type KeyChange, watchChanges } from '#server';
import { recorder, type Site, setsOf } from '../harness.js';

export function testWatches(newSite: () => Site): void {
  test('a key is told as it is, then as another server changes it, until the stop', async () => {
    const site = newSite();
    const [space, other] = [(await site.serve()).space('s'), (await site.serve()).space('s')];
    const values: unknown[] = [];
    const stop = space.watch('k', (entry) => void values.push(entry?.value));
    await expect.poll(() => values).toEqual([undefined]);
    await other.set('unrelated', 0);
    await other.set('k', 1);
    await expect.poll(() => values).toEqual([undefined, 1]);
    await other.delete('k');
    await expect.poll(() => values).toEqual([undefined, 1, undefined]);

    const witness = recorder<Entry | undefined>();
    space.watch('k', witness.listener);
    stop();
    await other.set('k', 2);
    await expect.poll(() => witness.at(-1)?.value).toBe(2);
    expect(values).toHaveLength(3);
  });

  test('a range follows changes too large to publish, and a clear', async () => {
    const space = (await newSite().serve()).space('s');
    const sizes: number[] = [];
    space.watch({ prefix: 'k' }, (entries) => void sizes.push(entries.length));
    await expect.poll(() => sizes).toEqual([0]);
    await space.batch(setsOf(4500, 1));
    await expect.poll(() => sizes).toEqual([0, 4500]);
    await space.clear();
    await expect.poll(() => sizes).toEqual([0, 4500, 0]);
  });

  test('ranges end as list gives them, whatever is written', async () => {
    const space = (await newSite().serve()).space('s');
    const ranges = [{}, { limit: 2 }, { prefix: 'b', reverse: true, limit: 1 }, { after: 'a2', limit: 3 }];
    const watched = ranges.map((options) => {
      const states = recorder<Entry[]>();
      space.watch(options, states.listener);
      return states;
    });
    const key = fc.constantFrom('a1', 'a2', 'a3', 'b1', 'b2', 'c');
    for (const edits of fc.sample(fc.array(fc.tuple(key, fc.boolean()), { maxLength: 4 }), {
      seed: 2,
      numRuns: 30,
    })) {
      for (const [name, keep] of edits) await (keep ? space.set(name, 1) : space.delete(name));
      const listed = await Promise.all(ranges.map((options) => space.list(options)));
      await expect.poll(() => watched.map((states) => states.at(-1))).toEqual(listed);
    }
  });

  test('a listener that throws is logged, and hears on', async () => {
    const server = await newSite().serve();
    server.space('s').watch('k', async () => Promise.reject(new Error('a bug')));
    await expect.poll(() => server.errors).toEqual([expect.stringContaining('a bug')]);
    await server.space('s').set('k', 1);
    await expect.poll(() => server.errors).toHaveLength(2);
  });

  test('watchChanges tells each later change, and a gap at a clear', async () => {
    const space = (await newSite().serve()).space('s');
    await space.set('before', 1);
    const told = recorder<KeyChange | 'gap'>();
    await watchChanges(space, told.listener, () => told.listener('gap')).ready;
    const set = await space.set('k', 1, { ttl: 60_000 });
    const deleted = await space.delete('before');
    const changes = [
      { key: 'k', value: 1, mtime: set.mtime, expiresAt: (await space.entry('k'))?.expiresAt },
      { key: 'before', value: undefined, mtime: deleted.mtime, expiresAt: undefined },
    ];
    await expect.poll(() => told).toEqual(changes);
    await space.clear();
    await expect.poll(() => told).toEqual([...changes, 'gap']);
  });
}
