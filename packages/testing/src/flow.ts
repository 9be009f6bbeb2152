import type { Socket } from 'node:net';

const SLICE_BYTES = 16 * 1024;
const WINDOW_BYTES = 1024 * 1024;

/** One direction of a link, shared by all of its connections. */
export interface Lane {
  stalled(): boolean;
  /** When bytes that set out now arrive, on the clock of `performance.now()`. */
  arrival(bytes: number): number;
  deliver(chunk: Buffer, to: Socket): void;
}

/** Carries one socket's bytes to another, in order, reading no faster than they can be passed on. */
export class Flow {
  readonly #from: Socket;
  readonly #to: Socket;
  readonly #lane: Lane;
  readonly #inFlight: { chunk: Buffer; arrival: number }[] = [];
  #bytesInFlight = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(from: Socket, to: Socket, lane: Lane) {
    this.#from = from;
    this.#to = to;
    this.#lane = lane;
    const advance = (): void => this.advance();
    from.on('data', (chunk: Buffer) => this.#accept(chunk));
    from.on('end', advance).on('close', advance);
    to.on('drain', advance).on('close', advance);
  }

  #accept(data: Buffer): void {
    for (let start = 0; start < data.length; start += SLICE_BYTES) {
      const chunk = data.subarray(start, start + SLICE_BYTES);
      this.#inFlight.push({ chunk, arrival: this.#lane.arrival(chunk.length) });
    }
    this.#bytesInFlight += data.length;
    this.advance();
  }

  #blocked(): boolean {
    return this.#lane.stalled() || this.#to.writableNeedDrain;
  }

  /** Passes on whatever has arrived, and after it the end of the connection. */
  advance(): void {
    clearTimeout(this.#timer);
    for (let next = this.#inFlight[0]; next && !this.#blocked(); next = this.#inFlight[0]) {
      const wait = next.arrival - performance.now();
      if (wait > 0 && this.#to.writable) {
        this.#timer = setTimeout(() => this.advance(), wait);
        break;
      }
      this.#inFlight.shift();
      this.#bytesInFlight -= next.chunk.length;
      if (this.#to.writable) this.#lane.deliver(next.chunk, this.#to);
    }

    if (this.#blocked() || this.#bytesInFlight > WINDOW_BYTES) this.#from.pause();
    else this.#from.resume();

    if (this.#bytesInFlight > 0 || this.#lane.stalled()) return;
    if (this.#from.destroyed) this.#to.destroySoon();
    else if (this.#from.readableEnded) this.#to.end();
  }
}
