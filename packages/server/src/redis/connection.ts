import { type Cluster, Redis } from 'ioredis';
import {
  type Deferred,
  deferred,
  expect,
  IfnewerError,
  ignore,
  invalid,
  isFields,
  messageOf,
  within,
} from '#protocol';
import type { RedisClient } from './scripts.js';

const READY_TIME = 5000;
const REPLY_TIME = 15_000;

export function isCluster(redis: RedisClient): redis is Cluster {
  return redis.isCluster;
}

export function mastersOf(redis: RedisClient): Redis[] {
  return isCluster(redis) ? redis.nodes('master') : [redis];
}

export function closedError(): IfnewerError {
  return new IfnewerError('closed', 'The server is closed. Create another.');
}

/** Scripts refuse with `IFNEWER <code> <message>`. Anything else may pass, so it is `unavailable`. */
function toError(error: unknown): IfnewerError {
  if (error instanceof IfnewerError) return error;
  const [, code, message] = /^(?:ERR )?IFNEWER (\S+) (.*)/.exec(messageOf(error)) ?? [];
  if (code && message) return new IfnewerError(code, message);
  // Not the error itself as the cause: ioredis attaches the command, with its values or a password.
  return new IfnewerError('unavailable', `Redis failed: ${messageOf(error)}`);
}

/** An ioredis client whose every command ends, soon, in a reply or an IfnewerError. */
export class Connection {
  readonly redis: RedisClient;
  readonly #owned: boolean;
  readonly #unanswered = new Set<(error: IfnewerError) => void>();
  #ready: Deferred<void> | undefined;
  #lastError = 'it does not answer';
  #closed = false;

  static async open(given: string | RedisClient): Promise<Connection> {
    if (typeof given !== 'string') {
      const isClient = isFields(given) && typeof given.callBuffer === 'function';
      expect(isClient, 'redis', 'a redis:// URL, or an ioredis Redis or Cluster', given);
      return new Connection(given, false).#checked();
    }
    // The URL may hold a password, so no message repeats it.
    if (!/^rediss?:\/\//.test(given) || !URL.canParse(given)) {
      throw invalid('redis must be a URL such as redis://127.0.0.1:6379, or an ioredis Redis or Cluster.');
    }
    try {
      decodeURIComponent(given);
    } catch {
      throw invalid(
        'The Redis URL has a % that escapes nothing. Pass its password through encodeURIComponent.',
      );
    }
    const redis = new Redis(given, {
      lazyConnect: true,
      retryStrategy: (attempt) => Math.min(attempt * 50, 500),
      // After a failover behind one address, the old master is a replica.
      reconnectOnError: ({ message }) => message.includes('READONLY'),
      disconnectTimeout: 100,
    });
    return new Connection(redis, true).#checked();
  }

  private constructor(redis: RedisClient, owned: boolean) {
    this.redis = redis;
    this.#owned = owned;
    redis.on('ready', this.#onReady);
    if (owned) redis.on('error', this.#onError);
  }

  /** ioredis puts this before the keys of commands, but not before patterns and channels. */
  get keyPrefix(): string {
    return this.redis.options.keyPrefix ?? '';
  }

  /** Another connection to the same Redis. */
  duplicate(options: { keyPrefix?: string; shardedSubscribers?: boolean } = {}): Promise<Connection> {
    const own = { ...options, lazyConnect: true, enableOfflineQueue: true };
    const { redis } = this;
    return new Connection(
      isCluster(redis) ? redis.duplicate([], own) : redis.duplicate(own),
      true,
    ).#checked();
  }

  async run<Reply>(command: (redis: RedisClient) => Promise<Reply>, extraTime = 0): Promise<Reply> {
    const { promise, resolve, reject } = deferred<Reply>();
    try {
      // Waiting here keeps commands out of ioredis's offline queue, which has no bound.
      if (this.redis.status !== 'ready' || this.#closed) await this.#untilReady();
      command(this.redis).then(resolve, reject);
      this.#unanswered.add(reject);
      return await within(REPLY_TIME + extraTime, promise, () => {
        this.#reconnect();
        throw new Error(`no reply in ${REPLY_TIME} ms`);
      });
    } catch (error) {
      throw toError(error);
    } finally {
      this.#unanswered.delete(reject);
    }
  }

  close(): void {
    this.#closed = true;
    // ioredis never settles the commands of a client that is closed while it reconnects.
    for (const reject of this.#unanswered) reject(closedError());
    this.#onReady();
    this.redis.off('ready', this.#onReady);
    if (this.#owned) this.redis.disconnect();
  }

  readonly #onReady = (): void => {
    this.#ready?.resolve();
    this.#ready = undefined;
  };

  readonly #onError = (error: unknown): void => {
    this.#lastError = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  };

  /** TCP takes many minutes to give up on a peer that has vanished, and ioredis waits for it. */
  #reconnect(): void {
    if (this.#owned && !isCluster(this.redis) && this.redis.status === 'ready') this.redis.stream.destroy();
  }

  #unreachable(): IfnewerError {
    return new IfnewerError(
      'unavailable',
      `Redis cannot be reached: ${this.#lastError}. Check that it runs.`,
    );
  }

  async #untilReady(): Promise<void> {
    if (!this.#closed) {
      if (this.redis.status === 'end') throw new Error('its client has been closed');
      if (this.redis.status === 'wait') this.redis.connect().catch(ignore);
      this.#ready ??= deferred();
      await within(READY_TIME, this.#ready.promise, () => {
        throw this.#unreachable();
      });
    }
    if (this.#closed) throw closedError();
  }

  async #checked(): Promise<this> {
    try {
      if (this.#owned) {
        const connected = this.redis
          .connect()
          .then(() => true)
          .catch(() => false);
        if (!(await within(READY_TIME, connected, () => false))) throw this.#unreachable();
      }
      await this.run((redis) => redis.ping());
      return this;
    } catch (error) {
      this.close();
      throw error;
    }
  }
}
