// @vitest-environment happy-dom
import { fireEvent, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { peek } from '#client';
import { Inspector } from '../src/index.js';
import { createWorld, pageText } from './world.js';

function rows(caption: RegExp): string[][] {
  const table = [...document.querySelectorAll('table')].find((one) =>
    caption.test(one.caption?.textContent ?? ''),
  );
  return [...(table?.querySelectorAll('tbody tr') ?? [])].map((row) =>
    [...row.children].map((cell) => cell.textContent),
  );
}

test('shows keys, deadlines, refusals, traffic, and the outbox behind its switch', async () => {
  const { client, name, remote, show } = await createWorld();
  const { mtime } = await remote.set('a', '<b>text</b>', { ttl: 600_000 });
  const deadline = new Date((await remote.entry('a'))?.expiresAt as number).toISOString();
  const space = await client.open(name);
  await space.set('locked/1', 1);
  show(<Inspector defaultOpen />);
  await expect.poll(() => rows(/Keys/)).toEqual([['a', String(mtime), deadline, '"<b>text</b>"']]);
  await expect.poll(() => rows(/Refused/)).toEqual([['set locked/1 1', 'forbidden', expect.any(String)]]);
  await expect.poll(pageText).toMatch(/(?!0\.0)\d\.\d kB sent, (?!0\.0)\d\.\d kB received/);

  fireEvent.click(screen.getByLabelText('Disconnect'));
  const { id } = await space.increment('n', 2);
  await expect.poll(() => rows(/Outbox/)).toEqual([['increment n 2', id]]);
  expect(rows(/Keys/)[1]).toEqual(['n', '0 (pending)', '', '2']);
  expect(await remote.get('n')).toBeUndefined();

  fireEvent.click(screen.getByLabelText('Disconnect'));
  await expect.poll(() => rows(/Outbox/)).toEqual([]);
  expect(await remote.get('n')).toBe(2);
});

test('pages and filters the keys', async () => {
  const { client, name, remote, show } = await createWorld();
  await remote.batch(
    Array.from({ length: 60 }, (_, n) => ({ op: 'set' as const, key: `k${100 + n}`, value: n })),
  );
  await client.open(name);
  show(<Inspector defaultOpen />);
  await expect.poll(() => rows(/Keys/)).toHaveLength(50);
  fireEvent.click(screen.getByText('Next keys'));
  await expect.poll(() => rows(/Keys/)[0]?.[0]).toBe('k150');
  fireEvent.change(screen.getByLabelText('Key prefix'), { target: { value: 'k107' } });
  await expect.poll(() => rows(/Keys/).map(([key]) => key)).toEqual(['k107']);
});

test("shows a closed space's outbox and keys without opening it", async () => {
  const { client, name, show } = await createWorld();
  client.disconnect();
  const space = await client.open(name);
  await space.delete('a');
  await space.set('b', 1);
  await space.close();
  show(<Inspector defaultOpen />);
  await expect.poll(() => rows(/Outbox/)[0]?.[0]).toBe('delete a');
  expect(rows(/Keys/)).toEqual([['b', '0 (pending)', '', '1']]);
  expect(peek(client, name)).toBeUndefined();
});
