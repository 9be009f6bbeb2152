import { expect, test } from 'vitest';
import { newDevice, useServers } from './rig.js';

const startServer = useServers();

test('a retried conditional write beats what the device has seen, and nothing later', async () => {
  const server = await startServer();
  const team = server.space('team');
  const { mtime } = await team.set('k', 'first');
  await team.set('k', 'seen');
  const client = (await newDevice(server)).start();
  const space = await client.open('team');
  const stale = await space.set('k', 'mine', { ifUnmodifiedSince: mtime });
  await space.synced();

  client.disconnect();
  await team.set('k', 'unseen');
  const crossed = await space.retry(stale.id);
  client.connect();
  expect(await crossed.outcome).toMatchObject({ ok: false, code: 'conflict' });

  await space.synced();
  expect(await (await space.retry(crossed.id)).outcome).toMatchObject({ ok: true });
  expect(await team.get('k')).toBe('mine');
});
