import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defaultLimits } from './limits.js';
import { deepFreeze, encodeValue, mergePatch, parseStored } from './values.js';

const encode = (value: unknown): string => encodeValue(value, defaultLimits);
const failing = (code: string, text: string): Error =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

describe('encodeValue', () => {
  test('gives back any JSON value as it was', () => {
    const values = fc.jsonValue({ stringUnit: 'binary' });
    const property = fc.property(values, (value) => {
      expect(JSON.parse(encode([value, -0]))).toEqual([value, -0]);
      expect(JSON.parse(encode(value))).toEqual(value);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each([
    [new Date(), 'an instance of Date'],
    [Number.NaN, 'NaN'],
    [-Infinity, '-Infinity'],
    [new Map(), 'an instance of Map'],
    [1n, 'a BigInt'],
    [new Uint8Array(), 'an instance of Uint8Array'],
    [new (class Task {})(), 'an instance of Task'],
    [() => {}, 'a function'],
    [Symbol('s'), 'Symbol(s)'],
    [undefined, 'undefined'],
  ])('refuses %o, naming its path', (value, found) => {
    expect(() => encode({ a: { 'b c': [0, value] } })).toThrow(
      failing('invalid', `value.a["b c"][1] is ${found},`),
    );
  });

  test('refuses holes, toJSON and cycles, but not sharing', () => {
    const shared: Record<string, unknown> = {};
    expect(encode([shared, shared])).toBe('[{},{}]');
    shared.self = shared;
    expect(() => encode(shared)).toThrow(failing('invalid', 'value.self is a cycle'));
    expect(() => encode(new Array(1))).toThrow(failing('invalid', 'value[0] is undefined'));
    expect(() => encode({ toJSON: () => 1 })).toThrow(failing('invalid', 'value.toJSON is a function'));
  });

  test('drops undefined properties, and takes plain objects of any realm', () => {
    expect(encode({ a: undefined, b: Object.create(null), c: runInNewContext('({ d: [] })') })).toBe(
      '{"b":{},"c":{"d":[]}}',
    );
    expect(encode({ a: undefined, b: -0 })).toBe('{"b":-0}');
  });

  test('holds to its limits exactly', () => {
    const limits = { ...defaultLimits, valueBytes: 10, nesting: 2 };
    expect(encodeValue('éééé', limits)).toBe('"éééé"');
    expect(() => encodeValue('ééééx', limits)).toThrow(failing('too-large', 'limits.valueBytes'));
    expect(encodeValue([[1]], limits)).toBe('[[1]]');
    expect(() => encodeValue([[[]]], limits)).toThrow(failing('too-large', 'limits.nesting'));
  });

  test('refuses a structure of 2^90 leaves without walking it', () => {
    let value: unknown = 'x'.repeat(1000);
    for (let depth = 0; depth < 90; depth++) value = [value, value];
    expect(() => encode(value)).toThrow(failing('too-large', 'limits.valueBytes'));
  });
});

test('stored text that is not JSON is corrupt', () => {
  expect(() => parseStored('k', 'NaN')).toThrow(failing('corrupt', '"k"'));
});

test('deepFreeze freezes every level', () => {
  const value = deepFreeze({ a: [{ b: {} }] });
  expect([value, value.a, value.a[0], value.a[0]?.b].every(Object.isFrozen)).toBe(true);
});

describe('mergePatch', () => {
  // The examples of RFC 7396, appendix A.
  test.each([
    ['{"a":"b"}', '{"a":"c"}', '{"a":"c"}'],
    ['{"a":"b"}', '{"b":"c"}', '{"a":"b","b":"c"}'],
    ['{"a":"b"}', '{"a":null}', '{}'],
    ['{"a":"b","b":"c"}', '{"a":null}', '{"b":"c"}'],
    ['{"a":["b"]}', '{"a":"c"}', '{"a":"c"}'],
    ['{"a":"c"}', '{"a":["b"]}', '{"a":["b"]}'],
    ['{"a":{"b":"c"}}', '{"a":{"b":"d","c":null}}', '{"a":{"b":"d"}}'],
    ['{"a":[{"b":"c"}]}', '{"a":[1]}', '{"a":[1]}'],
    ['["a","b"]', '["c","d"]', '["c","d"]'],
    ['{"a":"b"}', '["c"]', '["c"]'],
    ['{"a":"foo"}', 'null', 'null'],
    ['{"a":"foo"}', '"bar"', '"bar"'],
    ['{"e":null}', '{"a":1}', '{"e":null,"a":1}'],
    ['[1,2]', '{"a":"b","c":null}', '{"a":"b"}'],
    ['{}', '{"a":{"bb":{"ccc":null}}}', '{"a":{"bb":{}}}'],
  ])('%s with %s is %s', (target, patch, result) => {
    expect(encode(mergePatch(deepFreeze(JSON.parse(target)), JSON.parse(patch)))).toBe(result);
  });

  test('takes __proto__ and constructor as names like any other', () => {
    const text = '{"__proto__":{"admin":true},"constructor":{"prototype":{"admin":true}}}';
    expect(encode(mergePatch({}, JSON.parse(text)))).toBe(text);
    expect('admin' in {}).toBe(false);
  });
});
