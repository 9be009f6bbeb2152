import { io } from 'socket.io-client';
import {
  type Failure,
  type Handshake,
  messageOf,
  type Notices,
  type Refusal,
  type RequestName,
} from '#protocol';

export interface Address {
  origin: string;
  path: string;
}

export interface Traffic {
  sent: number;
  received: number;
}

/** One try at a connection. It is never reopened, so nothing is ever sent under another token. */
export interface Wire {
  /** Rejects if the wire closes first. */
  request(name: RequestName, payload: object): Promise<[refusal: Refusal | null, reply?: unknown]>;
  close(): void;
}

export interface WireEvents extends Notices {
  closed(failure?: Failure): void;
}

export type Transport = (
  address: Address,
  handshake: Handshake,
  events: WireEvents,
  traffic: Traffic,
) => Wire;

export const openSocket: Transport = ({ origin, path }, auth, events, traffic) => {
  const socket = io(origin, { path, auth, transports: ['websocket'], forceNew: true, reconnection: false });
  const sizeOf = ({ data = '' }: { data?: string | ArrayBuffer }): number =>
    typeof data === 'string' ? data.length : data.byteLength;
  socket.io.engine
    .on('packet', (packet) => {
      traffic.received += sizeOf(packet);
    })
    .on('packetCreate', (packet) => {
      traffic.sent += sizeOf(packet);
    });
  for (const name of ['welcome', 'change', 'hint', 'recheck', 'goodbye'] as const)
    socket.on(name, events[name]);
  socket.on('disconnect', () => events.closed());
  socket.on('connect_error', (error: Error & { data?: Failure }) => {
    const message = `The server at ${origin}${path} cannot be reached: ${messageOf(error)}.`;
    events.closed(error.data?.code ? error.data : { code: 'unavailable', message });
  });
  return {
    request: (name, payload) =>
      new Promise((resolve, reject) => {
        // Only an acknowledgement with a timeout is told of a disconnection.
        socket
          .timeout(2 ** 31 - 1)
          .emit(name, payload, (error: unknown, refusal: Refusal | null, reply: unknown) => {
            if (error) reject(error);
            else resolve([refusal, reply]);
          });
      }),
    close: () => socket.disconnect(),
  };
};
