import fc from 'fast-check';
import { expect, expectTypeOf, test } from 'vitest';
import { type ClientOptions, createClient } from '#client';
import type { Entry } from '#protocol';
import { newClient, newDevice, useServers } from './rig.js';

const startServer = useServers();
const url = 'http://127.0.0.1:1';

test.each([
  [undefined, 'an object with a url'],
  [{ url: 'localhost:3000' }, 'url must be'],
  [{ url, token: 'secret' }, 'token must be a function'],
  [{ url, user: 7 }, 'user must be a string'],
  [{ url, path: 'sync' }, 'path must be'],
  [{ url, storage: 'disk' }, 'storage must be'],
  [{ url, replay: { bytes: -1 } }, 'replay.bytes'],
  [{ url, mutator: {} }, 'no option "mutator"'],
])('createClient(%j) names what is wrong', (options, cause) => {
  const create = (): unknown => createClient(options as ClientOptions);
  expect(create).toThrow(
    expect.objectContaining({ code: 'invalid', message: expect.stringContaining(cause) }),
  );
  expect(create).not.toThrow('secret');
});

test('a bad call is refused, and writes nothing', async () => {
  const client = await newClient(await startServer());
  const space = await client.open('team');
  const calls: [() => Promise<unknown>, string, string][] = [
    [() => client.open('a{b}'), 'invalid', 'braces'],
    [() => client.open('a', { sync: 'lazy' as never }), 'invalid', 'sync must be'],
    [() => space.get(''), 'invalid', 'A key'],
    [() => space.set('\ud800', 1), 'invalid', 'surrogates'],
    [() => space.set('k'.repeat(1025), 1), 'too-large', '1024'],
    [() => space.set('a', { at: [new Date()] }), 'invalid', 'value.at[0]'],
    [() => space.set('a', undefined), 'invalid', 'undefined'],
    [() => space.set('a', 'x'.repeat(2 ** 20)), 'too-large', 'valueBytes'],
    [() => space.set('a', 1, { ttl: 0 }), 'invalid', 'ttl'],
    [() => space.set('a', 1, { ifabsent: true } as never), 'invalid', 'ifabsent'],
    [() => space.increment('a', Number.NaN), 'invalid', 'finite'],
    [() => space.batch([{ op: 'delete', key: 'a' }, { op: 'put' } as never]), 'invalid', 'operation 1'],
    [() => space.mutate('nope' as never, ...([] as never)), 'invalid', 'no mutator "nope"'],
    [() => space.list({ limit: -1 }), 'invalid', 'limit'],
    [() => space.retry('none'), 'invalid', '"none"'],
    [async () => space.watch(null as never, () => {}), 'invalid', 'null'],
    [async () => space.on('change' as never, () => {}), 'invalid', 'change'],
  ];
  for (const [call, code, cause] of calls) {
    await expect(call(), String(call)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(cause),
    });
  }
  await space.synced();
  expect([await space.list(), await space.rejected()]).toEqual([[], []]);
});

test('any key and value comes back as it went in, on another device and after a reload', async () => {
  const server = await startServer();
  const key = fc.string({ unit: 'binary', minLength: 1, maxLength: 30 });
  const samples = fc.sample(fc.tuple(key, fc.jsonValue({ stringUnit: 'binary' })), { seed: 1, numRuns: 500 });
  const written = new Map<string, unknown>([
    ...samples,
    ['__proto__', JSON.parse('{"__proto__":[]}')],
    ['zero', [-0, '\ud800']],
    ['like', { _placeholder: true, num: 0 }],
  ]);
  const space = await (await newClient(server)).open('team');
  for (const [name, value] of written) space.set(name, value);
  await space.synced();

  const device = await newDevice(server);
  const first = device.start();
  await (await first.open('team')).synced();
  await first.close();
  const again = await device.start().open('team');
  expect(new Map((await again.list()).map(({ key, value }) => [key, value]))).toEqual(written);
});

test('changing an object after set changes nothing', async () => {
  const space = await (await newClient(await startServer())).open('team');
  const value = { tags: ['a'] };
  const writing = space.set('a', value);
  value.tags.push('b');
  await (await writing).outcome;
  expect(await space.get('a')).toEqual({ tags: ['a'] });
});

test('a write that was within the default limits but is past the server’s is refused, and blocks nothing', async () => {
  const server = await startServer({ limits: { valueBytes: 1000, batchBytes: 2000, messageBytes: 20_000 } });
  const client = await newClient(server);
  client.disconnect();
  const space = await client.open('team');
  const writes = [
    await space.set('big', 'x'.repeat(2000)),
    await space.set('huge', 'x'.repeat(50_000)),
    await space.set('small', 1),
  ];
  client.connect();
  expect(await Promise.all(writes.map(({ outcome }) => outcome))).toMatchObject([
    { code: 'too-large' },
    { code: 'too-large' },
    { ok: true },
  ]);
  await expect(space.set('big', 'x'.repeat(2000))).rejects.toMatchObject({ code: 'too-large' });
});

test('the status says why the server cannot be reached', async () => {
  const server = await startServer();
  const space = await (await newClient(server, { path: '/elsewhere' })).open('team');
  await expect
    .poll(() => space.status.error)
    .toMatchObject({ code: 'unavailable', message: expect.stringContaining('/elsewhere') });
});

test('every call infers from the keys and the mutators', async () => {
  type Task = { title: string; owner?: string };
  const client = await newClient(await startServer());
  const space = await client.open<{ [key: `task/${string}`]: Task; visits: number }>('team');
  expectTypeOf(await space.get('task/1')).toEqualTypeOf<Task | undefined>();
  expectTypeOf(await space.list({ prefix: 'task/' })).toEqualTypeOf<Entry<Task>[]>();
  await space.set('task/1', { title: 'Fuel up' });
  const outcome = await (await space.mutate('claim', 'task/1')).outcome;
  if (outcome.ok) expectTypeOf(outcome.result).toEqualTypeOf<string>();
  // @ts-expect-error A task is no counter.
  const refused = await space.increment('task/1');
  expect(await refused.outcome).toMatchObject({ ok: false, code: 'invalid' });
});
