// Looks inside a client, for the React bindings.
import type { Entry, ListOptions } from '#protocol';
import type { ClientHandle } from './client.js';
import { callListener } from './listeners.js';
import { opsOf } from './rejections.js';
import type { SpaceHandle } from './space.js';
import type { Traffic } from './sync/transport.js';
import type { Client, RejectedOp, Rejection, Space, Status, Stop } from './types.js';

/** Reads that give undefined while the answer is not in memory. */
export interface Peek {
  status: Status;
  entry(key: string): { entry: Entry | undefined } | undefined;
  list(options: ListOptions): Entry[] | undefined;
  rejected(): readonly Rejection[];
}

function insideOf(client: Client): ClientHandle {
  return client as unknown as ClientHandle;
}

/** Undefined unless the space is open. */
export function peek(client: Client, name: string): Peek | undefined {
  const local = insideOf(client).coordinator.shelf.find(name);
  if (!local?.openings.size) return undefined;
  return {
    status: local.board.status,
    entry(key) {
      const found = local.view.peek([key]);
      const isKnown = !local.isOnDemand || local.journal.replica.slots.has(key);
      return Array.isArray(found) && (found[0] || isKnown) ? { entry: found[0] } : undefined;
    },
    list(options) {
      const found = local.view.peek(options);
      return Array.isArray(found) ? (found as Entry[]) : undefined;
    },
    rejected: () => local.rejections,
  };
}

/** Calls the listener with the present list, then on each change. */
export function watchRejected(space: Space, listener: (all: readonly Rejection[]) => void): Stop {
  const { local } = space as unknown as SpaceHandle;
  callListener(listener, local.rejections);
  return local.news.add(({ rejectionsChanged, replaced }) => {
    if (rejectionsChanged || replaced) listener(local.rejections);
  });
}

export async function outboxOf(
  client: Client,
  name: string,
): Promise<{ id: string; ops: readonly RejectedOp[] }[]> {
  const [loading, release] = insideOf(client).coordinator.shelf.take(name);
  const { ops } = (await loading).journal.outbox;
  release();
  return [...ops.values()]
    .filter(({ answer }) => answer === undefined)
    .map(({ id, op }) => ({ id, ops: opsOf(op) }));
}

/** Roughly, the bytes of this tab's own socket. */
export function trafficOf(client: Client): Traffic {
  return { ...insideOf(client).context.traffic };
}

export function isPaused(client: Client): boolean {
  return insideOf(client).coordinator.isPaused;
}
