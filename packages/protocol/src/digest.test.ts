import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '#testing';
import { Tally } from './digest.js';

const NOW = 1_800_000_000_000_000;
const mtime = fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER });

function tallyOf(...mtimes: number[]): Tally {
  const tally = new Tally();
  for (const each of mtimes) tally.replace(0, each);
  return tally;
}

test('depends on the set of mtimes, not on the way to it', () => {
  const property = fc.property(fc.array(mtime), fc.array(mtime), (kept, passing) => {
    const tally = tallyOf(...passing);
    for (const [index, each] of passing.entries()) tally.replace(each, kept[index] ?? 0);
    for (const each of kept.slice(passing.length)) tally.replace(0, each);
    expect(tally).toEqual(tallyOf(...kept.toReversed()));
  });
  fc.assert(property, { seed: 1 });
});

test('tells apart errors that would cancel in a sum', () => {
  const digests = Array.from({ length: 50_000 }, (_, step) => tallyOf(NOW - step, NOW + step).digest);
  expect(new Set(digests).size).toBe(digests.length);
});

test('is the one that the protocol documents', () => {
  expect(tallyOf(NOW, NOW + 1).digest).toBe(831_812_668_869_989);
});

test('is the same in Lua', async () => {
  const process = await startRedis();
  const redis = new Redis(process.url);
  onTestFinished(async () => {
    redis.disconnect();
    await process.stop();
  });
  const part = readFileSync(new URL('../../server/lua/parts/digest.lua', import.meta.url), 'utf8');
  const script = `${part} for at, mtime in ipairs(ARGV) do ARGV[at] = scramble(tonumber(mtime)) end return ARGV`;
  const near = Array.from({ length: 1000 }, (_, step) => NOW + step);
  const mtimes = [1, 2 ** 26 - 1, 2 ** 26, 2 ** 52, ...near, ...fc.sample(mtime, { seed: 1, numRuns: 5000 })];
  expect(await redis.eval(script, 0, ...mtimes)).toEqual(mtimes.map((each) => tallyOf(each).digest));
});
