// What a connection asks about the stored spaces that nobody has open, without loading them.
import { IfnewerError } from '#protocol';
import type { Context } from '../context.js';
import type { Shelf } from '../shelf.js';
import type { Head } from '../storage/format.js';
import { isLasting } from '../wishes.js';
import type { Connection } from './connection.js';
import { eraseCopy } from './intake.js';
import { lastAccepted } from './upload.js';

const CHECKED_AT_ONCE = 32;

export interface Inspection {
  context: Context;
  connection: Connection;
  shelf: Shelf;
  isOpen(space: string): boolean;
  /** Has the space's lost writes sent again. */
  replay(space: string): void;
}

async function checkAccess({ context, connection, shelf }: Inspection, head: Head): Promise<void> {
  if (!context.options.token || (head.denied && !head.cursor)) return;
  try {
    // The cheapest read.
    await connection.request('pick', { space: head.name, mtimes: [] });
  } catch (error) {
    if ((error as IfnewerError).code !== 'forbidden') throw error;
    const [loading, release] = shelf.take(head.name);
    await loading.then(({ journal }) => eraseCopy(journal)).finally(release);
  }
}

async function checkWrites({ context, connection, replay }: Inspection, head: Head): Promise<void> {
  const after = connection.welcome && lastAccepted(head, connection.welcome);
  // A pending write's push makes the same check.
  if (!after || head.pending > 0 || after.mtime < (context.clock.serverTime() - context.replay.time) * 1000)
    return;
  const { behind } = await connection.request('push', { space: head.name, after, writers: [], ops: [] });
  if (!behind) return;
  replay(head.name);
  // Until the writes are back in the outbox, nothing shows that they are pending.
  throw new IfnewerError('busy', 'Lost writes are being sent again.');
}

/** Erases the copies that the user may no longer read, and finds the recent writes that Redis has lost. */
export async function checkClosedSpaces(inspection: Inspection): Promise<void> {
  await inspection.shelf.scan();
  const heads = [...inspection.shelf.heads.values()];
  const failures: unknown[] = [];
  while (heads.length > 0) {
    const checks = heads
      .splice(-CHECKED_AT_ONCE)
      .filter(({ name }) => !inspection.isOpen(name))
      .flatMap((head) => [checkAccess(inspection, head), checkWrites(inspection, head)]);
    await Promise.all(
      checks.map((check) => check.catch((error) => isLasting(error) || failures.push(error))),
    );
  }
  if (failures.length > 0) throw failures[0];
}
