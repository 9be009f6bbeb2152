import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Link, PrivateRedis } from 'ifnewer/testing';
import { Redis } from 'ioredis';
import type { ServerProcess } from './servers.js';

export interface Victims {
  redis: PrivateRedis;
  servers: ServerProcess[];
  links: Link[];
}

export interface FaultCounts {
  redisKills: number;
  serverKills: number;
  linkFaults: number;
}

function pick<Item>(items: readonly Item[]): Item {
  return items[randomInt(items.length)] as Item;
}

/** So that a Redis without an append-only file comes back with old data, and not always with none. */
async function saveSnapshot({ url }: PrivateRedis): Promise<void> {
  const redis = new Redis(url);
  await redis.save();
  redis.disconnect();
}

/** Goes on until `isOver`, and leaves everything running. */
export async function wreakHavoc(
  { redis, servers, links }: Victims,
  isOver: () => boolean,
): Promise<FaultCounts> {
  const counts: FaultCounts = { redisKills: 0, serverKills: 0, linkFaults: 0 };

  async function killProcesses(): Promise<void> {
    for (let turn = 0; !isOver(); turn++) {
      await sleep(randomInt(500, 6000));
      // In turns, as a server cannot start while Redis is away.
      const server = turn % 2 ? pick(servers) : undefined;
      await (server ?? redis).kill();
      counts[server ? 'serverKills' : 'redisKills']++;
      await sleep(randomInt(2000));
      await (server ? server.start() : redis.restart());
      if (server && randomInt(2)) await saveSnapshot(redis);
    }
  }

  async function breakLink(link: Link): Promise<void> {
    for (await sleep(randomInt(5000)); !isOver(); await sleep(randomInt(10_000))) {
      link[pick(['cut', 'dropReplies', 'stall'] as const)]();
      counts.linkFaults++;
      await sleep(randomInt(2000));
      link.restore();
    }
  }

  await Promise.all([killProcesses(), ...links.map(breakLink)]);
  return counts;
}
