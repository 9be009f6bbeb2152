import { IfnewerError, ignore } from '#protocol';
import type { Registry } from '../store/registry.js';
import type { Store } from '../store/store.js';

const SAMPLE = 20;
/** A sample's sweeps go out together, so together they must be as short as one whole sweep. */
const SAMPLED_ITEMS = 10;
/** The part of each period that a round may take. */
const BUDGET = 0.25;
const SCANNED_KEYS = 200;

/** Sweeps random spaces, so that those that nobody opens also lose their expired keys and old tombstones. */
export class Sampler {
  /** Spaces that had more to sweep when the last round's time was up. */
  readonly #unfinished = new Set<string>();
  #scan: AsyncGenerator<string[]> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly store: Store,
    private readonly registry: Registry,
    private readonly hz: number,
  ) {
    if (hz > 0) this.#schedule(1000 / hz);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #schedule(delay: number): void {
    this.#timer = setTimeout(async () => {
      const period = 1000 / this.hz;
      const began = performance.now();
      // Whatever failed is tried again in a later round.
      await this.#round(began + period * BUDGET).catch(ignore);
      await this.#adopt().catch(ignore);
      if (this.#timer) this.#schedule(Math.max(period - (performance.now() - began), period * (1 - BUDGET)));
    }, delay).unref();
  }

  /** However far away Redis is, a round sweeps one sample and one unfinished space. */
  async #round(deadline: number): Promise<void> {
    const inTime = (): boolean => performance.now() < deadline && this.#timer !== undefined;
    let busy: boolean[];
    do {
      const sample = await this.registry.sample(SAMPLE);
      busy = (await Promise.all(sample.map((space) => this.#sweep(space, SAMPLED_ITEMS)))).filter(Boolean);
      // A space that is still unfinished goes back to the end of the set, and so comes round again.
      for (const space of this.#unfinished) {
        this.#unfinished.delete(space);
        await this.#sweep(space);
        if (!inTime()) break;
      }
    } while (busy.length > SAMPLE / 4 && inTime());
  }

  /** Gives whether there was anything to do. */
  async #sweep(space: string, items?: number): Promise<boolean> {
    try {
      const { state, more } = await this.store.sweep(space, items);
      if (more) this.#unfinished.add(space);
      if (state.epoch === 0) await this.registry.removeIfGone(space);
      return more || state.expired > 0 || state.epoch === 0;
    } catch (error) {
      // A corrupt or newer space is reported to whoever opens it, and must not stop the round.
      if (error instanceof IfnewerError && ['corrupt', 'version'].includes(error.code)) return false;
      throw error;
    }
  }

  /** Registers, little by little, the spaces that only write.lua has written. */
  async #adopt(): Promise<void> {
    this.#scan ??= this.registry.scan(SCANNED_KEYS);
    const { done, value } = await this.#scan.next();
    if (done) this.#scan = undefined;
    else await this.registry.add(value);
  }
}
