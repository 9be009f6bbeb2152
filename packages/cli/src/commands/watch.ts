import { checkKey, deferred, IfnewerError, invalid, quote } from '#protocol';
import { type KeyChange, watchChanges } from '#server';
import { type Context, withServer } from '../context.js';
import { entryLine } from '../entry-line.js';

const MOST_UNREAD_BYTES = 64 * 1024 * 1024;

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
    await Promise.race([terminal.stopped(), overrun.promise]);
  });
}
