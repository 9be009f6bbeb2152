import { createHash } from 'node:crypto';
import type { Cluster, Redis } from 'ioredis';
import { messageOf } from '#protocol';
import { lua } from './lua.generated.js';

export type RedisClient = Redis | Cluster;
export type ScriptName = keyof typeof lua;
export type Argument = string | number | Buffer;

const digests = Object.fromEntries(
  Object.entries(lua).map(([name, source]) => [name, createHash('sha1').update(source).digest('hex')]),
) as Record<ScriptName, string>;

/** Runs a script by its digest, and sends its source if Redis has lost it. Strings come back as buffers. */
export async function runScript<Reply>(
  redis: RedisClient,
  name: ScriptName,
  keys: readonly string[],
  args: readonly Argument[],
): Promise<Reply> {
  const rest = [keys.length, ...keys, ...args];
  try {
    return (await redis.callBuffer('evalsha', [digests[name], ...rest])) as Reply;
  } catch (error) {
    if (!messageOf(error).startsWith('NOSCRIPT')) throw error;
    return (await redis.callBuffer('eval', [lua[name], ...rest])) as Reply;
  }
}
