import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { isFree } from './ports.js';
import { type PrivateRedis, type RedisOptions, startRedis } from './redis.js';

afterEach(() => vi.unstubAllEnvs());

async function startWithClient(options?: RedisOptions): Promise<[PrivateRedis, Redis]> {
  const redis = await startRedis(options);
  const client = new Redis(redis.url, { retryStrategy: () => 20, maxRetriesPerRequest: null });
  client.on('error', () => {});
  onTestFinished(async () => {
    client.disconnect();
    await redis.stop();
  });
  return [redis, client];
}

test.each([
  { appendOnly: true, expected: 'world' },
  { appendOnly: false, expected: null },
])('after a kill with appendOnly $appendOnly, a key is $expected', async ({ appendOnly, expected }) => {
  const [redis, client] = await startWithClient({ appendOnly });
  await client.set('hello', 'world');
  await redis.kill();
  expect(await isFree(redis.port)).toBe(true);
  await redis.restart();
  expect(await client.get('hello')).toBe(expected);
});

test('a folder keeps its data for the next Redis, and serves one at a time', async () => {
  const dir = await mkdtemp(join(tmpdir(), 'ifnewer folder '));
  onTestFinished(() => rm(dir, { recursive: true }));
  const [first, writer] = await startWithClient({ dir, appendOnly: true });
  await writer.set('hello', 'world');
  await expect(startRedis({ dir })).rejects.toThrow(`The Redis on port ${first.port} is using`);
  await first.stop();
  const [, reader] = await startWithClient({ dir, appendOnly: true });
  expect(await reader.get('hello')).toBe('world');
});

test('extra arguments reach Redis', async () => {
  const [, client] = await startWithClient({ args: ['--maxmemory', '10mb', '--loglevel', 'warning'] });
  expect(await client.info('memory')).toContain('maxmemory:10485760');
});

test('what keeps Redis from starting is named', async () => {
  const [redis] = await startWithClient();
  await expect(startRedis({ port: redis.port })).rejects.toThrow(`Port ${redis.port} is in use`);
  await expect(startRedis({ port: 70_000 })).rejects.toMatchObject({ code: 'invalid' });
  await expect(startRedis({ args: ['--no-such-setting', '1'] })).rejects.toThrow('no-such-setting');
  vi.stubEnv('IFNEWER_REDIS_SERVER', 'no-such-server');
  await expect(startRedis()).rejects.toThrow('Cannot run "no-such-server"');
  vi.stubEnv('IFNEWER_REDIS_SERVER', '');
  vi.stubEnv('PATH', import.meta.dirname);
  await expect(startRedis()).rejects.toMatchObject({
    name: 'IfnewerError',
    code: 'unavailable',
    message: expect.stringContaining('Neither redis-server nor valkey-server'),
  });
});

test.each([
  ['runs out of work', ''],
  ['is killed', 'process.kill(process.pid, "SIGKILL")'],
])('Redis goes when its parent %s', async (_, ending) => {
  const script = `
    import { writeSync } from 'node:fs';
    import { startRedis } from '${new URL('./redis.ts', import.meta.url)}';
    writeSync(1, String((await startRedis()).port));
    ${ending}`;
  const parent = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script]);
  const [[port]] = await Promise.all([once(parent.stdout, 'data'), once(parent, 'exit')]);
  await expect.poll(() => isFree(Number(port))).toBe(true);
});
