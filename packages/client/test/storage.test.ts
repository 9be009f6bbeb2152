import { expect, test } from 'vitest';
import { type MemoryTables, openMemory } from '#client';
import { IfnewerError } from '#protocol';
import type { Database } from '../src/storage/database.js';
import { fill, newDevice, useServers } from './rig.js';

const startServer = useServers();

function weigh(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 8;
  return (value instanceof Map ? [...value.values()] : Object.values(value)).reduce(
    (sum, each) => sum + weigh(each),
    0,
  );
}

const recordsOf = (tables: MemoryTables): number =>
  [...tables.values()].reduce((sum, { size }) => sum + size, 0);

test('storage stays within twice the live data under overwrites and deletes, and reloads the same', async () => {
  const server = await startServer();
  const team = server.space('team');
  await fill(server, 'team', 3000);
  const device = await newDevice(server);
  const client = device.start({ replay: { bytes: 10_000 } });
  const space = await client.open('team');
  await space.synced();
  const fresh = weigh(device.tables);
  for (let round = 0; round < 150; round++) {
    const keys = Array.from({ length: 100 }, (_, at) => `key/${(round * 37 + at * 7) % 1500}`);
    const value = String(round).padEnd(200);
    await space.batch([
      ...keys.map((key) => ({ op: 'set', key, value }) as const),
      { op: 'delete', key: `key/${2000 + round}` },
    ]);
  }
  await space.synced();
  await expect.poll(() => weigh(device.tables)).toBeLessThan(2 * fresh);
  await expect.poll(() => recordsOf(device.tables)).toBeLessThan(80);
  await client.close();

  const again = device.start();
  again.disconnect();
  expect(await (await again.open('team')).list()).toEqual(await team.list());
});

test('a tab that missed a compaction still reads every value, and hears its outcomes', async () => {
  const server = await startServer();
  await fill(server, 'team', 3000);
  const device = await newDevice(server);
  const busy = await device.start().open('team');
  await busy.synced();
  const sleeper = device.start();
  sleeper.disconnect();
  const stale = await sleeper.open('team');
  const write = await stale.increment('count', 4);
  const [oldest = 0] = device.tables.get('pages:team')?.keys() ?? [];
  expect(oldest).toBeGreaterThan(0);
  await fill(server, 'team', 2900, 'y'.repeat(200));
  await busy.synced();
  await expect.poll(() => device.tables.get('pages:team')?.has(oldest)).toBe(false);

  expect(await stale.list()).toEqual(await server.space('team').list());
  expect(await write.outcome).toMatchObject({ ok: true, result: 4 });
});

test('of writes made together, only the one that does not fit is rejected', async () => {
  const server = await startServer();
  const memory = openMemory();
  const database: Database = {
    ...memory,
    run: (mode, work) =>
      memory.run(mode, (tables) =>
        work({
          ...tables,
          put(table, id, value) {
            if (weigh(value) > 50_000) throw new IfnewerError('storage', 'full');
            tables.put(table, id, value);
          },
        }),
      ),
  };
  const space = await (await newDevice(server)).start({}, { database }).open('team');
  const results = await Promise.allSettled([
    space.set('a', 1),
    space.set('b', 'x'.repeat(60_000)),
    space.increment('a'),
  ]);
  expect(results).toMatchObject([
    { status: 'fulfilled' },
    { reason: { code: 'storage' } },
    { status: 'fulfilled' },
  ]);
  await space.synced();
  expect(await server.space('team').list()).toMatchObject([{ key: 'a', value: 2 }]);
});
