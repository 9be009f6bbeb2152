import type { FeedChange, FeedListener, Feeds } from '../live/feeds.js';
import type { HeldKeys } from './held-keys.js';
import type { ClientSocket, Io } from './sockets.js';

export interface Member {
  socket: ClientSocket;
  /** Redis has lost writes to the space. */
  rewound(): void;
}

/** The sockets of this server that follow one space. */
export class Room implements FeedListener {
  readonly ready: Promise<void>;
  /** Those that take every change. */
  readonly #whole = new Set<Member>();
  /** Those of them that are too far behind to be sent any, each with the count of notices when it fell behind. */
  readonly #paused = new Map<Member, number>();
  readonly #onDemand = new Map<Member, HeldKeys>();
  readonly #name: string;
  readonly #stop: () => void;
  #notices = 0;

  constructor(
    private readonly io: Io,
    feeds: Feeds,
    private readonly space: string,
    private readonly onEmpty: () => void,
  ) {
    // Every socket is also in a room named by its id, which has no colon.
    this.#name = `space:${space}`;
    const { ready, stop } = feeds.listen(space, this);
    this.ready = ready;
    this.#stop = stop;
  }

  /** For the whole space, or for some keys. This replaces how the member followed it before. */
  join(member: Member, held?: HeldKeys): void {
    this.#remove(member);
    if (held) {
      this.#onDemand.set(member, held);
    } else {
      this.#whole.add(member);
      member.socket.join(this.#name);
    }
  }

  leave(member: Member): void {
    this.#remove(member);
    if (this.#whole.size + this.#onDemand.size > 0) return;
    this.#stop();
    this.onEmpty();
  }

  pause(member: Member): void {
    if (!this.#whole.has(member) || this.#paused.has(member)) return;
    this.#paused.set(member, this.#notices);
    member.socket.leave(this.#name);
  }

  resume(member: Member): void {
    const notices = this.#paused.get(member);
    if (notices === undefined) return;
    this.#paused.delete(member);
    member.socket.join(this.#name);
    if (notices < this.#notices) member.socket.emit('hint', this.space);
  }

  change(change: FeedChange): void {
    const { space, epoch, previous, clock, included, page } = change;
    this.#notices++;
    if (this.#whole.size > this.#paused.size) {
      const encoded = { space, epoch, previous, clock, included, page: page.toString('base64') };
      this.io.to(this.#name).emit('change', encoded);
    }
    for (const held of this.#onDemand.values()) held.change(change);
  }

  hint(): void {
    this.#notices++;
    this.io.to(this.#name).emit('hint', this.space);
    for (const held of this.#onDemand.values()) held.hint();
  }

  rewound(): void {
    for (const member of [...this.#whole, ...this.#onDemand.keys()]) member.rewound();
  }

  #remove(member: Member): void {
    if (this.#whole.delete(member)) member.socket.leave(this.#name);
    this.#paused.delete(member);
    this.#onDemand.delete(member);
  }
}

export class Rooms {
  readonly #rooms = new Map<string, Room>();

  constructor(
    private readonly io: Io,
    private readonly feeds: Feeds,
  ) {}

  /** A room lasts until its last member leaves, so join it at once. */
  open(space: string): Room {
    const room =
      this.#rooms.get(space) ?? new Room(this.io, this.feeds, space, () => this.#rooms.delete(space));
    this.#rooms.set(space, room);
    return room;
  }
}
