import type { Redis } from 'ioredis';
import { IfnewerError } from '#protocol';
import type { Durability } from '../options.js';
import { type Connection, isCluster, mastersOf } from './connection.js';
import { Gatherer } from './gatherer.js';

/** Makes writes wait for replicas, on a connection of their own, since WAIT stalls the one that it is sent on. */
export class Replicas {
  readonly connection: Connection;
  readonly #durability: Required<Durability>;
  readonly #waits: Gatherer<Redis, null, number>;

  constructor(connection: Connection, durability: Required<Durability>) {
    const { replicas, timeout } = durability;
    this.connection = connection;
    this.#durability = durability;
    this.#waits = new Gatherer(Infinity, async (node, waiters) => {
      const reached = await connection.run(() => node.wait(replicas, timeout), timeout);
      return waiters.map(() => reached);
    });
  }

  /** `write` must write to `key` through this connection. */
  async confirm<Reply>(key: string, write: () => Promise<Reply>): Promise<Reply> {
    const node = await this.#masterOf(key);
    const { stream } = node;
    const reply = await write();
    const reached = await this.#waits.add(node, null, 0);
    // WAIT covers only what was written on its own socket.
    if (node.stream !== stream || node !== (await this.#masterOf(key))) {
      throw new IfnewerError(
        'unavailable',
        'The connection to Redis changed before replicas confirmed a write.',
      );
    }
    const { replicas, timeout } = this.#durability;
    if (reached >= replicas) return reply;
    throw new IfnewerError(
      'not-durable',
      `The write is on the master, but only ${reached} of ${replicas} replicas confirmed it in ${timeout} ms.`,
    );
  }

  #masterOf(key: string): Promise<Redis> {
    return this.connection.run(async (redis) => {
      if (!isCluster(redis)) return redis;
      const address = redis.slots[await redis.cluster('KEYSLOT', this.connection.keyPrefix + key)]?.[0];
      const node = mastersOf(redis).find(({ options }) => `${options.host}:${options.port}` === address);
      if (!node) throw new Error('no master serves the space');
      await node.ping();
      return node;
    });
  }
}
