import { type Failure, type PushReply, type RequestOf, toFailure } from '#protocol';
import type { Core } from '../core.js';
import type { User } from '../options.js';
import { checkOperation } from './operations.js';
import type { Request } from './requests.js';

export async function push(
  { settings, pusher }: Core,
  { space, after, writers, ops, arrivedAt }: Extract<Request, { name: 'push' }>,
  { user, tag }: { user: User; tag: string },
): Promise<PushReply> {
  const { stopped, ...reply } = await pusher.push({
    space,
    tag,
    user,
    after,
    arrivedAt,
    own: new Set([...writers, ...ops.map(({ writer }) => writer)]),
    ops: ops.map((op) => checkOperation(op, settings.limits)),
  });
  return { ...reply, stopped: stopped && toFailure(stopped) };
}

/** For a device that may not read the space. It still learns what became of the writes that it sent before. */
export async function refusePush(
  { ledger, metrics }: Core,
  { space, ops }: RequestOf<'push'>,
  tag: string,
  refusal: Failure,
): Promise<PushReply> {
  const { device } = await ledger.read(space, { tag, valued: [], bare: [] });
  const answers = ops.map((op) => {
    const recalled = device.recall(op);
    if (recalled === undefined) metrics.refused(refusal.code);
    // A result is made of the space's values.
    return Array.isArray(recalled) ? recalled[0] : (recalled ?? toFailure(refusal));
  });
  return { answers };
}
