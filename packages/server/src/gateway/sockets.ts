import type { Server, Socket } from 'socket.io';
import type { Notices } from '#protocol';

/** Nothing that a client sends is typed until it has been checked. */
type Unchecked = Record<string, (...args: unknown[]) => void>;

export type Io = Server<Unchecked, Notices>;
export type ClientSocket = Socket<Unchecked, Notices>;
/** The engine.io connection under a socket. */
export type Wire = ClientSocket['conn'];

/** Unlike `close`, which first waits for the client to read what was sent. */
export function cut(wire: Wire): void {
  wire.request.socket.destroy();
}

/**
 * Takes any bytes as the answer to a ping. On a slow link the real pong waits behind a large push, and engine.io
 * would close the connection each time that the push is sent.
 */
export function takeBytesAsPong(wire: Wire): void {
  wire.on('packetCreate', ({ type }: { type: string }) => {
    if (type === 'ping')
      wire.request.socket.once('data', () => wire.transport.emit('packet', { type: 'pong' }));
  });
}
