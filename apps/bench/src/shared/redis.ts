import { startRedis } from 'ifnewer/testing';
import { Redis } from 'ioredis';
import type { Results } from './results.js';
import type { Defer } from './steps.js';

type SlowlogEntry = [id: number, time: number, microseconds: number, command: string[]];

const SLOWLOG_LENGTH = 1_000_000;

/** A private, empty Redis, and a connection for looking at it. */
export async function freshRedis(results: Results, defer: Defer): Promise<{ url: string; redis: Redis }> {
  const { url, stop } = await startRedis();
  defer(stop);
  const redis = new Redis(url);
  defer(() => redis.disconnect());
  results.versions.Redis = /redis_version:(\S+)/.exec(await redis.info('server'))?.[1] ?? 'unknown';
  return { url, redis };
}

export async function usedMemory(redis: Redis): Promise<number> {
  return Number(/used_memory:(\d+)/.exec(await redis.info('memory'))?.[1]);
}

/** The name in Redis of one part of a space. */
export function spaceKey(space: string, part: string): string {
  return `ifnewer:{${space}}:${part}`;
}

/** The scripts that have run so far. */
export async function scriptTotals(redis: Redis): Promise<{ calls: number; microseconds: number }> {
  const lines = [...(await redis.info('commandstats')).matchAll(/cmdstat_eval\w*:calls=(\d+),usec=(\d+)/g)];
  const total = (group: number): number => lines.reduce((sum, line) => sum + Number(line[group]), 0);
  return { calls: total(1), microseconds: total(2) };
}

/** The milliseconds for which each script held Redis during `work`. Those under 0.2 ms count as 0. */
export async function scriptTimes(redis: Redis, work: () => Promise<unknown>): Promise<number[]> {
  const before = await scriptTotals(redis);
  await redis.config('SET', 'slowlog-max-len', SLOWLOG_LENGTH);
  await redis.config('SET', 'slowlog-log-slower-than', 200);
  await work();
  await redis.config('SET', 'slowlog-log-slower-than', -1);
  const { calls } = await scriptTotals(redis);
  const entries = (await redis.call('SLOWLOG', 'GET', SLOWLOG_LENGTH)) as SlowlogEntry[];
  await redis.call('SLOWLOG', 'RESET');
  const slow = entries.filter(([, , , [command = '']]) => /^eval/i.test(command));
  return Array.from({ length: calls - before.calls }, (_, nth) => (slow[nth]?.[2] ?? 0) / 1000);
}
