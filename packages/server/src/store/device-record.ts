import type { Answer, Failure, Mark, PushedOperation, Sequences } from '#protocol';
import type { SpaceState } from './layout.js';

const KEPT_WRITERS = 256;
const KEPT_REFUSALS = 64;
/** An mtime below this is an offset from the record's base, which only the commit knows. */
const OFFSETS = 1e9;
const MOST_DRIFT = 3_600_000_000;

/**
 * `doubt` is the last sequence number whose refusal is no longer kept. A writer that may have been forgotten
 * before it came back has `unsure`: the edit time up to which its operations may have been applied then.
 */
type Writer = [seq: number, mtime: number, editTime: number, doubt: number, unsure?: number];
/** The answers to consecutive operations of one writer. */
type Run = [writer: number, firstSeq: number, answers: Answer[]];

interface Stored {
  writers: Record<number, Writer>;
  /** The answers to the last push, whose reply may have been lost. */
  receipts: Run[];
  /** Older refusals, for a copy of the storage that has not heard them. */
  refusals: [writer: number, seq: number, failure: Failure][];
  /** The last mtime and edit time of the writers that were dropped to keep the record small. */
  dropped: [mtime: number, editTime: number];
}

export function isRefusal(answer: Answer): answer is Failure {
  return typeof answer === 'object' && !Array.isArray(answer);
}

export function withBase(answer: Answer, base: number): Answer {
  if (typeof answer === 'number') return answer < OFFSETS ? base + answer : answer;
  return isRefusal(answer) ? answer : [withBase(answer[0], base) as number, answer[1]];
}

/** An edit's time comes out a little different each time it is sent, by the link's delay and its clock's drift. */
function withDrift(time: number, latest: number): number {
  return time && time + Math.min(Math.max(latest - time, 0) / 10, MOST_DRIFT);
}

/** What a space remembers of one device, stored as `<base>:<JSON>`. It is what makes a write apply once. */
export class DeviceRecord {
  /** The first mtime of the commit that wrote the record, or 0 if there is none. */
  readonly base: number;
  readonly #stored: Stored;

  constructor(stored: Buffer | null | undefined) {
    const text = stored?.toString() ?? '0:{"writers":{},"receipts":[],"refusals":[],"dropped":[0,0]}';
    const colon = text.indexOf(':');
    this.base = Number(text.slice(0, colon));
    this.#stored = JSON.parse(text.slice(colon + 1));
    for (const writer of Object.values(this.#stored.writers))
      writer[1] = withBase(writer[1], this.base) as number;
  }

  get included(): Sequences {
    return Object.fromEntries(Object.entries(this.#stored.writers).map(([writer, [seq]]) => [writer, seq]));
  }

  /** Writers that last wrote by this mtime may be unknown. */
  forgotten(inSpace: number): number {
    return Math.max(inSpace, this.#stored.dropped[0]);
  }

  /** Whether Redis has lost an operation that it accepted. */
  lacks({ writer, seq, mtime }: Mark, forgottenInSpace: number): boolean {
    const known = this.#stored.writers[writer];
    return known ? known[0] < seq : mtime > this.forgotten(forgottenInSpace);
  }

  /** The edit time up to which a writer's operations may have been applied without this record showing it. */
  unsureUpTo(writer: number, { forgotten, now }: SpaceState): number {
    const { writers, dropped } = this.#stored;
    if (writers[writer]) return writers[writer][4] ?? 0;
    const lastEdit = Math.max(0, ...Object.values(writers).map(([, , editTime]) => editTime));
    return Math.ceil(Math.max(withDrift(forgotten, now), withDrift(dropped[1], lastEdit)));
  }

  /** The answer to an operation that was decided before. */
  recall({ writer, seq }: PushedOperation): Answer | undefined {
    const known = this.#stored.writers[writer];
    if (!known || seq > known[0]) return undefined;
    for (const [runWriter, firstSeq, answers] of this.#stored.receipts) {
      const answer = runWriter === writer ? answers[seq - firstSeq] : undefined;
      if (answer !== undefined) return withBase(answer, this.base);
    }
    const refusal = this.#stored.refusals.find((kept) => kept[0] === writer && kept[1] === seq);
    if (refusal || seq > known[3]) return refusal?.[2] ?? known[1];
    return {
      code: 'too-old',
      message:
        'Another copy of this storage sent this write, and whether it was accepted is no longer known.',
    };
  }

  /** Notes a newly decided operation. `offset` stands for its mtime. */
  advance({ writer, seq }: PushedOperation, offset: number, editTime: number, unsure: number): void {
    const [, , lastEdit = 0, doubt = 0] = this.#stored.writers[writer] ?? [];
    const known: Writer = [seq, offset, Math.max(editTime, lastEdit), doubt];
    if (editTime <= unsure) known[4] = unsure;
    this.#stored.writers[writer] = known;
  }

  /** The record's JSON after a push with these answers. */
  serialize(ops: PushedOperation[], answers: Answer[]): string {
    const { writers, refusals, dropped } = this.#stored;
    for (const [writer, firstSeq, old] of this.#stored.receipts) {
      for (const [index, answer] of old.entries()) {
        if (isRefusal(answer)) refusals.push([writer, firstSeq + index, answer]);
      }
    }
    for (const [writer, seq] of refusals.splice(0, refusals.length - KEPT_REFUSALS)) {
      const known = writers[writer];
      if (known) known[3] = Math.max(known[3], seq);
    }

    const all = Object.entries(writers);
    if (all.length > KEPT_WRITERS) {
      const pushing = new Set(ops.map(({ writer }) => writer));
      const idle = all.filter(([writer]) => !pushing.has(Number(writer))).sort(([, a], [, b]) => a[1] - b[1]);
      for (const [writer, [, mtime, editTime]] of idle.slice(0, all.length - KEPT_WRITERS)) {
        dropped[0] = Math.max(dropped[0], mtime);
        dropped[1] = Math.max(dropped[1], editTime);
        delete writers[Number(writer)];
      }
    }

    const receipts: Run[] = [];
    for (const [index, answer] of answers.entries()) {
      const { writer, seq } = ops[index] as PushedOperation;
      const run = receipts.at(-1);
      if (run?.[0] === writer && run[1] + run[2].length === seq) run[2].push(answer);
      else receipts.push([writer, seq, [answer]]);
    }
    return JSON.stringify({ writers, receipts, refusals, dropped } satisfies Stored);
  }
}
