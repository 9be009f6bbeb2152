import { setTimeout as sleep } from 'node:timers/promises';
import { checkKey, deferred, IfnewerError, ignore, invalid, quote } from '#protocol';
import { type KeyChange, type Server, watchChanges } from '#server';
import { type Context, withServer } from '../context.js';
import { entryLine } from '../entry-line.js';
import type { Terminal } from '../terminal.js';

const MOST_UNREAD_BYTES = 64 * 1024 * 1024;
const CHECK_EVERY = 500;

/** Without this, a Redis that is away would look like a quiet space. Rejects when the command stops. */
async function reportOutages(server: Server, terminal: Terminal): Promise<never> {
  for (let wasOk = true; ; ) {
    await sleep(CHECK_EVERY, undefined, { signal: terminal.signal, ref: false });
    const { ok, error } = await server.health();
    if (ok !== wasOk) terminal.note(ok ? 'Redis is back.' : `${error} Still trying.`);
    wasOk = ok;
  }
}

export function watch(
  context: Context,
  name: string,
  only: string | undefined,
  { prefix = '' }: { prefix?: string },
): Promise<void> {
  const { terminal } = context;
  if (only !== undefined && prefix) throw invalid('Give either a key or --prefix, not both.');
  if (only !== undefined) checkKey(only);
  const overrun = deferred();

  function tell({ key, value, mtime, expiresAt }: KeyChange): void {
    if (only === undefined ? !key.startsWith(prefix) : key !== only) return;
    if (terminal.stdio.stdout.writableLength > MOST_UNREAD_BYTES) {
      overrun.reject(
        new IfnewerError('failed', 'The program that reads this output has fallen 64 MiB behind.'),
      );
    } else {
      terminal.printNow(
        [{ key, value, mtime, expiresAt, deleted: value === undefined || undefined }],
        entryLine,
      );
    }
  }

  return withServer(context, async (server) => {
    const { ready } = watchChanges(server.space(name), tell, () =>
      terminal.note('Some changes may be missing here: the space was cleared, or Redis was away.'),
    );
    void ready.then(() => terminal.note(`Watching ${quote(name)}. Ctrl-C stops.`));
    reportOutages(server, terminal).catch(ignore);
    await Promise.race([terminal.stopped(), overrun.promise]);
  });
}
