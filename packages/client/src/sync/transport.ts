// The client's side of the socket.io protocol (revision 5, over Engine.IO 4), on one websocket. socket.io-client
// would add half again to the bundle, for transports and reconnection that are not used.
import {
  type Deferred,
  deferred,
  type Failure,
  type Handshake,
  ignore,
  type Notices,
  type Refusal,
  type RequestName,
} from '#protocol';
import { openWebSocket } from '#websocket';

const CONNECT_TIME = 20_000;
/** Its type, the count of its binary attachments, and the number of the request that it answers. */
const PACKET = /^(4?\d)(?:(\d+)-)?(\d*)/;
const [OPEN, PING, PONG] = ['0', '2', '3'];
const [CONNECT, DISCONNECT, EVENT, ACK, REFUSED, BINARY_ACK] = ['40', '41', '42', '43', '44', '46'];

type Acknowledgement = [refusal: Refusal | null, reply?: unknown];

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
  request(name: RequestName, payload: object): Promise<Acknowledgement>;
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

export const openSocket: Transport = ({ origin, path }, handshake, events, traffic) => {
  const socket = openWebSocket(`${origin.replace('http', 'ws')}${path}/?EIO=4&transport=websocket`);
  const unanswered = new Map<number, Deferred<Acknowledgement>>();
  let lastRequest = 0;
  let silenceLimit = CONNECT_TIME;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  let isAccepted = false;
  /** Set while an acknowledgement waits for its attachment, of which no reply has more than one. */
  let attach: ((bytes: ArrayBuffer) => void) | undefined;

  const send = (text: string): void => {
    traffic.sent += text.length;
    socket.send(text);
  };
  const close = (): void => {
    clearTimeout(watchdog);
    globalThis.removeEventListener?.('offline', drop);
    socket.onmessage = socket.onclose = null;
    socket.close();
    for (const { reject } of unanswered.values()) reject(new Error('closed'));
    unanswered.clear();
  };
  const fail = (failure?: Failure): void => {
    close();
    events.closed(failure);
  };
  const drop = (): void => {
    const message = `The server at ${origin}${path} cannot be reached.`;
    fail(isAccepted ? undefined : { code: 'unavailable', message });
  };
  const watch = (): void => {
    clearTimeout(watchdog);
    watchdog = setTimeout(drop, silenceLimit);
  };
  const acknowledge = (id: number, json: string, bytes?: ArrayBuffer): void => {
    unanswered
      .get(id)
      ?.resolve(JSON.parse(json, bytes && ((_, value) => (value?._placeholder ? bytes : value))));
    unanswered.delete(id);
    attach = undefined;
  };
  const receive = (text: string): void => {
    const [header = '', type, , id] = PACKET.exec(text) ?? [];
    const json = text.slice(header.length);
    if (type === OPEN) {
      const { pingInterval, pingTimeout } = JSON.parse(json);
      silenceLimit = pingInterval + pingTimeout;
      send(CONNECT + JSON.stringify(handshake));
    } else if (type === EVENT) {
      const [name, argument] = JSON.parse(json) as [keyof Notices, never];
      // A later server may send notices that this client does not know.
      events[name]?.(argument);
    } else if (type === PING) send(PONG);
    else if (type === CONNECT) isAccepted = true;
    else if (type === ACK) acknowledge(Number(id), json);
    else if (type === BINARY_ACK) attach = (bytes) => acknowledge(Number(id), json, bytes);
    else if (type === REFUSED) fail(JSON.parse(json).data ?? { code: 'unavailable', message: json });
    else if (type === DISCONNECT) drop();
  };

  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
    try {
      traffic.received += typeof data === 'string' ? data.length : data.byteLength;
      watch();
      if (typeof data === 'string') receive(data);
      else attach?.(data);
    } catch (error) {
      fail({ code: 'unavailable', message: `${origin}${path} does not answer as ifnewer does: ${error}` });
    }
  };
  // `close` follows. In Node, an error without a listener would be thrown.
  socket.onerror = ignore;
  socket.onclose = drop;
  globalThis.addEventListener?.('offline', drop);
  watch();
  return {
    close,
    async request(name, payload) {
      const answer = deferred<Acknowledgement>();
      if (socket.readyState !== socket.OPEN) throw new Error('closed');
      unanswered.set(++lastRequest, answer);
      send(EVENT + lastRequest + JSON.stringify([name, payload]));
      return answer.promise;
    },
  };
};
