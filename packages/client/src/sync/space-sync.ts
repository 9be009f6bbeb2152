import { type Change, type Failure, ignore, PUSH_OPS, sleep, type Welcome } from '#protocol';
import type { Journal, News } from '../storage/journal.js';
import { isLasting, type SpaceReport, type SpaceWish, type Tickets } from '../wishes.js';
import type { Connection } from './connection.js';
import { HeldKeys } from './held-keys.js';
import { eraseCopy, storeChange } from './intake.js';
import { Job } from './job.js';
import { type Errand, Pull } from './pull.js';
import { Uploader } from './upload.js';

/** Changes that wait for a pull or for storage. Past this, pulling again is cheaper. */
const MOST_WAITING = 200;
/** Milliseconds between pushes while writes stream in: each push's answer and change cost storage a turn. */
const GATHER_TIME = 30;

/** Sends one space's outbox and, while some tab has it open, keeps its copy current. */
export class SpaceSync {
  /** All the tabs' wishes as one. */
  #wish: SpaceWish | undefined;
  #tickets: Tickets = {};
  #done: Tickets = {};
  #progress: SpaceReport['progress'];
  #pull: Pull | undefined;
  #held: HeldKeys | undefined;
  /** Whether the next run of the download must ask the server, rather than only evict. */
  #isBehind = false;
  #mustVerify = false;
  #waiting: Change[] = [];
  #storing = 0;
  /** Transactions that added writes since the last push began. */
  #appends = 0;
  #pushing: Promise<unknown> = Promise.resolve();
  readonly #uploader: Uploader;
  readonly #upload: Job;
  readonly #download: Job;

  constructor(
    private readonly journal: Journal,
    private readonly connection: Connection,
    private readonly onChange: () => void,
  ) {
    this.#uploader = new Uploader(journal, connection);
    this.#upload = new Job(connection, () => this.#send(), onChange);
    this.#download = new Job(
      connection,
      () => this.#receive(),
      () => this.#afterDownload(),
    );
    this.#upload.kick();
  }

  get isNeeded(): boolean {
    // Without a wish, what the download has left to do is to end the subscription.
    return !!this.#wish || !this.#upload.isIdle || (!this.#download.isIdle && !!this.connection.welcome);
  }

  get report(): SpaceReport {
    return { done: this.#done, progress: this.#progress, error: this.#download.error ?? this.#upload.error };
  }

  want(wish: SpaceWish | undefined, tickets: Tickets): void {
    const before = this.#wish;
    const isAsked = Object.entries(tickets).some(([tab, ticket]) => this.#tickets[+tab] !== ticket);
    // Without locks, the keys that a tab kept live are left to the others.
    const hasTabLeft = !!this.#held && Object.keys(this.#tickets).some((tab) => !(tab in tickets));
    const isRecast = before?.whole !== wish?.whole;
    this.#wish = wish;
    this.#tickets = tickets;
    for (const key of wish?.used ?? []) this.journal.replica.use(key);
    if (isRecast) this.#abandon();
    if (isAsked) this.#upload.kick(true);
    if (isAsked || isRecast || hasTabLeft || (wish && this.#held?.covers(wish) === false)) this.catchUp(true);
    else if (this.#held) this.#download.kick();
  }

  /** For a connection without subscriptions. */
  restart(): void {
    this.#abandon();
    this.#waiting = [];
    this.#upload.kick(true);
    this.catchUp(true);
  }

  verify(): void {
    this.#mustVerify = true;
    this.#upload.kick(true);
  }

  catchUp(urgent = false): void {
    this.#isBehind = true;
    this.#download.kick(urgent);
  }

  takeNews({ replaced, before, own, answered, appended }: News): void {
    const { head } = this.journal;
    if (appended.length > 0) this.#appends++;
    if (head.pending > 0) this.#upload.kick();
    const isForgotten = replaced && before.origin !== head.origin;
    const isRecast = !own && this.#wish?.whole === !head.whole;
    // An on-demand copy needs the keys that were written, and a moment that includes the write.
    if (isForgotten || isRecast || (this.#held && answered.length > 0)) this.catchUp();
  }

  takeChange(change: Change): void {
    const tag = this.connection.welcome?.tag;
    if (!this.#wish?.whole || !tag) return;
    if (this.#waiting.length + this.#storing >= MOST_WAITING) {
      this.#waiting = [];
      this.catchUp();
    } else if (this.#download.isIdle) {
      this.#storing++;
      storeChange(this.journal, change, tag)
        .catch(ignore)
        .then((isStored) => {
          this.#storing--;
          if (!isStored) this.catchUp();
        });
    } else {
      this.#waiting.push(change);
    }
  }

  stop(): void {
    this.#upload.stop();
    this.#download.stop();
  }

  /** Nothing more of the running download is stored. */
  #abandon(): void {
    this.#pull?.intake.end();
    this.#held?.intake.end();
    this.#pull = this.#held = undefined;
  }

  /** One push at a time, whoever asks for it. */
  #send(): Promise<void> {
    const sending = this.#pushing.then(async () => {
      while (this.#mustVerify || this.journal.head.pending > 0) {
        this.#appends = 0;
        await this.#uploader.push(this.#online());
        this.#mustVerify = false;
        if (this.#appends > 1 && this.journal.head.pending < PUSH_OPS) await sleep(GATHER_TIME);
      }
    });
    this.#pushing = sending.catch(ignore);
    return sending;
  }

  #online(): Welcome {
    const { welcome } = this.connection;
    if (!welcome) throw new Error('the connection was lost');
    return welcome;
  }

  async #receive(): Promise<void> {
    const { journal, connection } = this;
    const wish = this.#wish;
    const tickets = this.#tickets;
    const isBehind = this.#isBehind;
    this.#isBehind = false;
    // The pull brings these, unless Redis has lost them since.
    this.#waiting = [];
    if (!wish) return void (await connection.request('close', { space: journal.name }));
    const errand: Errand = {
      journal,
      connection,
      welcome: this.#online(),
      replay: async () => {
        await this.#pushing;
        this.#mustVerify = true;
        // A write that stays pending must not hold up what is read.
        await this.#send().catch((error) => (this.#mustVerify ? Promise.reject(error) : undefined));
      },
      onProgress: (progress) => {
        this.#progress = progress;
        this.onChange();
      },
    };
    try {
      // Changes that are being stored move the cursor.
      if (this.#storing > 0) await journal.refresh();
      this.#pull = wish.whole ? new Pull(errand) : undefined;
      await (this.#pull?.run() ?? this.#fetch(errand, wish, isBehind));
      if (isBehind) this.#done = tickets;
    } catch (error) {
      this.#held = undefined;
      this.#isBehind = true;
      if ((error as Failure).code === 'forbidden') await eraseCopy(journal);
      if (isLasting(error as Failure)) this.#done = tickets;
      throw error;
    }
  }

  async #fetch(errand: Errand, wish: SpaceWish, isBehind: boolean): Promise<void> {
    // Another tab keeps the copy current for now. Taking it back would only interrupt that one in turn.
    if (this.#held?.intake.isInterrupted && !isBehind) return;
    const isNew = !this.#held || this.#held.intake.isInterrupted;
    if (isNew) this.#held = new HeldKeys(this.journal);
    const held = this.#held as HeldKeys;
    if (isNew) await held.evict(wish);
    if (isNew || isBehind) await held.fetch(errand, wish);
    await held.evict(this.#wish ?? wish);
  }

  #afterDownload(): void {
    if (this.#download.isIdle) for (const change of this.#waiting.splice(0)) this.takeChange(change);
    else this.#waiting = [];
    this.onChange();
  }
}
