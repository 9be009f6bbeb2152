import { PassThrough, Writable } from 'node:stream';
import { expect } from 'vitest';
import { jsonLines, test, untilPrinted } from './command.js';

function records(count: number): string {
  return Array.from({ length: count }, (_, id) => `{"id":${id}}\n`).join('');
}

test('what export writes, import reads back exactly', async ({ ifnewer, server, save }) => {
  const keys = Array.from({ length: 2500 }, (_, index) => `k/${index}`);
  await server.space('from').batch([
    ...keys.map((key, index) => ({
      op: 'set' as const,
      key,
      value: { index },
      ttl: index % 2 ? 600_000 + index : undefined,
    })),
    { op: 'set', key: '__proto__', value: [-0, null, '\u2028\n🛫'] },
    { op: 'set', key: 'large', value: 'x'.repeat(2 ** 20 - 2) },
  ]);
  const { stdout } = await ifnewer(['export', 'from']);
  expect(stdout.split('\n', 3)).toEqual([
    '{"key":"__proto__","value":[-0,null,"\u2028\\n🛫"]}',
    '{"key":"k/0","value":{"index":0}}',
    expect.stringMatching(/^\{"key":"k\/1","value":\{"index":1\},"expiresAt":\d+\}$/),
  ]);
  expect(await ifnewer(['import', 'to', await save('from.jsonl', stdout)])).toMatchObject({
    code: 0,
    stdout: 'Imported 2502 keys into "to".\n',
  });
  expect((await ifnewer(['export', 'to'])).stdout).toBe(stdout);
});

test('an import keeps other keys, and leaves out what has expired', async ({ ifnewer, server }) => {
  await server.space('s').batch(['kept', 'old', 'replaced'].map((key) => ({ op: 'set', key, value: 0 })));
  const stdin = '{"key":"replaced","value":1}\n{"key":"old","value":1,"expiresAt":1700000000000}\n';
  expect(jsonLines((await ifnewer(['import', 's', '-', '--json'], { stdin })).stdout)).toEqual([
    { imported: 1, expired: 1 },
  ]);
  expect((await ifnewer(['list', 's'])).stdout).toBe('kept\t0\nold\t0\nreplaced\t1\n');
});

test('a mistake on the last line writes nothing', async ({ ifnewer, raw, save }) => {
  const file = await save('bad.jsonl', `${records(2000)}{"id":7}`);
  const { code, stderr } = await ifnewer(['import', 's', file, '--key', 'id']);
  expect(code).toBe(2);
  expect(stderr).toMatch(
    /error: bad\.jsonl, line 2001: Duplicate key "7", first used on line 8\..* Nothing was written/,
  );
  expect(await raw.dbsize()).toBe(0);
});

test('a dry run needs no Redis', async ({ ifnewer }) => {
  expect(await ifnewer(['import', 's', '-', '--dry-run'], { stdin: '{"a":1}', env: {} })).toMatchObject({
    code: 0,
    stdout: 'Checked 1 key. Nothing was written.\n',
  });
});

test("the config's prefix, limits and schema apply, before the first write", async ({
  ifnewer,
  raw,
  save,
}) => {
  const validate = "(value) => (value.id === 30 ? { issues: [{ message: 'unlucky' }] } : { value })";
  const options = `{ prefix: 'app:', limits: { batchOps: 7, valueBytes: 20 }, schema: { '3*': { '~standard': { validate: ${validate} } } } }`;
  const args = [
    'import',
    's',
    '-',
    '--key',
    'id',
    '--config',
    await save('a.mjs', `export default ${options}`),
  ];
  expect((await ifnewer(args, { stdin: records(31) })).stderr).toMatch(/line 31: .*unlucky/);
  expect((await ifnewer(args, { stdin: '{"id":1,"more":"than twenty"}' })).stderr).toMatch(
    /line 1: .*valueBytes/,
  );
  expect(await raw.dbsize()).toBe(0);
  expect((await ifnewer(args, { stdin: records(30) })).code).toBe(0);
  expect((await ifnewer(['get', 's', '29', '--redis-prefix', 'app:'])).stdout).toBe('{"id":29}\n');
  expect((await ifnewer(['get', 's', '29'])).code).toBe(1);
});

test('a terminal gets a bar for checking and one for writing', async ({ ifnewer, save }) => {
  const { stderr } = await ifnewer(['import', 's', await save('a.jsonl', records(600)), '--key', 'id'], {
    isTTY: true,
  });
  expect(stderr).toMatch(/Checking .* 100% .* bytes.*Writing .* 600\/600 keys/s);
});

test('a log gets lines of progress, and Ctrl-C ends an import that waits for input', async ({
  ifnewer,
  raw,
}) => {
  const stdin = new PassThrough();
  stdin.write(records(3));
  const importing = ifnewer(['import', 's', '-', '--key', 'id'], { stdin });
  await untilPrinted(importing, /^Checking 27 bytes\n/);
  importing.interrupt();
  expect((await importing).code).toBe(130);
  expect(await raw.dbsize()).toBe(0);
});

test('when Redis refuses, an import says how far it came', async ({ ifnewer, raw }) => {
  await raw.config('SET', 'maxmemory', '1');
  const { code, stderr } = await ifnewer(['import', 's', '-', '--key', 'id'], { stdin: records(3) });
  await raw.config('SET', 'maxmemory', '0');
  expect(code).toBe(4);
  expect(stderr).toMatch(/Stopped at line 1, after 0 keys.*\nerror: .*OOM/);
});

test('export fails when its output cannot be written', async ({ ifnewer, server }) => {
  await server.space('s').set('k', 1);
  const stdout = new Writable({ write: (_chunk, _encoding, done) => done(new Error('no space left')) });
  expect(await ifnewer(['export', 's'], { stdout })).toMatchObject({
    code: 5,
    stderr: 'error: Cannot write the output: no space left\n',
  });
});

test('export names a value that is not JSON, and goes on', async ({ ifnewer, server, raw }) => {
  await server.space('s').batch(['a', 'b', 'c'].map((key) => ({ op: 'set', key, value: key })));
  for (const name of await raw.keys('*')) {
    const record = (await raw.type(name)) === 'hash' && (await raw.hgetBuffer(name, 'b'));
    if (record) await raw.hset(name, 'b', Buffer.concat([record.subarray(0, -3), Buffer.from('NaN')]));
  }
  const { code, stdout, stderr } = await ifnewer(['export', 's']);
  expect([code, jsonLines(stdout).map(({ key }) => key)]).toEqual([5, ['a', 'c']]);
  expect(stderr).toContain('Left out "b"');
});
