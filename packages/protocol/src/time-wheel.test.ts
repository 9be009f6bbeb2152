import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TimeWheel } from './time-wheel.js';

const wheelOf = (tick: number, slots: number): TimeWheel => new TimeWheel({ tick, slots, now: Date.now });

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

test('with a tick of 2 and 5 slots, deadlines beyond a turn fire in order', () => {
  const wheel = wheelOf(2, 5);
  const fired: number[][] = [];
  for (const ttl of [15, 7, 13, 9, 11]) wheel.add(ttl, () => fired.push([ttl, Date.now()]));
  vi.runAllTimers();
  expect(fired).toEqual([7, 9, 11, 13, 15].map((ttl) => [ttl, ttl + 1]));
});

test('fires once, never early and within a tick, unless cancelled', () => {
  const timers = fc.array(fc.record({ wait: fc.nat(30), ttl: fc.nat(200), cancel: fc.boolean() }));
  const sizes = fc.integer({ min: 1, max: 10 });
  const property = fc.property(sizes, sizes, timers, (tick, slots, given) => {
    const wheel = wheelOf(tick, slots);
    const delays = given.map(({ wait, ttl, cancel }) => {
      vi.advanceTimersByTime(wait);
      const deadline = Date.now() + ttl;
      const late: number[] = [];
      const stop = wheel.add(deadline, () => late.push(Date.now() - deadline));
      if (cancel) stop();
      return late;
    });
    vi.runAllTimers();
    expect(delays.map(({ length }) => length)).toEqual(given.map(({ cancel }) => Number(!cancel)));
    expect(delays.flat().filter((late) => late < 0 || late > tick)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  [1000, 3600],
  [2 ** 30, 8],
])('with a tick of %i, takes a deadline past 2^31 ms', (tick, slots) => {
  const fire = vi.fn();
  wheelOf(tick, slots).add(2 ** 32, fire);
  vi.advanceTimersByTime(2 ** 32 - 1);
  expect(fire).not.toHaveBeenCalled();
  vi.advanceTimersByTime(tick);
  expect(fire).toHaveBeenCalledOnce();
});

test('catches up after a sleep, in order', () => {
  const wheel = wheelOf(10, 4);
  const fired: number[] = [];
  for (const deadline of [5e9, 500, 30, 1e12]) wheel.add(deadline, () => fired.push(deadline));
  vi.setSystemTime(1e10);
  vi.advanceTimersToNextTimer();
  expect(fired).toEqual([30, 500, 5e9]);
});

test('is not early when the clock is set back', () => {
  vi.setSystemTime(1000);
  const times: number[] = [];
  const wheel = wheelOf(10, 4);
  wheel.add(1020, () => times.push(Date.now()));
  vi.setSystemTime(0);
  wheel.add(50, () => times.push(Date.now()));
  vi.runAllTimers();
  expect(times).toEqual([50, 1020]);
});

test('has one timer for all deadlines, and none when idle', () => {
  const wheel = wheelOf(10, 100);
  expect(vi.getTimerCount()).toBe(0);
  const stops = Array.from({ length: 1000 }, (_, index) => wheel.add(500 + index, () => {}));
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersToNextTimer();
  expect(Date.now()).toBe(500);
  for (const stop of stops) stop();
  expect(vi.getTimerCount()).toBe(0);
});

test('lets a callback add and cancel, and goes on after one that throws', () => {
  const wheel = wheelOf(10, 4);
  const fired: string[] = [];
  wheel.add(10, () => {
    cancel();
    wheel.add(0, () => fired.push('added'));
    throw new Error('broken');
  });
  const cancel = wheel.add(10, () => fired.push('cancelled'));
  wheel.add(10, () => fired.push('behind'));
  expect(() => vi.advanceTimersByTime(10)).toThrow('broken');
  vi.advanceTimersByTime(10);
  expect(fired.sort()).toEqual(['added', 'behind']);
});
