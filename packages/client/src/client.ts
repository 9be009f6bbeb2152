import {
  checkInteger,
  checkOptions,
  checkSpaceName,
  checkType,
  expect,
  fromFailure,
  ignore,
  type Mutators,
  sortKeys,
} from '#protocol';
import { type Context, type Environment, toContext } from './context.js';
import { Coordinator } from './coordinator.js';
import { guardPending, SpaceHandle, toSignal, untilSynced } from './space.js';
import { closedError } from './status.js';
import { HEADS, type Head } from './storage/format.js';
import type {
  Client,
  ClientOptions,
  ForceOptions,
  OpenOptions,
  Status,
  Stop,
  SyncedOptions,
} from './types.js';
import { isLasting } from './wishes.js';

function toOpenOptions(options: OpenOptions | undefined): Required<OpenOptions> {
  const given = checkOptions(options, 'open', ['sync', 'maxKeys', 'maxBytes', 'fetchTimeout']);
  const { sync = 'all', maxKeys = 10_000, maxBytes = 50 * 2 ** 20, fetchTimeout = 3000 } = given;
  expect(sync === 'all' || sync === 'on-demand', 'sync', "'all' or 'on-demand'", sync);
  return {
    sync,
    maxKeys: checkInteger(maxKeys, 'maxKeys', 1),
    maxBytes: checkInteger(maxBytes, 'maxBytes', 1),
    fetchTimeout: checkInteger(fetchTimeout, 'fetchTimeout', 1, 2 ** 31 - 1),
  };
}

/** The interface `Client` gives it its types. */
export class ClientHandle {
  readonly context: Context;
  readonly coordinator: Coordinator;
  #closing: Promise<void> | undefined;

  constructor(options: ClientOptions, environment: Environment) {
    const erased = (): unknown => this.close();
    this.context = toContext(options, environment, { cleared: () => this.coordinator.recover(), erased });
    this.coordinator = new Coordinator(this.context, erased);
  }

  get status(): Status {
    return this.coordinator.board.status;
  }

  async open(name: string, options?: OpenOptions): Promise<SpaceHandle> {
    checkSpaceName(name);
    const settings = toOpenOptions(options);
    const starting = this.#start();
    const [loading, release] = this.coordinator.shelf.take(name);
    try {
      const [local] = await Promise.all([loading, starting]);
      this.#checkOpen();
      const handle = new SpaceHandle(local, settings, release);
      this.coordinator.show(local);
      return handle;
    } catch (error) {
      release();
      throw error;
    }
  }

  async spaces(): Promise<string[]> {
    const { shelf } = this.coordinator;
    await this.#start();
    await Promise.all(shelf.spaces.map(({ journal }) => journal.idle()));
    const heads = await this.context.database.run('readonly', (tables) => tables.range<Head>(HEADS));
    const open = shelf.spaces.filter(({ openings }) => openings.size > 0);
    return sortKeys([...new Set([...heads, ...open].map(({ name }) => name))]);
  }

  async synced(options?: SyncedOptions): Promise<void> {
    const signal = toSignal(options);
    const { coordinator } = this;
    const { shelf, board } = coordinator;
    const until = (holds: () => boolean): Promise<void> =>
      board.until(() => this.#checkOpen() && holds(), signal);
    await this.#start();
    do {
      const ticket = coordinator.newTicket();
      const open = shelf.spaces.map(async (local) => {
        await local.writing?.catch(ignore);
        // A space that is closed meanwhile, or that may not be read, has nothing more to receive.
        await untilSynced(local, () => local.openings.size === 0, signal).catch((error) => {
          if (error.code !== 'closed' && error.code !== 'forbidden') throw error;
        });
      });
      await Promise.all([...open, until(() => coordinator.done >= ticket)]);
      await shelf.scan();
      await until(() => {
        for (const { name, pending } of shelf.heads.values()) {
          const error = pending > 0 ? coordinator.report?.spaces.get(name)?.error : undefined;
          if (error && error.code !== 'forbidden' && isLasting(error)) throw fromFailure(error);
        }
        return board.status.pending === 0;
      });
    } while (shelf.spaces.some(({ openings, journal }) => openings.size > 0 && journal.outbox.ops.size > 0));
  }

  on(event: string, listener: (status: Status) => void): Stop {
    expect(event === 'status', 'An event', "'status'", event);
    checkType(listener, 'A listener', 'function');
    if (!this.#closing) this.#start().catch(ignore);
    return this.coordinator.board.listeners.add(listener);
  }

  disconnect(): void {
    this.coordinator.pause();
  }

  connect(): void {
    this.#start().catch(ignore);
    this.coordinator.resume();
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown().then(() => this.context.database.close());
    return this.#closing;
  }

  async erase(options?: ForceOptions): Promise<void> {
    const guard = guardPending('erase', options);
    const { coordinator } = this;
    await this.#start();
    await Promise.all(coordinator.shelf.spaces.map(({ journal }) => journal.idle()));
    await this.context.database.erase(async (tables) => {
      for (const head of await tables.range<Head>(HEADS)) guard(head);
      coordinator.announceErasure();
      this.#closing ??= this.#shutDown();
    });
  }

  async #shutDown(): Promise<void> {
    // So that #closing is set when waiting callers look.
    const stopping = this.coordinator.stop();
    await undefined;
    this.coordinator.board.recheck();
    await stopping;
  }

  #checkOpen(): true {
    if (this.#closing) throw closedError();
    return true;
  }

  #start(): Promise<void> {
    this.#checkOpen();
    return this.coordinator.start();
  }
}

export function createClientIn<Defined extends Mutators>(
  environment: Environment,
  options: ClientOptions<Defined>,
): Client<Defined> {
  return new ClientHandle(options, environment) as unknown as Client<Defined>;
}

/** Does no I/O until it is first used. */
export function createClient<Defined extends Mutators = Mutators>(
  options: ClientOptions<Defined>,
): Client<Defined> {
  return createClientIn({}, options);
}
