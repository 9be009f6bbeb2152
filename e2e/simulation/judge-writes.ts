// What became of each write, and what its writer was told.
import { isDeepStrictEqual } from 'node:util';
import type { Rejection } from '#client';
import { mayRead } from './app.js';
import { type Chronicle, type Decision, decisionsOn, type Lore } from './judge-redis.js';
import { Broken, type Recording, show, type Write } from './record.js';

/** A copy of the space that has lasted to the end. */
export interface Survivor {
  writes: Write[];
  rejected: readonly Rejection[];
}

export function judgeOutcome(write: Write, chronicle: Chronicle, isCopied: boolean): void {
  const { outcome, machine, space } = write;
  if (!outcome || (!outcome.ok && outcome.code === 'closed')) return;
  const told = outcome.ok ? { ...outcome, code: 'ok' } : outcome;
  const decisions =
    machine && !mayRead(machine.user, space) ? [{ code: 'forbidden' }] : decisionsOn(write, chronicle);
  const isTrue = decisions.some(({ code, mtime, result }) => {
    // Once a copy has pushed more, the server remembers only that the write was accepted.
    if (!outcome.ok || isCopied) return code === told.code;
    return mtime === outcome.mtime && isDeepStrictEqual(result, outcome.result);
  });
  // Redis takes a gap in a writer's numbers for accepted writes, and a refusal that it has lost leaves one.
  const history = [...chronicle.values()];
  const wasLost = history.some(
    ({ decided }, at) => !decided.has(write) && history[at - 1]?.decided.has(write),
  );
  if (!isTrue && !(isCopied && outcome.ok && wasLost))
    throw new Broken(3, `${write.id} was told ${show(outcome)} for ${show(decisions)}.`);
}

export function judgeSurvivor({ writes, rejected }: Survivor, chronicle: Chronicle, recording: Recording) {
  const { decided } = [...chronicle.values()].at(-1) as Lore;
  const hasGap = rejected.some(({ code, message }) => code === 'lost' && message.includes('no longer keeps'));
  for (const write of writes.filter(({ isStored }) => isStored)) {
    const decisions = decisionsOn(write, chronicle);
    const codes = decisions.map(({ code }) => code);
    const isRejected = rejected.some(({ id }) => id === write.id) || recording.rejected.has(write.id);
    const isApplied = decided.get(write)?.code === 'ok';
    if (isRejected && codes.length > 0 && codes.every((code) => code === 'ok'))
      throw new Broken(3, `${write.id} was accepted, and is in rejected().`);
    // The one loss that a device cannot see: Redis went back to a backup from before an earlier loss.
    const isRefusedInBackup =
      decided.has(write) && codes.indexOf('ok') > decisions.indexOf(decided.get(write) as Decision);
    // Once one copy of a storage has skipped a write, no other can send it.
    const isSkipped = hasGap || (recording.isStorageCopied && recording.givenUp.has(write.space));
    if (!isApplied && !isRejected && !isRefusedInBackup && !(isSkipped && codes.includes('ok')))
      throw new Broken(codes.includes('ok') ? 8 : 3, `${write.id} is neither in Redis nor in rejected().`);
  }
}
