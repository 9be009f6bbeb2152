import { type ListOptions, sleep, type TimeWheel } from '#protocol';
import { callListener } from '../listeners.js';
import type { Stop } from '../types.js';
import type { Found, Query, View } from './view.js';

const RETRY_TIME = 1000;

interface Watcher {
  query: Query;
  listener: (found: Found) => void;
  last?: Found;
  cancelTimer?: Stop;
  isStopped?: boolean;
}

/** Tells each watcher when its answer has changed. */
export class Watchers {
  readonly #byKey = new Map<string, Set<Watcher>>();
  readonly #listings = new Set<Watcher>();
  readonly #due = new Set<Watcher>();
  #isFlushing = false;

  constructor(
    private readonly view: View,
    private readonly wheel: TimeWheel,
  ) {
    view.onTouch = (keys) => this.#touch(keys);
  }

  add(target: string | ListOptions, listener: (found: Found) => void): Stop {
    const isKey = typeof target === 'string';
    const watcher: Watcher = { query: isKey ? [target] : target, listener };
    const group = isKey ? (this.#byKey.get(target) ?? new Set()) : this.#listings;
    if (isKey) this.#byKey.set(target, group);
    group.add(watcher);
    this.#wake(watcher);
    return () => {
      watcher.isStopped = true;
      watcher.cancelTimer?.();
      this.#due.delete(watcher);
      if (group.delete(watcher) && isKey && group.size === 0) this.#byKey.delete(target);
    };
  }

  /** Call when the outbox has changed: replaying it shows which keys did. */
  async flush(): Promise<void> {
    if (this.#isFlushing || this.#byKey.size + this.#listings.size === 0) return;
    this.#isFlushing = true;
    const { view } = this;
    await undefined;
    while (this.#due.size > 0 || (!view.overlay.isCurrent && this.#byKey.size + this.#listings.size > 0)) {
      try {
        const due = [...this.#due];
        const answers = due.map(({ query }) => view.peek(query));
        const unloaded = due.filter((_, index) => !Array.isArray(answers[index]));
        // All are told of one moment, so that none sees half a batch in what another was told.
        if (unloaded.length > 0 || !view.overlay.isCurrent) {
          // Each answer has a long outbox replayed, which would take most of the time while it drains.
          if (!view.overlay.isCurrent && view.overlay.restTime > 0) await sleep(view.overlay.restTime);
          await Promise.all([view.overlay.catchUp(), ...unloaded.map(({ query }) => view.read(query))]);
          continue;
        }
        this.#due.clear();
        for (const [index, watcher] of due.entries()) this.#tell(watcher, answers[index] as Found);
      } catch {
        // Storage is failing, which the status tells.
        await sleep(RETRY_TIME);
      }
    }
    this.#isFlushing = false;
  }

  #wake(watcher: Watcher): void {
    this.#due.add(watcher);
    this.flush();
  }

  #touch(keys: string[] | undefined): void {
    for (const key of this.#byKey.size > 0 ? (keys ?? this.#byKey.keys()) : []) {
      for (const watcher of this.#byKey.get(key) ?? []) this.#wake(watcher);
    }
    for (const watcher of this.#listings) {
      const { prefix = '' } = watcher.query as ListOptions;
      if (keys?.some((key) => key.startsWith(prefix)) ?? true) this.#wake(watcher);
    }
  }

  #tell(watcher: Watcher, found: Found): void {
    if (watcher.isStopped) return;
    const { last } = watcher;
    let deadline = Infinity;
    for (const entry of found) deadline = Math.min(deadline, entry?.expiresAt ?? Infinity);
    watcher.cancelTimer?.();
    if (deadline < Infinity) watcher.cancelTimer = this.wheel.add(deadline, () => this.#wake(watcher));
    if (last?.length === found.length && last.every((entry, index) => entry === found[index])) return;
    watcher.last = found;
    // A copy, which the listener may sort.
    callListener(watcher.listener, [...found]);
  }
}
