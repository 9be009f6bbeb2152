import { Cluster, Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { startCluster, startReplicated, startSentinel } from './topologies.js';

test.concurrent('a promoted replica lacks what was written while it was cut off', async (context) => {
  const pair = await startReplicated();
  const [master, replica] = [new Redis(pair.master.url), new Redis(pair.replica.url)];
  context.onTestFinished(async () => {
    for (const client of [master, replica]) client.disconnect();
    await pair.stop();
  });
  await master.set('early', '1');
  expect(await master.wait(1, 0)).toBe(1);
  pair.replication.cut();
  await master.set('late', '1');
  await pair.promote();
  await replica.set('promoted', '1');
  expect(await replica.mget('early', 'late', 'promoted')).toEqual(['1', null, '1']);
});

test.concurrent('sentinels replace a killed master', async (context) => {
  const group = await startSentinel();
  const client = new Redis({ ...group.options, maxRetriesPerRequest: null }).on('error', () => {});
  context.onTestFinished(async () => {
    client.disconnect();
    await group.stop();
  });
  await client.incr('count');
  await client.wait(1, 0);
  expect(await group.failover()).toBe(group.nodes[1]);
  expect(await client.incr('count')).toBe(2);
});

test.concurrent('a slot moves with its keys', async (context) => {
  const cluster = await startCluster();
  const client = new Cluster(cluster.addresses);
  const nodes = cluster.nodes.map((node) => new Redis(node.url));
  context.onTestFinished(async () => {
    for (const connection of [client, ...nodes]) connection.disconnect();
    await cluster.stop();
  });
  const sizes = (): Promise<number[]> => Promise.all(nodes.map((node) => node.dbsize()));
  await client.mset('{b}1', 'x', '{b}2', 'y', '{b}3', 'z');
  expect(await sizes()).toEqual([3, 0, 0]);
  await cluster.moveSlot('{b}');
  expect(await sizes()).toEqual([0, 3, 0]);
  await cluster.moveSlot('{b}');
  expect(await client.mget('{b}1', '{b}2', '{b}3')).toEqual(['x', 'y', 'z']);
});
