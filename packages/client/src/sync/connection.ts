import {
  asIfnewerError,
  type Failure,
  fromFailure,
  type Moment,
  type Notices,
  PROTOCOL_VERSION,
  type ReplyOf,
  type RequestName,
  type RequestOf,
  toFailure,
  type Welcome,
} from '#protocol';
import type { Context } from '../context.js';
import { backOff } from '../random.js';
import { bindStorage, readMeta } from '../storage/meta.js';
import type { Connection as State } from '../types.js';
import type { Wire, WireEvents } from './transport.js';

const FIRST_RETRY = 500;
const TOKEN_TIME = 30_000;
/** A connection that lasted this long was no failure. */
const STEADY_TIME = 2000;
/** Where a round trip takes fewer milliseconds, compressing costs more time than it saves. */
const NEAR = 10;

export interface ConnectionEvents extends Pick<Notices, 'change' | 'hint'> {
  /** Online, with no subscriptions: at first, and whenever the server has dropped them. */
  fresh(): void;
  /** The state or the error has changed. */
  changed(): void;
}

const SLOW_TOKEN: Failure = { code: 'unauthenticated', message: `token() took over ${TOKEN_TIME} ms.` };
const OFFLINE: Failure = { code: 'unavailable', message: 'The connection was lost.' };

/** Keeps one socket to the server open, for as long as it exists. */
export class Connection {
  state: State = 'offline';
  error: Failure | undefined;
  /** While online. */
  welcome: Welcome | undefined;
  #wire: Wire | undefined;
  /** Rises with each try, so that an older one's events are ignored. */
  #attempt = 0;
  #failures = 0;
  #onlineSince = Infinity;
  #fastest = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly context: Context,
    private readonly events: ConnectionEvents,
  ) {
    globalThis.addEventListener?.('online', this.hurry);
  }

  get isFar(): boolean {
    return this.#fastest > NEAR;
  }

  /** Connects now, unless it is connected or about to be. */
  readonly hurry = (): void => {
    if (this.state === 'offline') this.#open();
  };

  restart(): void {
    this.#drop();
    this.#open();
  }

  close(): void {
    globalThis.removeEventListener?.('online', this.hurry);
    this.#drop();
  }

  async request<Name extends RequestName>(name: Name, payload: RequestOf<Name>): Promise<ReplyOf<Name>> {
    const { clock } = this.context;
    const wire = this.welcome && this.#wire;
    const asked = clock.steady();
    const answer = await wire?.request(name, payload).catch(() => undefined);
    if (!answer || wire !== this.#wire) throw fromFailure(OFFLINE);
    const [refusal, reply] = answer;
    if (refusal) throw Object.assign(fromFailure(refusal), { retryAfter: refusal.retryAfter });
    const end = (reply as { end?: Moment } | null)?.end;
    if (end) clock.observe(end.now, asked);
    this.#fastest = Math.min(this.#fastest, clock.steady() - asked);
    return reply as ReplyOf<Name>;
  }

  #drop(): void {
    clearTimeout(this.#timer);
    this.#attempt++;
    this.#wire?.close();
    this.#wire = this.welcome = undefined;
    this.state = 'offline';
  }

  #fail(failure: Failure | undefined): void {
    const wasSteady = performance.now() - this.#onlineSince > STEADY_TIME;
    this.#onlineSince = Infinity;
    this.#failures = wasSteady ? 0 : this.#failures + 1;
    this.#drop();
    this.error = failure && toFailure(failure);
    this.#timer = setTimeout(this.hurry, backOff(this.#failures - 1, FIRST_RETRY));
    this.events.changed();
  }

  async #open(): Promise<void> {
    const { options, database, address, transport, traffic } = this.context;
    clearTimeout(this.#timer);
    const attempt = ++this.#attempt;
    const isCurrent = (): boolean => attempt === this.#attempt;
    const fail = (failure?: Failure): void => {
      if (isCurrent()) this.#fail(failure);
    };
    this.#timer = setTimeout(fail, TOKEN_TIME, SLOW_TOKEN);
    this.state = 'connecting';
    this.events.changed();
    try {
      const [{ device, user }, token] = await Promise.all([readMeta(database), options.token?.()]);
      if (!isCurrent()) return;
      if (typeof (token ?? '') !== 'string') throw new Error('it must give a string');
      clearTimeout(this.#timer);
      const began = performance.now();
      const events: WireEvents = {
        welcome: (welcome) => {
          // TCP, TLS, the upgrade and the handshake take a round trip each.
          this.#fastest = (performance.now() - began) / 4;
          this.#bind(welcome, user).then(() => isCurrent() && this.#goOnline(welcome), fail);
        },
        change: (change) => isCurrent() && this.events.change(change),
        hint: (space) => isCurrent() && this.events.hint(space),
        recheck: () => isCurrent() && this.welcome && this.events.fresh(),
        goodbye: fail,
        closed: fail,
      };
      const owner = options.user ?? (this.context.user || user);
      const handshake = { version: PROTOCOL_VERSION, device, user: owner, token: token ?? undefined };
      this.#wire = transport(address, handshake, events, traffic);
    } catch (error) {
      fail(asIfnewerError(error, 'unauthenticated', 'token() failed'));
    }
  }

  /** Nothing is sent or received before the storage is known to be this user's. */
  async #bind({ user, limits }: Welcome, bound: string | undefined): Promise<void> {
    const { context } = this;
    if (user === bound && JSON.stringify(limits) === JSON.stringify(context.limits)) return;
    await bindStorage(context.database, user, limits).catch((error) => {
      // A full disk must not keep the outbox from draining.
      if (error.code !== 'storage' || user !== (context.options.user ?? bound)) throw error;
    });
    context.limits = limits;
    context.user = user ?? '';
  }

  #goOnline(welcome: Welcome): void {
    this.welcome = welcome;
    this.state = 'online';
    this.error = undefined;
    this.#onlineSince = performance.now();
    this.events.fresh();
    this.events.changed();
  }
}
