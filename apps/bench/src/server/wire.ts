// A client of the wire protocol alone. Load made with it measures the gateway, and not thousands of replicas in one process.
import { randomUUID } from 'node:crypto';
import { io, type Socket } from 'socket.io-client';
import {
  type Change,
  DEFAULT_PATH,
  decodePage,
  type Mark,
  PROTOCOL_VERSION,
  type PushedOperation,
  type ReplyOf,
  type RequestName,
  type RequestOf,
  textOf,
} from '../../../../dist/protocol/src/index.js';
import type { Pair, Value } from '../shared/data.js';

const WRITER = 1;

/** Not yet connected. */
export function newSocket(url: string, options: { path?: string; auth?: object } = {}): Socket {
  return io(url, {
    transports: ['websocket'],
    forceNew: true,
    autoConnect: false,
    timeout: 120_000,
    ...options,
  });
}

export function gatewaySocket(url: string): Socket {
  return newSocket(url, { path: DEFAULT_PATH, auth: { version: PROTOCOL_VERSION, device: randomUUID() } });
}

export function ask<Name extends RequestName>(
  socket: Socket,
  name: Name,
  body: RequestOf<Name>,
): Promise<ReplyOf<Name>> {
  return new Promise((resolve, reject) => {
    socket.emit(name, body, (refusal: { message: string } | null, reply: ReplyOf<Name>) =>
      refusal ? reject(new Error(refusal.message)) : resolve(reply),
    );
  });
}

export function firstValue({ page }: Change): Value | undefined {
  const [entry] = decodePage(Buffer.from(page, 'base64'));
  return entry && JSON.parse(textOf(entry.value));
}

/** One operation for each list of pairs: a set, or a batch of them. */
export function toOperations(lists: Pair[][]): PushedOperation[] {
  return lists.map((pairs, nth) => ({
    writer: WRITER,
    seq: nth + 1,
    age: 0,
    floor: 0,
    edits: pairs.map(([key, value]) => ({ op: 'set', key, text: JSON.stringify(value) })),
    ...(pairs.length > 1 && { batch: true }),
  }));
}

/** Sends each push once the one before it is accepted. */
export async function pushAll(socket: Socket, space: string, pushes: PushedOperation[][]): Promise<void> {
  let after: Mark | undefined;
  for (const ops of pushes) {
    const reply = await ask(socket, 'push', { space, after, writers: [WRITER], ops });
    const mtimes = reply.answers.map((answer) => (Array.isArray(answer) ? answer[0] : answer));
    if (mtimes.length < ops.length || !mtimes.every((mtime) => typeof mtime === 'number')) {
      throw new Error(`The gateway did not accept a push: ${JSON.stringify(reply).slice(0, 200)}`);
    }
    after = { writer: WRITER, seq: ops.at(-1)?.seq as number, mtime: mtimes.at(-1) as number };
  }
}
