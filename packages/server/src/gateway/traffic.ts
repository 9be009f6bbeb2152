import type { EventEmitter } from 'node:events';
import type { Core } from '../core.js';
import { RUNNING_REQUESTS } from './scheduler.js';
import { cut, type Wire } from './sockets.js';

/** The memory that a queued packet takes beside its data. */
const PACKET_COST = 256;
/** The largest reply, but for two values that may overshoot its pages. */
const REPLY_BYTES = 4 * 1024 * 1024;

interface Packet {
  data?: string | Uint8Array;
}

/** Measures what one connection sends and is sent. socket.io itself queues for a slow reader without bound. */
export class Traffic {
  /** The client has left more than `backlogBytes` unread. */
  lagging = false;
  #backlog = 0;
  #received = 0;

  constructor(wire: Wire, { settings, metrics }: Core, onLagChange: () => void) {
    const { backlogBytes, valueBytes } = settings.limits;
    const hardCap = backlogBytes + RUNNING_REQUESTS * (REPLY_BYTES + 2 * valueBytes);
    const setLagging = (lagging: boolean): void => {
      if (lagging === this.lagging) return;
      this.lagging = lagging;
      onLagChange();
    };
    const queue = (bytes: number): void => {
      this.#backlog += PACKET_COST + bytes;
      if (this.#backlog > hardCap) cut(wire);
    };

    wire.on('packetCreate', ({ data = '' }: Packet) => {
      const bytes = Buffer.byteLength(data);
      metrics.sentBytes.inc(bytes);
      // A writable transport takes the packet at once.
      if (wire.transport.writable) return;
      queue(bytes);
      setLagging(this.#backlog > backlogBytes);
    });
    wire.on('drain', () => {
      this.#backlog = 0;
      setLagging(false);
    });
    // ws answers each ping by itself, past engine.io's queue.
    (wire.request as unknown as { websocket: EventEmitter }).websocket.on('ping', () => {
      if (wire.request.socket.writableLength > 0) queue(0);
    });
    wire.on('packet', ({ data = '' }: Packet) => {
      const bytes = Buffer.byteLength(data);
      metrics.receivedBytes.inc(bytes);
      this.#received += bytes;
      // No request has attachments, and socket.io would collect ten of the largest size.
      if (typeof data !== 'string') cut(wire);
    });
  }

  /** The bytes received since the last call. */
  takeReceived(): number {
    const bytes = this.#received;
    this.#received = 0;
    return bytes;
  }
}
