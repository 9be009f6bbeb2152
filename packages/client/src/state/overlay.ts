import {
  applyEdits,
  type Cell,
  type Effects,
  ignore,
  runMutator,
  type Setting,
  type Step,
  textOf,
  within,
} from '#protocol';
import { isIncluded, type Operation } from '../storage/format.js';
import type { Journal, News } from '../storage/journal.js';
import type { Pending } from './outbox.js';
import { bytesOf, deadlineOf, type Segment, type Slot } from './replica.js';

const LONG_OUTBOX = 2000;
/** A mutator that takes longer shows nothing, rather than hold up every read. */
const MUTATOR_TIME = 2000;

/** What the pending operations do to the confirmed entries. It is worked out only when someone reads. */
export class Overlay {
  readonly steps = new Map<string, Step>();
  /** The operations that are not replayed yet. Undefined when all must be replayed anew. */
  #backlog: Pending[] | undefined = [];
  #replaying: Promise<void> | undefined;

  constructor(
    private readonly journal: Journal,
    private readonly setting: () => Omit<Setting, 'now'>,
    private readonly touch: (keys: string[]) => void,
  ) {}

  get isCurrent(): boolean {
    return this.#backlog?.length === 0 && !this.#replaying;
  }

  /** Milliseconds for which a replay that nobody waits for should be put off. */
  get restTime(): number {
    const { size } = this.journal.outbox.ops;
    return !this.#backlog && size > LONG_OUTBOX ? size / 100 : 0;
  }

  take({ touched, ended, requeued, replaced, before, appended }: News): void {
    const moved = before.clock !== this.journal.head.clock;
    if (moved || requeued || replaced || touched.length + ended.length > 0) this.reset();
    else for (const pending of appended) this.#backlog?.push(pending);
  }

  reset(): void {
    this.#backlog = this.steps.size + this.journal.outbox.ops.size > 0 || this.#replaying ? undefined : [];
  }

  catchUp(): Promise<void> {
    this.#replaying ??= this.#replay().finally(() => {
      this.#replaying = undefined;
    });
    return this.#replaying;
  }

  /** Undefined for a key that is not there, 0 for one without a deadline. */
  deadline(key: string, slot = this.journal.replica.slot(key)): number | undefined {
    const step = this.steps.get(key);
    if (step) return step.cell?.deadline;
    return slot?.mtime ? deadlineOf(slot) : undefined;
  }

  /** The segment that must be loaded before the key's text can be read. */
  unloaded(key: string, slot = this.journal.replica.slot(key)): Segment | undefined {
    return slot?.mtime && !slot.segment.page && !this.steps.has(key) ? slot.segment : undefined;
  }

  readonly #cell = (key: string): Cell | undefined => {
    const slot = this.journal.replica.slot(key);
    const deadline = this.deadline(key, slot);
    if (deadline === undefined || (deadline && deadline <= this.journal.clock.serverTime())) return undefined;
    return this.steps.get(key)?.cell ?? { text: textOf(bytesOf(slot as Slot)), deadline };
  };

  async #load(keys: string[]): Promise<void> {
    for (;;) {
      const segments = new Set(keys.flatMap((key) => this.unloaded(key) ?? []));
      if (segments.size === 0) return;
      await this.journal.load(segments);
    }
  }

  async #replay(): Promise<void> {
    const { journal, steps } = this;
    while (this.#backlog?.length !== 0) {
      const batch = this.#backlog ?? [...journal.outbox.ops.values()];
      if (!this.#backlog) {
        this.touch([...steps.keys()]);
        steps.clear();
      }
      const backlog: Pending[] = [];
      const written: string[] = [];
      this.#backlog = backlog;
      try {
        for (const { op } of batch) {
          if (isIncluded(journal.head, op)) continue;
          const isBlind = !op.mutator && op.edits.every((edit) => !edit.ifAbsent && edit.op === 'set');
          const effects = isBlind ? this.#applyEdits(op) : await this.#applyReading(op);
          if (this.#backlog !== backlog) break;
          for (const step of effects?.steps ?? []) written.push(step.key) && steps.set(step.key, step);
        }
      } catch (error) {
        this.#backlog = undefined;
        throw error;
      } finally {
        this.touch(written);
      }
    }
  }

  #settingOf({ at }: Operation): Setting {
    return { ...this.setting(), now: this.journal.clock.serverTime(at) };
  }

  /** An operation that fails here shows nothing. Only the server refuses. */
  #applyEdits(op: Operation): Effects | undefined {
    try {
      return applyEdits(op, this.#cell, this.#settingOf(op));
    } catch {
      return undefined;
    }
  }

  async #applyReading(op: Operation): Promise<Effects | undefined> {
    if (!op.mutator) {
      await this.#load(op.edits.flatMap((edit) => (edit.op === 'delete' && !edit.ifAbsent ? [] : edit.key)));
      return this.#applyEdits(op);
    }
    const read = (key: string): Promise<Cell | undefined> => this.#load([key]).then(() => this.#cell(key));
    const effects = await within(MUTATOR_TIME, runMutator(op, read, this.#settingOf(op)), ignore).catch(
      ignore,
    );
    return effects && !(effects instanceof Error) ? effects : undefined;
  }
}
