import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createServer } from 'ifnewer/server';
import { createLink, startRedis } from 'ifnewer/testing';
import { type FaultCounts, wreakHavoc } from './faults.js';
import { ServerProcess, startBalancer } from './servers.js';
import { type Numbers, TOTAL, Writer } from './writer.js';

const CLIENTS_PER_SPACE = 10;
const LONGEST_PAUSE = 1000;
const SETTLING_TIME = 60_000;

export interface RoundOptions {
  seconds: number;
  clients: number;
  appendOnly: boolean;
}

/** Each must be 0. */
export interface Damage {
  lost: number;
  doubled: number;
  /** Spaces whose total is not that of their writes, which is half a batch. */
  torn: number;
  rejected: number;
  /** Clients that did not sync, or differ from Redis. */
  diverged: number;
  crashes: number;
}

export interface RoundResult {
  made: number;
  faults: FaultCounts;
  damage: Damage;
}

async function assess(redis: string, writers: Writer[], crashes: number): Promise<Damage> {
  const damage: Damage = { lost: 0, doubled: 0, torn: 0, rejected: 0, diverged: 0, crashes };
  const syncAll = () =>
    Promise.allSettled(
      writers.map(({ client }) => client.synced({ signal: AbortSignal.timeout(SETTLING_TIME) })),
    );
  // First all send what they have, and then all receive it.
  await syncAll();
  const syncs = await syncAll();
  const server = await createServer({ redis, auth: 'none', logger: { warn() {}, error: console.error } });
  for (const name of new Set(writers.map(({ space }) => space))) {
    const entries = await server.space<Numbers>(name).list();
    const numbers = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
    let applied = 0;
    for (const [index, writer] of writers.entries()) {
      if (writer.space !== name) continue;
      for (const times of writer.timesApplied(numbers)) {
        applied += times;
        if (times !== 1) damage[times ? 'doubled' : 'lost']++;
      }
      const space = await writer.opening;
      damage.rejected += (await space.rejected()).length;
      if (syncs[index]?.status !== 'fulfilled' || !isDeepStrictEqual(await space.list(), entries))
        damage.diverged++;
    }
    if (applied !== (numbers[TOTAL] ?? 0)) damage.torn++;
  }
  await server.close();
  return damage;
}

export async function runRound({ seconds, clients, appendOnly }: RoundOptions): Promise<RoundResult> {
  const redis = await startRedis({ appendOnly });
  const servers = [new ServerProcess(redis.url), new ServerProcess(redis.url)];
  await Promise.all(servers.map((server) => server.start()));
  const balancer = await startBalancer(servers);
  const links = await Promise.all(Array.from({ length: clients }, () => createLink(balancer.url)));
  const writers = links.map(
    (link, index) => new Writer(`client${index}`, `space${Math.floor(index / CLIENTS_PER_SPACE)}`, link),
  );

  const end = performance.now() + seconds * 1000;
  const isOver = (): boolean => performance.now() > end;
  const keepWriting = async (writer: Writer): Promise<void> => {
    for (; !isOver(); await sleep(randomInt(LONGEST_PAUSE))) await writer.write();
  };
  const [faults] = await Promise.all([
    wreakHavoc({ redis, servers, links }, isOver),
    ...writers.map(keepWriting),
  ]);
  const crashes = servers.reduce((sum, server) => sum + server.crashes, 0);
  const damage = await assess(redis.url, writers, crashes);

  await Promise.all(writers.map(({ client }) => client.close()));
  await Promise.all([...links.map((link) => link.close()), ...servers.map((server) => server.kill())]);
  balancer.close();
  await redis.stop();
  return { made: writers.reduce((sum, { made }) => sum + made, 0), faults, damage };
}
