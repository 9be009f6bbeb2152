// @vitest-environment happy-dom
import type { ReactNode } from 'react';
import { describe, expect, test } from 'vitest';
import { useEntry, useList, useSpace, useStatus, useValue } from '../src/index.js';
import { createWorld, pageText } from './world.js';

describe('data in memory', () => {
  test('is there in the first render', async () => {
    const { client, name, renders } = await createWorld({ a: 1 });
    await (await client.open(name)).synced();
    expect(renders(() => useValue(useSpace(name), 'a'))).toEqual([{ status: 'ready', value: 1 }]);
    expect(renders(() => useEntry(useSpace(name), 'b'))).toEqual([{ status: 'missing', entry: undefined }]);
    expect(renders(() => useList(useSpace(name)))).toMatchObject([
      { status: 'ready', entries: [{ key: 'a' }] },
    ]);
  });

  test('includes a write that nothing was watching', async () => {
    const { client, name, renders } = await createWorld();
    const [space] = renders(() => useSpace(name));
    const pending = renders(() => useStatus().pending);
    await space?.synced();
    client.disconnect();
    await space?.increment('n', 2);
    await expect.poll(() => pending.at(-1)).toBe(1);
    expect(renders(() => useValue(useSpace(name), 'n'))).toEqual([{ status: 'ready', value: 2 }]);
  });

  test.each([
    ['the key changes', 'same'],
    ['one screen replaces the only other', 'next'],
  ])('shows no loading when %s', async (_, screen) => {
    const { name, remote, show } = await createWorld({ a: 'first', b: 'second' });
    const seen = new Set<string>();
    function Screen({ shown }: { shown: string }): ReactNode {
      const { status, value = status } = useValue(useSpace(name), shown);
      if (shown === 'b') seen.add(value);
      return value;
    }
    const { rerender } = show(<Screen key="same" shown="a" />);
    await expect.poll(pageText).toBe('first');
    rerender(<Screen key={screen} shown="b" />);
    await remote.set('b', 'third');
    await expect.poll(pageText).toBe('third');
    expect([...seen]).toEqual(['second', 'third']);
  });
});

describe('a key that the device does not have', () => {
  test('is loading until the first sync says whether it exists', async () => {
    const { name, renders } = await createWorld({ a: 1 });
    const present = renders(() => useValue(useSpace(name), 'a').status);
    const absent = renders(() => useValue(useSpace(name), 'b').status);
    await expect.poll(() => absent).toEqual(['loading', 'missing']);
    expect(present).toEqual(['loading', 'ready']);
  });

  test('is unavailable, steadily, while a first sync cannot connect', async () => {
    const { link, name, renders } = await createWorld({ a: 1 });
    link.cut();
    const [space] = renders(() => useSpace(name));
    const value = renders(() => useValue(useSpace(name), 'a').status);
    const list = renders(() => useList(useSpace(name)));
    const connection = renders(() => useStatus().connection);
    await expect.poll(() => value.at(-1)).toBe('unavailable');
    connection.length = 0;
    await space?.set('b', 2);
    await expect.poll(() => connection).toContain('connecting');
    expect(value).toEqual(['loading', 'unavailable']);
    expect(list.at(-1)).toMatchObject({ status: 'unavailable', entries: [{ key: 'b', pending: true }] });

    link.restore();
    await expect
      .poll(() => list.at(-1))
      .toMatchObject({ status: 'ready', entries: [{ key: 'a' }, { key: 'b' }] });
    expect(value).not.toContain('missing');
  });

  test('is unavailable in a space that the user may not read', async () => {
    const { renders } = await createWorld();
    const states = renders(() => {
      const space = useSpace('secret');
      return [useValue(space, 'a').status, useStatus(space).error?.code];
    });
    await expect.poll(() => states.at(-1)).toEqual(['unavailable', 'forbidden']);
  });
});

describe('on demand', () => {
  test('a hook fetches its key alone, and keeps it live', async () => {
    const { name, remote, renders } = await createWorld({ a: 1, b: 2 });
    const value = renders(() => useValue(useSpace(name, { sync: 'on-demand' }), 'a'));
    const absent = renders(() => useValue(useSpace(name, { sync: 'on-demand' }), 'c').status);
    const list = renders(() => useList(useSpace(name, { sync: 'on-demand' })));
    await expect.poll(() => absent).toEqual(['loading', 'missing']);
    await remote.set('a', 10);
    await expect.poll(() => value.map(({ status, value }) => value ?? status)).toEqual(['loading', 1, 10]);
    expect(list.at(-1)).toMatchObject({ status: 'ready', entries: [{ key: 'a' }] });
  });

  test('a copy that was partial is not taken for the whole space', async () => {
    const { client, name, renders } = await createWorld({ a: 1, b: 2 });
    await (await client.open(name, { sync: 'on-demand' })).get('a');
    client.disconnect();
    const key = renders(() => useValue(useSpace(name), 'b').status);
    const list = renders(() => useList(useSpace(name)).status);
    await expect.poll(() => [key.at(-1), list.at(-1)]).toEqual(['unavailable', 'unavailable']);
    client.connect();
    await expect.poll(() => [key.at(-1), list.at(-1)]).toEqual(['ready', 'ready']);
    expect(key).not.toContain('missing');
  });

  test('offline, a key that was never fetched is unavailable, not missing', async () => {
    const { client, name, renders } = await createWorld({ a: 1, b: 2 });
    const space = await client.open(name, { sync: 'on-demand' });
    await space.get('a');
    await space.synced();
    client.disconnect();
    const states = renders(() => useValue(useSpace(name, { sync: 'on-demand' }), 'b').status);
    const absent = renders(() => useValue(useSpace(name, { sync: 'on-demand' }), 'c').status);
    await expect.poll(() => states.at(-1)).toBe('unavailable');
    client.connect();
    await expect.poll(() => states.at(-1)).toBe('ready');
    await expect.poll(() => absent.at(-1)).toBe('missing');
    expect(states).not.toContain('missing');
  });
});
