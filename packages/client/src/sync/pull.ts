// Brings a whole space up to date.
import { ASK_LIMIT, decodeMtimes, IfnewerError, ignore, type PullReply, type Welcome } from '#protocol';
import type { Draft } from '../storage/draft.js';
import { lacks } from '../storage/history.js';
import type { Journal } from '../storage/journal.js';
import type { Progress } from '../types.js';
import type { Connection } from './connection.js';
import { addDropped, addPage, Intake, type Page, prepareLoss, reveal, stage, unpack } from './intake.js';
import { lastAccepted } from './upload.js';

const IN_FLIGHT = 6;
/** A commit costs about as much as a page, so pages share one. More would hold the main thread too long. */
const BYTES_PER_COMMIT = 1e6;
const MOST_REPAIRS = 3;

type Received = [reply: PullReply, page: Page | undefined];
type End = NonNullable<PullReply['end']>;

export interface Errand {
  journal: Journal;
  connection: Connection;
  welcome: Welcome;
  /** Sends again what Redis has lost of the device's writes. */
  replay(): Promise<void>;
  onProgress(progress: Progress): void;
}

export class Pull {
  readonly intake: Intake;
  #received = 0;
  #bytes = 0;

  constructor(private readonly errand: Errand) {
    this.intake = new Intake(errand.journal);
  }

  /** The digest alone says whether the copy is right, whatever has happened to Redis or to the device. */
  async run(): Promise<void> {
    const { journal, welcome, replay } = this.errand;
    let accepted = lastAccepted(journal.head, welcome);
    for (let repairs = 0; ; ) {
      const [end, page] = await this.#pages();
      const mayBeLost = accepted && lacks(end.included, accepted);
      const { count, digest } = journal.replica.tallyWith(page?.index);
      const isRight = !mayBeLost && count === end.count && digest === end.digest;
      await this.intake.store((draft) => {
        this.#add(draft, page, end.clock, isRight);
        if (isRight) reveal(draft, end);
      });
      if (isRight) return this.#report(0, end);
      accepted = undefined;
      // First, so that the device's own writes neither flicker nor count as lost.
      if (mayBeLost) await replay();
      else if (repairs++ < MOST_REPAIRS) await this.#repair(end.clock);
      else
        throw new IfnewerError('unavailable', 'The local copy still differs from the server after a repair.');
    }
  }

  /** Stores every page but the last. */
  async #pages(): Promise<[End, Page | undefined]> {
    const { journal, connection } = this.errand;
    const { name: space, head } = journal;
    const ask = (first?: object): Promise<Received> => {
      const asked = connection.request('pull', { space, ...first }).then(async (reply) => {
        if (!reply) throw new IfnewerError('busy', 'The server has ended the pull.');
        return [reply, await unpack(reply)] as Received;
      });
      asked.catch(ignore);
      return asked;
    };
    const asked = [ask({ cursor: head.whole ? head.cursor : 0, deflate: connection.isFar })];
    const unstored: Received[] = [];
    let storing = Promise.resolve();
    try {
      for (;;) {
        const [reply, page] = await (asked.shift() as Promise<Received>);
        if (reply.end) {
          await storing;
          this.#count(reply.page, page);
          return [reply.end, page];
        }
        while (asked.length < IN_FLIGHT) asked.push(ask());
        unstored.push([reply, page]);
        storing = storing.then(() => this.#store(unstored.splice(0)));
        storing.catch(ignore);
        const bytes = unstored.reduce((sum, [, each]) => sum + (each?.bytes.length ?? 0), 0);
        if (bytes >= BYTES_PER_COMMIT || unstored.length >= IN_FLIGHT) await storing;
      }
    } finally {
      // A request that is still out would otherwise take a page of the next pull.
      await Promise.allSettled([...asked, storing]);
    }
  }

  async #store(pages: Received[]): Promise<void> {
    const [last] = pages.at(-1) ?? [];
    if (!last) return;
    await this.intake.store((draft) => {
      // A first sync shows its pages as they come, unless one of them could hold a pending write.
      const isVisible =
        !draft.head.syncedAt && !draft.head.pending && this.errand.journal.outbox.ops.size === 0;
      for (const [{ cursor }, page] of pages) this.#add(draft, page, cursor, isVisible);
    });
    for (const [reply, page] of pages) this.#count(reply.page, page);
    this.#report(last.remaining);
  }

  #add(draft: Draft, page: Page | undefined, cursor: number, isVisible: boolean): void {
    if (!isVisible) stage(draft);
    addPage(draft, page);
    Object.assign(draft.head, { whole: true, cursor });
  }

  /** Compares the live mtimes, fetches what the copy lacks, and drops what the server lacks. */
  async #repair(upTo: number): Promise<void> {
    const { journal, connection, welcome } = this.errand;
    const { name: space } = journal;
    const listed = new Set<number>();
    let epoch = 0;
    for (let after = 0, more = true; more; ) {
      const reply = await connection.request('mtimes', { space, after, upTo });
      for (after of decodeMtimes(new Uint8Array(reply.mtimes))) listed.add(after);
      this.#count(reply.mtimes);
      ({ more, epoch } = reply);
    }
    const mtimeOf = (key: string): number => journal.replica.received(key)?.mtime ?? 0;
    const held = new Set(journal.replica.receivedKeys().map(mtimeOf));
    const lacking = [...listed].filter((mtime) => !held.has(mtime));
    const most = Math.min(ASK_LIMIT, welcome.limits.messageBytes >> 5);
    for (let done = 0; done < lacking.length; ) {
      const mtimes = lacking.slice(done, done + most);
      const reply = await connection.request('pick', { space, mtimes, deflate: connection.isFar });
      const page = await unpack(reply);
      await this.intake.store((draft) => addPage(draft, page));
      done += reply.taken;
      this.#count(reply.page, page);
      this.#report(lacking.length - done);
    }
    const unlisted = journal.replica.receivedKeys().filter((key) => !listed.has(mtimeOf(key)));
    const isWiped = (journal.head.epoch || epoch) !== epoch && !journal.head.denied;
    const addLoss = await prepareLoss(journal, isWiped ? unlisted : []);
    await this.intake.store((draft) => {
      addDropped(draft, unlisted);
      addLoss(draft);
    });
  }

  #count(sent: Uint8Array | undefined, page?: Page): void {
    this.#bytes += sent?.byteLength ?? 0;
    this.#received += page?.index.mtimes.length ?? 0;
  }

  #report(remaining: number, end?: End): void {
    const received = this.#received;
    const keys = this.errand.journal.replica.tally.count;
    this.errand.onProgress({ done: !!end, received, total: received + remaining, keys, bytes: this.#bytes });
  }
}
