// Decides one operation against a draft: its effects, or why it is refused. What is thrown is no refusal.
import {
  applyEdits,
  type Effects,
  IfnewerError,
  type PushedOperation,
  quote,
  readsValue,
  runMutator,
  type Setting,
  type Step,
  tooLarge,
} from '#protocol';
import { isAllowed, runHook } from '../hooks.js';
import type { User } from '../options.js';
import type { Settings } from '../settings.js';
import { type Editor, findConflict } from './conflicts.js';
import type { Draft } from './draft.js';
import { findViolation, matches } from './schema.js';

export interface Case {
  settings: Settings;
  space: string;
  /** Absent for a write made on the server, which needs no permission and is never superseded. */
  user: User | undefined;
  draft: Draft;
  editor: Editor;
}

type Verdict = Effects | IfnewerError;

async function runEdits(
  op: PushedOperation,
  setting: Setting,
  { draft, editor, user }: Case,
): Promise<Verdict> {
  const keys = op.edits.map(({ key }) => key);
  if (keys.some((key) => draft.lacks(key, false))) await draft.load(keys, false);
  let readBytes = 0;
  const valued = new Set<string>();
  for (const edit of op.edits) {
    const record = draft.record(edit.key);
    const conflict = findConflict(user ? edit : { ...edit, seen: Infinity }, record, editor, draft.state);
    if (conflict) return conflict;
    if (readsValue(edit.op) && !valued.has(edit.key)) {
      valued.add(edit.key);
      readBytes += record.size;
    }
  }
  const { batchBytes } = setting.limits;
  if (readBytes > batchBytes)
    return tooLarge('The size of what a batch patches', readBytes, batchBytes, 'batchBytes');
  if (valued.size > 0) await draft.load([...valued], true);
  try {
    return applyEdits(op, (key) => draft.cell(key), setting);
  } catch (error) {
    if (error instanceof IfnewerError) return error;
    throw error;
  }
}

async function findObjection(
  { op, key, cell }: Step,
  mutator: string | undefined,
  { settings, space, user, draft }: Case,
): Promise<IfnewerError | undefined> {
  // The schema goes first, so that `authorize` can rely on a value's shape.
  for (const rule of settings.rules) {
    if (!cell || !matches(rule, key)) continue;
    const violation = await runHook(settings, 'a schema', () => findViolation(rule, key, cell.text));
    if (violation) return violation;
  }
  if (!user || !settings.auth) return undefined;
  const value = cell && JSON.parse(cell.text);
  const allowed = await isAllowed(settings, {
    user,
    space,
    action: 'write',
    op,
    mutator,
    key,
    value,
    get: draft.get,
  });
  return allowed
    ? undefined
    : new IfnewerError('forbidden', `You may not ${op} ${quote(key)} in ${quote(space)}.`);
}

export async function decide(op: PushedOperation, given: Case): Promise<Verdict> {
  const { settings, user, draft, editor } = given;
  const { mutators, limits } = settings;
  const setting: Setting = {
    now: Math.floor(editor.editTime / 1000),
    user: user?.id ?? '',
    mutators,
    limits,
  };
  const verdict =
    op.mutator === undefined
      ? await runEdits(op, setting, given)
      : await runHook(settings, `the mutator ${quote(op.mutator)}`, () =>
          runMutator(op, draft.loadCell, setting),
        );
  if (verdict instanceof IfnewerError) return verdict;
  if (op.mutator !== undefined)
    await draft.load(
      verdict.steps.map(({ key }) => key),
      false,
    );
  if (settings.rules.length > 0 || (user && settings.auth)) {
    for (const step of verdict.steps) {
      const objection = await findObjection(step, op.mutator, given);
      if (objection) return objection;
    }
  }
  return verdict;
}
