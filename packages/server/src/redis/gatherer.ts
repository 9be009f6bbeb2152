import { type Deferred, deferred } from '#protocol';

interface Waiting<Item, Result> extends Deferred<Result> {
  item: Item;
  weight: number;
}

/** Lets calls that arrive together share one: for each name, one call is out while the next one gathers. */
export class Gatherer<Name, Item, Result> {
  readonly #queues = new Map<Name, Waiting<Item, Result>[]>();
  readonly #send: (name: Name, items: Item[]) => Promise<Result[]>;
  readonly #mostWeight: number;

  constructor(mostWeight: number, send: (name: Name, items: Item[]) => Promise<Result[]>) {
    this.#mostWeight = mostWeight;
    this.#send = send;
  }

  add(name: Name, item: Item, weight: number): Promise<Result> {
    const waiting = { ...deferred<Result>(), item, weight };
    const queue = this.#queues.get(name);
    if (queue) {
      queue.push(waiting);
    } else {
      this.#queues.set(name, [waiting]);
      setImmediate(() => this.#drain(name));
    }
    return waiting.promise;
  }

  async #drain(name: Name): Promise<void> {
    const queue = this.#queues.get(name) ?? [];
    while (queue.length > 0) {
      let weight = 0;
      const over = queue.findIndex((waiting, index) => {
        weight += waiting.weight;
        return index > 0 && weight > this.#mostWeight;
      });
      const taken = queue.splice(0, over < 0 ? queue.length : over);
      try {
        const results = await this.#send(
          name,
          taken.map(({ item }) => item),
        );
        for (const [index, { resolve }] of taken.entries()) resolve(results[index] as Result);
      } catch (error) {
        // Those behind would each wait out the same failure.
        for (const { reject } of [...taken, ...queue.splice(0)]) reject(error);
      }
    }
    this.#queues.delete(name);
  }
}
