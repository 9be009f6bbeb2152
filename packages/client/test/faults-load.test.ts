import { expect, test } from 'vitest';
import { openSocket, type Transport } from '#client';
import { sleep } from '#protocol';
import type { TestServer } from '#testing';
import { newClient, newDevice, useServers } from './rig.js';

const CLIENTS = 50;

const startServer = useServers();

function startTwo(prefix: string): Promise<[TestServer, TestServer]> {
  return Promise.all([startServer({ prefix }), startServer({ prefix })]);
}

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

test('fifty clients that increment one key, through two servers and cut links, end at the exact sum', async () => {
  const servers = await startTwo('fifty:');
  const increment = async (index: number) => {
    const device = await newDevice(servers[index % 2] as TestServer);
    const client = device.start();
    const space = await client.open('team');
    const outcomes = [];
    for (const fault of ['cut', 'dropReplies', 'cut'] as const) {
      await space.synced();
      if (fault === 'dropReplies') device.link.dropReplies();
      for (const _ of times(4, String)) outcomes.push((await space.increment('count')).outcome);
      // Each link breaks at another point of its push.
      await sleep(index % 10);
      device.link.cut();
      await expect.poll(() => client.status.connection).toBe('offline');
      device.link.restore();
      client.connect();
    }
    return { space, outcomes: await Promise.all(outcomes) };
  };
  const all = await Promise.all(times(CLIENTS, increment));

  const results = all.flatMap(({ outcomes }) => outcomes.map((outcome) => (outcome.ok ? outcome.result : 0)));
  expect(results.sort((a, b) => a - b)).toEqual(times(600, (index) => index + 1));
  expect(await servers[0].space('team').get('count')).toBe(600);
  for (const { space } of all) await expect.poll(() => space.get('count')).toBe(600);
});

test('stopping one of two servers under load loses nothing, and its clients return spread over time', async () => {
  const [stopped, other] = await startTwo('stopped:');
  const returns: number[] = [];
  let isStopped = false;
  const balance: Transport = (address, ...rest) => {
    if (isStopped) returns.push(performance.now());
    return openSocket({ ...address, origin: (isStopped ? other : stopped).url }, ...rest);
  };
  const spaces = await Promise.all(
    times(CLIENTS, async (index) => {
      const client = (await newDevice(other)).start({}, index < 40 ? { transport: balance } : {});
      const space = await client.open(`team${index % 10}`);
      await space.synced();
      return space;
    }),
  );
  let made = 0;
  const writing = spaces.map(async (space) => {
    for (; returns.length < 40; await sleep(50)) await space.increment('count').then(() => made++);
    await space.synced();
  });
  await expect.poll(() => made).toBeGreaterThan(200);
  isStopped = true;
  await stopped.stop();
  await Promise.all(writing);

  const counts = await Promise.all(times(10, (index) => other.space(`team${index}`).get('count')));
  expect(counts.reduce((sum, count) => sum + count)).toBe(made);
  expect(returns).toHaveLength(40);
  expect(Math.max(...returns) - Math.min(...returns)).toBeGreaterThan(100);
});

test('an outbox of 100,000 operations drains', async () => {
  const server = await startServer();
  const client = await newClient(server);
  client.disconnect();
  const space = await client.open('team');
  await Promise.all(times(100_000, (index) => space.increment(`count/${index % 100}`)));
  expect(client.status.pending).toBe(100_000);
  client.connect();
  await client.synced();
  expect((await server.space('team').list()).map(({ value }) => value)).toEqual(times(100, () => 1000));
});

test('an outbox of 50 MB drains', async () => {
  const server = await startServer();
  const client = await newClient(server);
  client.disconnect();
  const space = await client.open('team');
  const fileOf = (index: number): string => String(index).padEnd(500_000, '.');
  for (const index of times(100, Number)) await space.set(`file/${index}`, fileOf(index));
  await space.close();
  client.connect();
  await client.synced();
  for (const index of times(100, Number))
    expect((await server.space('team').get(`file/${index}`)) === fileOf(index)).toBe(true);
});
