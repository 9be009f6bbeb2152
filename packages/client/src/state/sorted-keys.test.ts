import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SortedKeys } from './sorted-keys.js';

const key = fc.string({
  unit: fc.constantFrom('a', 'b', '/', '\ue000', '\u{1f600}'),
  minLength: 1,
  maxLength: 5,
});
const byBytes = (left: string, right: string): number =>
  Buffer.compare(Buffer.from(left), Buffer.from(right));
const options = fc.record(
  { prefix: key, after: key, limit: fc.nat(9), reverse: fc.boolean() },
  { requiredKeys: [] },
);

test('lists as a sort and a filter would, whatever was added and removed', () => {
  const steps = fc.array(fc.tuple(fc.array(key, { maxLength: 600, size: 'max' }), options), { maxLength: 5 });
  const property = fc.property(steps, (rounds) => {
    const present = new Set<string>();
    const sorted = new SortedKeys([], (each) => present.has(each));
    for (const [toggled, { prefix = '', after, limit, reverse }] of rounds) {
      for (const each of toggled) if (!present.delete(each)) present.add(each);
      sorted.touch(toggled);
      const found: string[] = [];
      sorted.list({ prefix, after, limit, reverse }, (each) => found.push(each) > 0);
      const direction = reverse ? -1 : 1;
      const expected = [...present]
        .filter((each) => each.startsWith(prefix) && (!after || direction * byBytes(each, after) > 0))
        .sort((left, right) => direction * byBytes(left, right));
      expect(found).toEqual(expected.slice(0, limit));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
