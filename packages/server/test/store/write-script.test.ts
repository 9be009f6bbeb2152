// write.lua as another language uses it: the shipped file, through redis-cli.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { Entry } from '#protocol';
import { lua } from '../../src/redis/lua.generated.js';
import { freshRedis, keysOf, recorder, serve } from './harness.js';

const SCRIPT = fileURLToPath(new URL('../../../../dist/lua/write.lua', import.meta.url));
const CLI = process.env.IFNEWER_REDIS_SERVER?.replace(/-server$/, '-cli') ?? 'redis-cli';

async function write(port: number, args: string[], keys = keysOf('s')): Promise<string> {
  const { stdout } = await promisify(execFile)(CLI, [
    '-p',
    `${port}`,
    '--eval',
    SCRIPT,
    ...keys,
    ',',
    ...args,
  ]);
  return stdout.trim();
}

test('a first write needs no other call, and a watcher sees each one', async () => {
  const { url, port } = await freshRedis();
  const mtime = Number(await write(port, ['set', 'é', '{"tags": []}']));
  const space = (await serve({ redis: url })).space('s');
  const states = recorder<Entry | undefined>();
  space.watch('é', states.listener);
  await expect.poll(() => states).toMatchObject([{ value: { tags: [] }, mtime }]);

  const second = Number(await write(port, ['set', 'é', '2', '60000']));
  const expiresAt = Math.floor(second / 1000) + 60_000;
  await expect.poll(() => states[1]).toMatchObject({ value: 2, mtime: second, expiresAt });
  expect(Number(await write(port, ['delete', 'é']))).toBeGreaterThan(second);
  await expect.poll(() => states.slice(2)).toEqual([undefined]);
  expect(await write(port, ['delete', 'é'])).toBe('0');
});

test('bad input is refused with its cause, and writes nothing', async () => {
  const { port, admin } = await freshRedis();
  const refusals: [string[], string][] = [
    [['set', 'k', '{"depth": NaN}'], 'NaN'],
    [['set', 'k', '[-Infinity]'], 'Infinity'],
    [['set', 'k', "{'a': 1}"], 'not JSON'],
    [['set', 'k', ''], 'not JSON'],
    [['set', '', '1'], 'A key must'],
    [['set', 'k', '1', '1.5'], 'ttl must'],
    [['set', 'k'], 'ARGV must'],
    [['get', 'k'], 'ARGV must'],
  ];
  for (const [args, cause] of refusals)
    expect(await write(port, args)).toMatch(new RegExp(`^IFNEWER invalid .*${cause}`));
  expect(await write(port, ['set', 'k', '1'], keysOf('s').reverse())).toContain('KEYS must');
  expect(await write(port, ['set', 'k', '1'], ['s'])).toContain('8 keys');
  const run = (key: Buffer | string, value: Buffer | string): Promise<unknown> =>
    admin.eval(lua.write, 8, ...keysOf('s'), 'set', key, value);
  await expect(run(Buffer.of(0xff), '1')).rejects.toThrow('UTF-8');
  await expect(run('k', Buffer.from('"é"', 'latin1'))).rejects.toThrow('UTF-8');
  await expect(run('k', `"${'x'.repeat(2 ** 20)}"`)).rejects.toThrow('too-large');
  expect(await admin.dbsize()).toBe(0);
});

test("text that only Redis's parser takes for JSON spoils only its own key", async () => {
  const { url, port } = await freshRedis();
  const space = (await serve({ redis: url })).space('s');
  await write(port, ['set', 'bad', '0x10']);
  await write(port, ['set', 'good', '16']);
  expect((await space.list()).map(({ key }) => key)).toEqual(['good']);
});
