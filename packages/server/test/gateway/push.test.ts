import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { defineMutators, type Mark, sleep } from '#protocol';
import { batch, codeOf, increment, mutate, patch, set } from './peer.js';
import { space, useRedis } from './stage.js';

const { start, redis } = useRedis();
const device = { device: 'laptop' };

const mutators = defineMutators({
  async claim(tx, key: string) {
    const owner = await tx.get(key);
    if (owner) tx.reject('taken', `${owner} has it.`);
    tx.set(key, tx.user.id);
    return key;
  },
  async slowAdd(tx) {
    const count = (await tx.get('count')) ?? 0;
    await sleep(20);
    tx.set('count', count + 1);
  },
  broken() {
    throw new Error('a secret');
  },
});

describe('an operation applies once', () => {
  test('when it is sent again, to any server, and gets the same answer', async () => {
    const one = await start();
    const two = await start({ prefix: one.prefix });
    const peer = await one.join(device);
    const ops = peer.number(increment('count'), patch('absent', {}), increment('count'), set('a', 1));
    const answers = await peer.push(space, ops.slice(0, 3));
    expect(answers).toMatchObject([
      [expect.any(Number), '1'],
      { code: 'missing' },
      [expect.any(Number), '2'],
    ]);
    expect(await (await two.join(device)).push(space, ops)).toEqual([...answers, expect.any(Number)]);
    expect(await one.team.get('count')).toBe(2);
  });

  test('when copies of a storage send it at the same time', async () => {
    const one = await start();
    const two = await start({ prefix: one.prefix });
    const peers = await Promise.all([one, two, one, two].map(({ join }) => join(device)));
    const ops = peers[0]?.number(...Array.from({ length: 20 }, () => increment('count'))) ?? [];
    const [first, ...others] = await Promise.all(peers.map((peer) => peer.push(space, ops)));
    expect(others).toEqual([first, first, first]);
    expect(await one.team.get('count')).toBe(20);
  });

  test('and a refusal stays one after later pushes', async () => {
    const { join, team } = await start();
    const peer = await join();
    const ops = peer.number(patch('task', { done: true }), increment('count'));
    await peer.push(space, ops);
    await peer.write(space, set('task', {}));
    await peer.write(space, set('other', 1));
    expect((await peer.push(space, ops)).map(codeOf)).toEqual(['missing', 'ok']);
    expect([await team.get('task'), await team.get('count')]).toEqual([{}, 1]);
  });

  test('also after clear()', async () => {
    const { join, team } = await start();
    const peer = await join();
    const ops = peer.number(set('a', 1));
    await peer.push(space, ops);
    await team.clear();
    await peer.push(space, ops);
    expect(await team.list()).toEqual([]);
  });

  test("and another user cannot use up a device's numbers", async () => {
    const { join, team } = await start();
    const [ada, bob] = [await join({ ...device, user: 'ada' }), await join({ ...device, user: 'bob' })];
    const ops = ada.number(increment('count'));
    await bob.push(space, ops);
    await ada.push(space, ops);
    expect(await team.get('count')).toBe(2);
  });
});

test('a push is behind when Redis lacks the operation that it follows', async () => {
  const { join, team, prefix, metric } = await start();
  const peer = await join();
  const [first, second] = [peer.number(increment('count')), peer.number(increment('count'))];
  await peer.push(space, first);
  const keys = await redis().keys(`${prefix}{*`);
  const dumps = await Promise.all(keys.map((key) => redis().dumpBuffer(key)));
  await peer.push(space, second);
  const after: Mark = { writer: peer.writer, seq: 2, mtime: (await team.stats()).clock };
  const verify = { space, after, writers: [], ops: [] };
  expect(await peer.ask('push', verify)).toEqual({ answers: [] });

  const restoring = redis().multi();
  for (const [index, key] of keys.entries()) restoring.restore(key, 0, dumps[index] as Buffer, 'REPLACE');
  await restoring.exec();
  const third = { ...verify, ops: peer.number(increment('count')) };
  const behind = { included: { [peer.writer]: 1 }, forgotten: expect.any(Number) };
  expect(await peer.ask('push', verify)).toEqual({ answers: [], behind });
  expect(await peer.ask('push', third)).toEqual({ answers: [], behind });

  await peer.push(
    space,
    second.map((op) => ({ ...op, ceiling: after.mtime })),
  );
  expect(await peer.ask('push', third)).toEqual({ answers: [[expect.any(Number), '3']] });
  expect(await metric('replays_total')).toBe(1);
});

