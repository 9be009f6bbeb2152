import { randomUUID } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import { io, type ManagerOptions, type Socket } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import {
  type Answer,
  type Change,
  DEFAULT_PATH,
  decodePage,
  type Edit,
  type Failure,
  type Intent,
  type PageReply,
  PROTOCOL_VERSION,
  type PullReply,
  type PushedOperation,
  type Refusal,
  type ReplyOf,
  type RequestName,
  type RequestOf,
  textOf,
  type Welcome,
} from '#protocol';

export type Draft = Partial<PushedOperation> & Intent;

export const set = (key: string, value: unknown, more: Partial<Edit> = {}): Draft => ({
  edits: [{ op: 'set', key, text: JSON.stringify(value), ...more }],
});
export const remove = (key: string, more: Partial<Edit> = {}): Draft => ({
  edits: [{ op: 'delete', key, ...more }],
});
export const patch = (key: string, value: unknown, more: Partial<Edit> = {}): Draft =>
  set(key, value, { op: 'patch', ...more });
export const increment = (key: string, amount = 1, more: Partial<Edit> = {}): Draft =>
  set(key, amount, { op: 'increment', ...more });
export const batch = (...drafts: Draft[]): Draft => ({
  edits: drafts.flatMap(({ edits }) => edits),
  batch: true,
});
export const mutate = (mutator: string, args?: unknown): Draft => ({
  edits: [],
  mutator,
  args: JSON.stringify(args),
});

/** 'ok', or the code of the refusal. */
export function codeOf(answer: Answer | undefined): string | undefined {
  return typeof answer === 'number' || Array.isArray(answer) ? 'ok' : answer?.code;
}

/** The entries of some pages, later over earlier. A tombstone is null. */
export function valuesOf(...replies: (PageReply | Change | null)[]): Record<string, unknown> {
  const entries = replies.flatMap((reply) => {
    if (!reply?.page) return [];
    const page = typeof reply.page === 'string' ? Buffer.from(reply.page, 'base64') : reply.page;
    return decodePage('deflated' in reply ? inflateSync(page) : page);
  });
  return Object.fromEntries(entries.map(({ key, value }) => [key, JSON.parse(textOf(value) || 'null')]));
}

/** A client that speaks the wire protocol and does nothing by itself. */
export class Peer {
  readonly socket: Socket;
  readonly welcomed: Promise<Welcome>;
  readonly closed: Promise<unknown>;
  readonly changes: Change[] = [];
  readonly hints: string[] = [];
  rechecks = 0;
  goodbye: Failure | undefined;
  writer = 1 + Math.floor(Math.random() * 2 ** 50);
  seq = 0;

  constructor(url: string, handshake: object = {}, options: Partial<ManagerOptions> = {}) {
    this.socket = io(url, {
      path: DEFAULT_PATH,
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
      auth: { version: PROTOCOL_VERSION, device: randomUUID(), ...handshake },
      ...options,
    });
    this.welcomed = new Promise((resolve, reject) => {
      this.socket.on('welcome', resolve);
      this.socket.on('connect_error', (error: Error & { data?: Failure }) => reject(error.data ?? error));
    });
    this.closed = new Promise((resolve) => this.socket.on('disconnect', resolve));
    this.socket.on('change', (change) => this.changes.push(change));
    this.socket.on('hint', (space) => this.hints.push(space));
    this.socket.on('recheck', () => this.rechecks++);
    this.socket.on('goodbye', (failure) => {
      this.goodbye = failure;
    });
    onTestFinished(() => void this.socket.close());
  }

  /** Rejects with the refusal. */
  ask<Name extends RequestName>(name: Name, request: RequestOf<Name>): Promise<ReplyOf<Name>> {
    return this.send(name, request) as Promise<ReplyOf<Name>>;
  }

  send(name: string, body: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.socket.emit(name, body, (refusal: Refusal | null, reply: unknown) =>
        refusal ? reject(refusal) : resolve(reply),
      );
    });
  }

  async pull(space: string, cursor = 0): Promise<PullReply[]> {
    const pages = [(await this.ask('pull', { space, cursor })) as PullReply];
    while (!pages.at(-1)?.end) pages.push((await this.ask('pull', { space })) as PullReply);
    return pages;
  }

  number(...drafts: Draft[]): PushedOperation[] {
    return drafts.map((draft) => ({ writer: this.writer, seq: ++this.seq, age: 0, floor: 0, ...draft }));
  }

  async push(space: string, ops: PushedOperation[]): Promise<Answer[]> {
    const answers: Answer[] = [];
    while (answers.length < ops.length) {
      const reply = await this.ask('push', { space, writers: [], ops: ops.slice(answers.length) });
      if (reply.stopped) throw reply.stopped;
      answers.push(...reply.answers);
    }
    return answers;
  }

  async write(space: string, draft: Draft): Promise<Answer> {
    return (await this.push(space, this.number(draft)))[0] as Answer;
  }

  /** Resolves when all that the server had sent has arrived. */
  async roundTrip(): Promise<void> {
    await this.ask('close', { space: 'nowhere' });
  }
}

export async function connect(...given: ConstructorParameters<typeof Peer>): Promise<Peer> {
  const peer = new Peer(...given);
  await peer.welcomed;
  return peer;
}
