import { ignore, messageOf } from '#protocol';
import type { Logger } from '../options.js';
import { type Connection, isCluster } from '../redis/connection.js';
import type { Layout } from '../store/layout.js';

/** The subscriber's connection: a channel for each open space, and one for revocations. */
export class Channels {
  onChange: (space: string, message: Buffer) => void = ignore;
  onRevoke: (message: string) => void = ignore;
  /** Messages may have been missed. */
  onResubscribed: () => void = ignore;
  readonly #spaces = new Set<string>();

  static async open(main: Connection, layout: Layout, logger: Logger): Promise<Channels> {
    // The same question that the scripts ask before they publish.
    const sharded = await main.run((redis) =>
      redis.call('spublish', layout.revokeChannel.concat('-probe'), '').then(
        () => true,
        (error) => (/unknown command|NOPERM/i.test(messageOf(error)) ? false : Promise.reject(error)),
      ),
    );
    const connection = await main.duplicate({
      keyPrefix: '',
      shardedSubscribers: sharded && isCluster(main.redis),
    });
    try {
      await connection.run((redis) => redis.subscribe(layout.revokeChannel));
    } catch (error) {
      connection.close();
      throw error;
    }
    return new Channels(connection, layout, sharded, logger);
  }

  private constructor(
    private readonly connection: Connection,
    private readonly layout: Layout,
    private readonly sharded: boolean,
    logger: Logger,
  ) {
    const receive = (name: Buffer, message: Buffer): void => {
      const channel = name.toString();
      try {
        if (channel === layout.revokeChannel) this.onRevoke(message.toString());
        else this.onChange(layout.spaceOf(channel), message);
      } catch (error) {
        logger.error(
          `ifnewer: a message on ${JSON.stringify(channel)} failed: ${JSON.stringify(messageOf(error))}`,
        );
      }
    };
    connection.redis.on('messageBuffer', receive).on('smessageBuffer', receive);
    connection.redis.on('ready', () => this.#resubscribe());
  }

  async subscribe(space: string): Promise<void> {
    const channel = this.layout.channelOf(space);
    this.#spaces.add(space);
    await this.connection.run((redis) =>
      this.sharded ? redis.ssubscribe(channel) : redis.subscribe(channel),
    );
  }

  async unsubscribe(space: string): Promise<void> {
    const channel = this.layout.channelOf(space);
    this.#spaces.delete(space);
    await this.connection.run(async (redis) => {
      if (!this.#spaces.has(space))
        await (this.sharded ? redis.sunsubscribe(channel) : redis.unsubscribe(channel));
    });
  }

  close(): void {
    this.connection.close();
  }

  /** ioredis resubscribes too, but does not tell when that is done. */
  async #resubscribe(): Promise<void> {
    await Promise.allSettled([
      this.connection.run((redis) => redis.subscribe(this.layout.revokeChannel)),
      ...[...this.#spaces].map((space) => this.subscribe(space)),
    ]);
    this.onResubscribed();
  }
}
