import { addAbortSignal } from 'node:stream';
import { type Conditions, IfnewerError, messageOf, quote, type WriteOptions } from '#protocol';
import { type Context, withServer } from '../context.js';
import { joinLines, readLines } from '../import/lines.js';
import { parseStrictly } from '../strict-json.js';
import type { Terminal } from '../terminal.js';

async function readValue(json: string, { stdio, signal }: Terminal): Promise<unknown> {
  if (json === '-')
    return parseStrictly(await joinLines(readLines(addAbortSignal(signal, stdio.stdin)))).value;
  try {
    return parseStrictly(json).value;
  } catch (error) {
    const hint = `The shell removes quotes, so put the JSON in single ones: '"text"' or '{"a":1}'.`;
    const message = messageOf(error).replace(/^line 1: /, '');
    throw new IfnewerError(
      (error as IfnewerError).code,
      message.startsWith('Not JSON') ? `${message} ${hint}` : message,
    );
  }
}

export function get(context: Context, space: string, key: string): Promise<void> {
  return withServer(context, async (server) => {
    const entry = await server.space(space).entry(key);
    if (!entry) throw new IfnewerError('missing', `The space ${quote(space)} has no key ${quote(key)}.`);
    const { value, mtime, expiresAt } = entry;
    await context.terminal.print([context.terminal.json ? { key, value, mtime, expiresAt } : value]);
  });
}

export async function set(
  context: Context,
  space: string,
  key: string,
  json: string,
  flags: WriteOptions,
): Promise<void> {
  const value = await readValue(json, context.terminal);
  await withServer(context, async (server) => {
    const { mtime } = await server.space(space).set(key, value, flags);
    if (context.terminal.json) await context.terminal.print([{ key, mtime }]);
  });
}

export function deleteKey(context: Context, space: string, key: string, flags: Conditions): Promise<void> {
  return withServer(context, async (server) => {
    const { mtime } = await server.space(space).delete(key, flags);
    if (context.terminal.json) await context.terminal.print([{ key, mtime }]);
  });
}
