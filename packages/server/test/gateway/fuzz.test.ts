import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFields, Tally } from '#protocol';
import { frame, Line, OPCODE } from './line.js';
import { batch, codeOf, increment, mutate, patch, remove, set, valuesOf } from './peer.js';
import { space, useRedis } from './stage.js';

const { start } = useRedis();

const op = { writer: 1, seq: 1, age: 5, floor: 0, ceiling: 2 ** 52 };
const conditions = { seen: 1, ifAbsent: false };
const drafts = [
  set('a', { b: [1] }, { ...conditions, ttl: 3_600_000 }),
  batch(patch('a', { c: 1 }), increment('n'), remove('b', { ifUnmodifiedSince: 0 })),
  mutate('put', { key: 'c' }),
];
const valid: [string, object][] = [
  ['pull', { space, cursor: 0, deflate: true }],
  ['mtimes', { space, after: 0, upTo: 2 ** 52 }],
  ['pick', { space, mtimes: [1, 2], deflate: true }],
  ['fetch', { space, keys: [['a', 1]], release: ['b'], reset: false, deflate: true }],
  ['close', { space }],
  ['push', { space, after: { writer: 1, seq: 1, mtime: 1 }, writers: [2], ops: [] }],
  ...drafts.map((draft): [string, object] => ['push', { space, writers: [], ops: [{ ...op, ...draft }] }]),
];
const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom<unknown>(
    undefined,
    0,
    -1,
    0.5,
    1e21,
    1e308,
    -1e308,
    2 ** 53 - 1,
    2 ** 53,
    '',
    '\0',
    '\ud800',
  ),
  fc.constantFrom<unknown>(
    '__proto__',
    'ÿ',
    { toString: 1 },
    { length: 1e9 },
    { constructor: null },
    [[]],
    [null],
  ),
);

function placesIn(value: unknown): [Record<string, unknown>, string][] {
  if (!isFields(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([name, child]) => [[value, name], ...placesIn(child)]) as never;
}

test('a request with any part replaced is answered, and leaves the space sound', async () => {
  const { join, team, errors } = await start({
    mutators: { put: (tx, args) => tx.set(args?.key, 1) },
  });
  const peer = await join();
  const codes = new Set<unknown>();
  let writer = 1;
  const property = fc.asyncProperty(
    fc.constantFrom(...valid),
    fc.nat(),
    junk,
    async ([name, model], at, part) => {
      const body = JSON.parse(
        JSON.stringify(model).replace('"ops":[{"writer":1', `"ops":[{"writer":${++writer}`),
      );
      const places = placesIn(body);
      const [parent, field] = places[at % places.length] as (typeof places)[number];
      parent[field] = part;
      codes.add(
        await peer.send(name, body).then(
          () => 'ok',
          ({ code }) => code,
        ),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect([codes, errors]).toEqual([new Set(['ok', 'invalid']), []]);

  const entries = await team.list();
  const tally = new Tally();
  for (const { mtime } of entries) tally.replace(0, mtime);
  const pages = await (await join()).pull(space);
  expect(valuesOf(...pages)).toEqual(Object.fromEntries(entries.map(({ key, value }) => [key, value])));
  expect(pages.at(-1)?.end).toMatchObject({ ...tally });
});

test('no frames crash the server or disturb another client', async () => {
  const { url, join, errors } = await start();
  const bystander = await join();
  await bystander.pull(space);
  const deep = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;
  const heads = [
    '',
    '0',
    '2',
    '3',
    '5',
    '6',
    'b',
    '40',
    '40/x,',
    '42',
    '421',
    '431',
    '44',
    '451-',
    '451-1',
    '47',
  ];
  const bodies = fc.oneof(
    fc.json({ maxDepth: 2 }),
    fc.string(),
    fc.constantFrom(
      '["error"]',
      '["disconnect"]',
      '["pull"]',
      '[1,{}]',
      `["pull",${deep}]`,
      `{"version":${deep}}`,
    ),
    fc.constantFrom('{"version":{"toString":1}}', '["close",{"space":"a"}]', '[{"toString":1}]'),
  );
  const frames = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.tuple(fc.constantFrom(...heads), bodies).map((parts) => frame(parts.join(''))),
    },
    fc.tuple(fc.uint8Array(), fc.nat(15)).map(([bytes, opcode]) => frame(bytes, opcode)),
    fc.uint8Array(),
  );
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.array(frames, { maxLength: 3 }),
    async (joined, sent) => {
      const line = await (joined ? Line.join(url) : Line.open(url));
      line.stream.end(Buffer.concat([...sent, frame('', OPCODE.close)]));
      await line.closed;
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 250 });
  expect(codeOf(await bystander.write(space, set('a', 1)))).toBe('ok');
  await expect.poll(() => valuesOf(...bystander.changes)).toEqual({ a: 1 });
  expect(errors).toEqual([]);
});
