import { type Client, type OpenOptions, type Peek, peek, type Space, type Stop, watchSpace } from '#client';
import { ignore } from '#protocol';

/** One call of `client.open`, which serves every component that asks with the same arguments. */
interface Shared {
  readonly opened: Promise<Space>;
  space?: Space;
  stopWatching?: Stop;
  users: number;
  /** Makes the next user open the space anew. */
  retire(): void;
}

const sharedByClient = /* @__PURE__ */ new WeakMap<Client, Map<string, Shared>>();

function share({ client, name, options }: Opening): Shared {
  const all = sharedByClient.get(client) ?? new Map<string, Shared>();
  const id = JSON.stringify([name, options]);
  const found = all.get(id);
  if (found) return found;
  const shared: Shared = {
    opened: client.open(name, options),
    users: 0,
    retire: () => all.get(id) === shared && all.delete(id),
  };
  shared.opened.then((space) => {
    shared.space = space;
    shared.stopWatching = watchSpace(space, (isOpen) => isOpen || shared.retire());
  }, shared.retire);
  sharedByClient.set(client, all.set(id, shared));
  return shared;
}

function release(shared: Shared): void {
  // React ends old effects before it starts new ones. Closing between the two would unload the data.
  setTimeout(() => {
    if (--shared.users > 0) return;
    shared.retire();
    shared.opened.then((space) => {
      shared.stopWatching?.();
      return space.close();
    }, ignore);
  });
}

/** Keeps a space open for as long as something uses it. Making one does no I/O, so a render may. */
export class Opening {
  constructor(
    readonly client: Client,
    readonly name: string,
    readonly options: OpenOptions,
  ) {}

  /** What the client has in memory, whoever opened the space. */
  peek(): Peek | undefined {
    return peek(this.client, this.name);
  }

  /** Runs `start` once the space is open, and keeps it open until stopped. */
  follow(start: (space: Space) => Stop, fail: (error: unknown) => void): Stop {
    let stopped = false;
    let stop: Stop | undefined;
    const shared = share(this);
    shared.users++;
    shared.opened
      .then((space) => {
        if (!stopped) stop = start(space);
      })
      .catch((error) => stopped || fail(error));
    return () => {
      stopped = true;
      stop?.();
      release(shared);
    };
  }

  /** If the space is open, `action` runs before this returns. */
  async call<Result>(action: (space: Space) => Promise<Result>): Promise<Result> {
    const shared = share(this);
    shared.users++;
    try {
      return await action(shared.space ?? (await shared.opened));
    } finally {
      release(shared);
    }
  }
}
