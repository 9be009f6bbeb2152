// Looks inside a client, for the React bindings.
import { checkKey, checkListOptions, type Entry, ignore, type ListOptions } from '#protocol';
import type { ClientHandle } from './client.js';
import { opsOf } from './rejections.js';
import type { SpaceHandle } from './space.js';
import type { Traffic } from './sync/transport.js';
import type { Client, RejectedOp, Rejection, Space, Status, Stop } from './types.js';

/** Reads that give undefined while the answer is not in memory. */
export interface Peek {
  status: Status;
  /** Whether the device has had the whole space. */
  isComplete: boolean;
  /** Without `isKnown`, the server may have a key that the device lacks. */
  entry(key: string): { entry: Entry | undefined; isKnown: boolean } | undefined;
  list(options: ListOptions): Entry[] | undefined;
  rejected(): readonly Rejection[];
}

export interface Contents {
  status: Status;
  entries: Entry[];
  outbox: { id: string; ops: readonly RejectedOp[] }[];
  rejected: readonly Rejection[];
}

function insideOf(client: Client): ClientHandle {
  return client as unknown as ClientHandle;
}

/** Undefined unless the space is open. */
export function peek(client: Client, name: string): Peek | undefined {
  const local = insideOf(client).coordinator.shelf.find(name);
  if (!local?.openings.size) return undefined;
  const { head, replica } = local.journal;
  const isComplete = head.whole === true && head.syncedAt !== undefined;
  return {
    status: local.board.status,
    isComplete,
    entry(key) {
      const found = local.view.peek([checkKey(key)]);
      const isHeld = replica.slots.has(key) || local.view.overlay.steps.has(key);
      const isKnown = isHeld || (isComplete && !local.isOnDemand);
      return Array.isArray(found) ? { entry: found[0], isKnown } : undefined;
    },
    list(options) {
      const found = local.view.peek(checkListOptions(options));
      return Array.isArray(found) ? (found as Entry[]) : undefined;
    },
    rejected: () => local.rejections,
  };
}

/**
 * Calls the listener now and whenever the space or its sync has moved, and keeps pending writes replayed so
 * that `peek` can answer. Unlike a watch, it also tells when `forget` or the client closes the space.
 */
export function watchSpace(space: Space, listener: (isOpen: boolean) => void): Stop {
  const { board, view, openings } = (space as unknown as SpaceHandle).local;
  let isStopped = false;
  function check(): void {
    if (isStopped) return;
    listener(openings.size > 0);
    if (openings.size > 0 && !view.overlay.isCurrent) view.overlay.catchUp().then(check, ignore);
  }
  check();
  const stop = board.checks.add(check);
  return () => {
    isStopped = true;
    stop();
  };
}

/** Keeps a space in memory without opening it, which would change what is synced and what is evicted. */
export function retain(client: Client, name: string): Stop {
  return insideOf(client).coordinator.shelf.take(name)[1];
}

/** What the device has of a space, open or not. */
export async function contentsOf(client: Client, name: string, options: ListOptions): Promise<Contents> {
  const { coordinator } = insideOf(client);
  const [loading, release] = coordinator.shelf.take(name);
  try {
    const local = await loading;
    const entries = (await local.view.read(options)) as Entry[];
    const outbox = local.journal.outbox.unanswered.map(({ id, op }) => ({ id, ops: opsOf(op) }));
    coordinator.show(local);
    return { status: local.board.status, entries, outbox, rejected: local.rejections };
  } finally {
    release();
  }
}

/** Roughly, the bytes of this tab's own socket. */
export function trafficOf(client: Client): Traffic {
  return { ...insideOf(client).context.traffic };
}

export function isPaused(client: Client): boolean {
  return insideOf(client).coordinator.isPaused;
}
