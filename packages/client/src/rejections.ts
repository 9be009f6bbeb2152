import { deepFreeze, type Edit, type Intent, parseStored } from '#protocol';
import type { Refused } from './state/outbox.js';
import type { RejectedOp, Rejection } from './types.js';

export function opsOf({ edits, mutator, args }: Intent): readonly RejectedOp[] {
  if (mutator) return deepFreeze([{ op: 'mutate', name: mutator, args: args && JSON.parse(args) }]);
  const ops = edits.map(({ text, seen: _, ...edit }) => (text ? { ...edit, value: JSON.parse(text) } : edit));
  return deepFreeze(ops as RejectedOp[]);
}

function isJson(key: string, text: string): boolean {
  try {
    return parseStored(key, text) !== undefined;
  } catch {
    return false;
  }
}

/** What writing it again does. A lost entry is restored by itself, and only if nobody has restored it before. */
export function intentsOf({ intent, lost }: Refused, now: number): Intent[] {
  if (intent) return [intent];
  return [...(lost?.values() ?? [])]
    .filter(([key, text, deadline]) => (!deadline || deadline > now) && isJson(key, text))
    .map(([key, text, deadline]) => {
      const edit: Edit = { op: 'set', key, text, ifAbsent: true };
      if (deadline) edit.ttl = Math.ceil(deadline - now);
      return { edits: [edit] };
    });
}

export function toRejection(refused: Refused, now: number): Rejection {
  const { id, code, message } = refused;
  return Object.freeze({ id, code, message, ops: Object.freeze(intentsOf(refused, now).flatMap(opsOf)) });
}
