import { startRedis } from 'ifnewer/testing';
import { Redis } from 'ioredis';
import type { Results } from './results.js';
import type { Defer } from './steps.js';

type SlowlogEntry = [id: number, time: number, microseconds: number, command: string[]];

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

export async function scriptCalls(redis: Redis): Promise<number> {
  const counts = (await redis.info('commandstats')).matchAll(/cmdstat_eval\w*:calls=(\d+)/g);
  return [...counts].reduce((sum, match) => sum + Number(match[1]), 0);
}

/** The longest that a script held Redis during `work`, in milliseconds; 0 if none took 0.2 ms. */
export async function longestScript(redis: Redis, work: () => Promise<unknown>): Promise<number> {
  await redis.config('SET', 'slowlog-max-len', 1_000_000);
  await redis.config('SET', 'slowlog-log-slower-than', 200);
  await work();
  await redis.config('SET', 'slowlog-log-slower-than', -1);
  const entries = (await redis.call('SLOWLOG', 'GET', 1_000_000)) as SlowlogEntry[];
  await redis.call('SLOWLOG', 'RESET');
  const scripts = entries.filter(([, , , [command = '']]) => /^eval/i.test(command));
  return scripts.reduce((longest, [, , microseconds]) => Math.max(longest, microseconds / 1000), 0);
}
