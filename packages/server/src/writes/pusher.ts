import { IfnewerError, ignore, sleep } from '#protocol';
import { attempt, type Push, type PushResult, type Workshop } from './attempt.js';

const TRIES_BEFORE_LEASE = 2;
const LONGEST_LEASE = 5000;
const GIVE_UP_AFTER = 30_000;

/** Commits pushes by compare-and-set, and sees to it that those that collide get their turn. */
export class Pusher {
  readonly #workshop: Workshop;
  /** For each space, the end of the line of pushes that collided. */
  readonly #lines = new Map<string, Promise<unknown>>();

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
  }

  async push(push: Push): Promise<PushResult> {
    return (await attempt(push, this.#workshop, 0)) ?? this.#inLine(push);
  }

  #inLine(push: Push): Promise<PushResult> {
    const result = Promise.resolve(this.#lines.get(push.space)).then(() => this.#insist(push));
    const end: Promise<void> = result.then(ignore, ignore).then(() => {
      if (this.#lines.get(push.space) === end) this.#lines.delete(push.space);
    });
    this.#lines.set(push.space, end);
    return result;
  }

  /** Against other servers, a push that keeps losing asks Redis for a short turn of its own. */
  async #insist(push: Push): Promise<PushResult> {
    const began = performance.now();
    let lease = 0;
    for (let tries = 1; performance.now() - began < GIVE_UP_AFTER; tries++) {
      const started = performance.now();
      const result = await attempt(push, this.#workshop, lease);
      if (result) return result;
      if (lease) await sleep(Math.random() * Math.min(tries, 50));
      const took = performance.now() - started;
      if (tries >= TRIES_BEFORE_LEASE) lease = Math.min(Math.ceil(50 + 3 * took), LONGEST_LEASE);
    }
    throw new IfnewerError('busy', 'What this write reads keeps changing before it can commit. Try again.');
  }
}
