import type { Core } from '../core.js';
import { RUNNING_REQUESTS } from './scheduler.js';
import { cut, type Wire } from './sockets.js';

/** The memory that a queued packet takes beside its data. */
const PACKET_COST = 256;
/** The largest reply, but for two values that may overshoot its pages. */
const REPLY_BYTES = 4 * 1024 * 1024;
/** How socket.io begins an emitted message. */
const EVENT = '2';

interface Packet {
  data?: string | Uint8Array;
}

/** Measures what one connection sends and is sent. socket.io itself queues for a slow reader without bound. */
export class Traffic {
  /** The client has left more than `backlogBytes` unread. */
  lagging = false;
  #backlog = 0;
  /** Several requests can be read before the first is handed on. */
  readonly #requestSizes: number[] = [];

  constructor(wire: Wire, { settings, metrics }: Core, onLagChange: () => void) {
    const { backlogBytes, valueBytes } = settings.limits;
    const hardCap = backlogBytes + RUNNING_REQUESTS * (REPLY_BYTES + 2 * valueBytes);
    const setLagging = (lagging: boolean): void => {
      if (lagging === this.lagging) return;
      this.lagging = lagging;
      onLagChange();
    };

    wire.on('packetCreate', ({ data = '' }: Packet) => {
      const bytes = Buffer.byteLength(data);
      metrics.sentBytes.inc(bytes);
      // A writable transport takes the packet at once.
      if (wire.transport.writable) return;
      this.#backlog += PACKET_COST + bytes;
      if (this.#backlog > hardCap) cut(wire);
      setLagging(this.#backlog > backlogBytes);
    });
    wire.on('drain', () => {
      this.#backlog = 0;
      setLagging(false);
    });
    wire.on('packet', ({ data = '' }: Packet) => {
      const bytes = Buffer.byteLength(data);
      metrics.receivedBytes.inc(bytes);
      // No request has attachments, and socket.io would collect ten of the largest size.
      if (typeof data !== 'string') cut(wire);
      else if (data.startsWith(EVENT)) this.#requestSizes.push(bytes);
    });
  }

  /** Call it once for each request, as that is handed on. */
  takeRequestSize(): number {
    return this.#requestSizes.shift() ?? 0;
  }
}