test('one refusal refuses its whole batch, and nothing behind it', async () => {
  const { join, team } = await start();
  const peer = await join();
  const ops = peer.number(
    batch(set('a', 1), patch('absent', {})),
    batch(set('b', 1), increment('b', 2)),
    batch(),
  );
  const answers = await peer.push(space, ops);
  const entries = await team.list();
  expect(entries).toMatchObject([{ key: 'b', value: 3 }]);
  expect(answers).toMatchObject([{ code: 'missing' }, [entries[0]?.mtime, '[null,3]'], expect.any(Number)]);
});

test('a mutator that throws stops the push, which stays undecided', async () => {
  const { join, team, errors } = await start({ mutators });
  const peer = await join();
  const ops = peer.number(set('a', 1), mutate('broken'), set('b', 1));
  expect(await peer.ask('push', { space, writers: [], ops })).toEqual({
    answers: [expect.any(Number)],
    stopped: { code: 'hook-failed', message: expect.not.stringContaining('secret') },
  });
  expect(errors).toEqual([expect.stringContaining('a secret')]);
  expect(await team.get('b')).toBeUndefined();
  expect((await peer.pull(space))[0]?.end?.included).toEqual({ [peer.writer]: 1 });
});

test('pino takes the log, and refusals are counted by code', async () => {
  const lines: string[] = [];
  const { join, metric } = await start({ mutators, logger: pino({}, { write: (line) => lines.push(line) }) });
  const peer = await join();
  const ops = peer.number(patch('a', {}), patch('b', {}), mutate('broken'));
  await peer.ask('push', { space, writers: [], ops });
  expect(JSON.parse(lines.at(-1) ?? '')).toMatchObject({
    level: 50,
    msg: expect.stringContaining('a secret'),
  });
  expect(await metric('refusals_total\\{code="missing"\\}')).toBe(2);
});

test('a mutator that the server lacks is refused', async () => {
  const peer = await (await start({ mutators })).join();
  const ops = peer.number(mutate('unknown'), mutate('constructor'), mutate('__proto__'));
  expect((await peer.push(space, ops)).map(codeOf)).toEqual(['invalid', 'invalid', 'invalid']);
});

test('Redis being full is no refusal, and its message stays on the server', async () => {
  const { join, team } = await start();
  const peer = await join();
  const ops = peer.number(increment('count'));
  await redis().config('SET', 'maxmemory', 1);
  const refusal = await peer.push(space, ops).catch((error) => error);
  await redis().config('SET', 'maxmemory', 0);
  expect(refusal).toEqual({ code: 'unavailable', message: expect.not.stringContaining('OOM') });
  await peer.push(space, ops);
  expect(await team.get('count')).toBe(1);
});

describe('on two servers', () => {
  test('one of two claims wins', async () => {
    const one = await start({ mutators });
    const two = await start({ mutators, prefix: one.prefix });
    const peers = [await one.join({ user: 'ada' }), await two.join({ user: 'bob' })];
    for (const key of ['task/1', 'task/2', 'task/3']) {
      const answers = await Promise.all(peers.map((peer) => peer.write(space, mutate('claim', key))));
      const owner = await one.team.get(key);
      expect(owner === 'ada' ? answers : answers.reverse()).toEqual([
        [expect.any(Number), JSON.stringify(key)],
        { code: 'taken', message: `${owner} has it.` },
      ]);
    }
  });

  test('fifty writers of one key end at the exact sum', async () => {
    const one = await start();
    const two = await start({ prefix: one.prefix });
    const peers = await Promise.all(Array.from({ length: 50 }, (_, index) => (index % 2 ? one : two).join()));
    const results = new Set<unknown>();
    await Promise.all(
      peers.map(async (peer) => {
        for (let round = 0; round < 4; round++) {
          results.add(((await peer.write(space, increment('count'))) as [number, string])[1]);
        }
      }),
    );
    expect([await one.team.get('count'), results.size]).toEqual([200, 200]);
  });

  test('a slow mutator gets its turn at a key that never rests', async () => {
    const one = await start({ mutators });
    const two = await start({ mutators, prefix: one.prefix });
    const [slow, quick] = [await one.join(), await two.join()];
    let added = 0;
    let done = false;
    const hammering = (async (): Promise<void> => {
      for (; !done; added++) await quick.write(space, increment('count'));
    })();
    await expect.poll(() => added).toBeGreaterThan(0);
    expect(codeOf(await slow.write(space, mutate('slowAdd')))).toBe('ok');
    done = true;
    await hammering;
    expect(await one.team.get('count')).toBe(added + 1);
  });
});
