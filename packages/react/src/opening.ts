import { type Client, type OpenOptions, type Peek, peek, type Space, type Stop } from '#client';

interface Attempt {
  readonly opened: Promise<Space>;
  space?: Space;
}

/** Keeps a space open for as long as something uses it. Making one does no I/O, so a render may. */
export class Opening {
  private attempt: Attempt | undefined;
  private users = 0;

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
    this.users++;
    this.call(async (space) => {
      if (!stopped) stop = start(space);
    }).catch((error) => stopped || fail(error));
    return () => {
      stopped = true;
      stop?.();
      this.release();
    };
  }

  /** If the space is open, `action` runs before this returns. */
  async call<Result>(action: (space: Space) => Promise<Result>): Promise<Result> {
    this.users++;
    try {
      this.attempt ??= { opened: this.client.open(this.name, this.options) };
      const { attempt } = this;
      attempt.space ??= await attempt.opened;
      return await action(attempt.space);
    } finally {
      this.release();
    }
  }

  private release(): void {
    // React ends old effects before it starts new ones. Closing between the two would unload the data.
    setTimeout(() => {
      if (--this.users > 0) return;
      void this.attempt?.space?.close();
      this.attempt = undefined;
    });
  }
}
