import { asIfnewerError, type Failure, type Refusal, toFailure } from '#protocol';
import { backOff } from '../random.js';
import type { Connection } from './connection.js';

const FIRST_RETRY = 100;

/** Work that runs whenever it is asked for while online, one run at a time, and again until it succeeds. */
export class Job {
  error: Failure | undefined;
  isRunning = false;
  #isWanted = false;
  #isStopped = false;
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly work: () => Promise<void>,
    private readonly onEnd: () => void,
  ) {}

  get isIdle(): boolean {
    return !this.isRunning && !this.#isWanted;
  }

  /** Asks for a run that begins after this call. After a failure it waits its turn, unless it is `urgent`. */
  kick(urgent = false): void {
    this.#isWanted = true;
    if (urgent) this.#wake();
    else if (!this.#timer) this.#run();
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  readonly #wake = (): void => {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#run();
  };

  async #run(): Promise<void> {
    const { welcome } = this.connection;
    if (this.isRunning || !this.#isWanted || this.#isStopped || !welcome) return;
    this.isRunning = true;
    this.#isWanted = false;
    try {
      await this.work();
      this.#failures = 0;
      this.error = undefined;
    } catch (cause) {
      const error: Refusal = asIfnewerError(cause, 'unavailable', 'Syncing failed');
      this.#isWanted = true;
      // A lost connection is told by the connection, and the next one starts every job.
      if (welcome === this.connection.welcome && !this.#isStopped) {
        if (error.code !== 'busy') this.error = toFailure(error);
        this.#timer = setTimeout(
          this.#wake,
          (error.retryAfter ?? 0) + backOff(this.#failures++, FIRST_RETRY),
        );
      }
    }
    this.isRunning = false;
    if (!this.#timer) this.#run();
    this.onEnd();
  }
}
