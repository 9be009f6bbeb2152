export interface WheelOptions {
  /** Milliseconds that one slot covers. */
  tick: number;
  slots: number;
  now: () => number;
}

interface Timer {
  /** The first tick that is not before the deadline. */
  due: number;
  fire: () => void;
}

/** Many deadlines on one timer. A deadline beyond one turn waits in its slot for a later turn. */
export class TimeWheel {
  readonly #options: WheelOptions;
  readonly #slots = new Map<number, Set<Timer>>();
  /** Every tick up to this one has fired. */
  #turned = 0;
  #wakeTick = Infinity;
  #alarm: ReturnType<typeof setTimeout> | undefined;

  constructor(options: WheelOptions) {
    this.#options = options;
  }

  /** Calls `fire` within one tick after `deadline`. Returns the function that cancels it. */
  add(deadline: number, fire: () => void): () => void {
    const { tick, slots } = this.#options;
    const present = this.#present();
    // The clock may have been set back.
    if (this.#slots.size === 0 || present < this.#turned) this.#turned = present;
    const timer: Timer = { due: Math.max(Math.ceil(deadline / tick), this.#turned + 1), fire };
    this.#insert(timer);
    const wakeTick = Math.min(timer.due, present + slots);
    if (wakeTick < this.#wakeTick) this.#wakeAt(wakeTick);
    return () => {
      this.#remove(timer);
      if (this.#slots.size === 0) this.#wakeAt(Infinity);
    };
  }

  /** Fires what is due. The wheel calls this itself; call it too when the clock has been corrected. */
  turn(): void {
    const { slots } = this.#options;
    const present = this.#present();
    const due: Timer[] = [];
    // After a long sleep, one pass over the slots finds everything.
    for (let tick = Math.max(this.#turned, present - slots) + 1; tick <= present; tick++) {
      for (const timer of this.#slots.get(tick % slots) ?? []) if (timer.due <= present) due.push(timer);
    }
    this.#turned = present;
    try {
      for (const timer of due.sort((a, b) => a.due - b.due)) if (this.#remove(timer)) timer.fire();
    } finally {
      // Those behind a callback that threw would otherwise wait for a whole turn.
      for (const timer of due)
        if (this.#remove(timer)) this.#insert(Object.assign(timer, { due: present + 1 }));
      let next = this.#slots.size > 0 ? present + 1 : Infinity;
      while (next < Infinity && !this.#slots.has(next % slots)) next++;
      this.#wakeAt(next);
    }
  }

  #present(): number {
    return Math.floor(this.#options.now() / this.#options.tick);
  }

  #insert(timer: Timer): void {
    const place = timer.due % this.#options.slots;
    this.#slots.set(place, (this.#slots.get(place) ?? new Set<Timer>()).add(timer));
  }

  #remove(timer: Timer): boolean {
    const place = timer.due % this.#options.slots;
    const slot = this.#slots.get(place);
    const removed = slot?.delete(timer) ?? false;
    if (slot?.size === 0) this.#slots.delete(place);
    return removed;
  }

  #wakeAt(wakeTick: number): void {
    clearTimeout(this.#alarm);
    this.#wakeTick = wakeTick;
    if (wakeTick === Infinity) return;
    const { tick, now } = this.#options;
    // setTimeout fires at once past 2^31 ms.
    this.#alarm = setTimeout(() => this.turn(), Math.min(Math.ceil(wakeTick * tick - now()), 2 ** 31 - 1));
  }
}
