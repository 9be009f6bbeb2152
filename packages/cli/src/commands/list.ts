import { compareKeys, type ListOptions } from '#protocol';
import { type Context, withServer } from '../context.js';
import { entryLine } from '../entry-line.js';
import { scanEntries, spaceNames } from '../scan.js';
import { printable } from '../terminal.js';

function select(names: string[], { prefix = '', after, limit, reverse }: ListOptions): string[] {
  const direction = reverse ? -1 : 1;
  return (reverse ? names.toReversed() : names)
    .filter((name) => name.startsWith(prefix) && (!after || direction * compareKeys(name, after) > 0))
    .slice(0, limit);
}

export function list(context: Context, name: string | undefined, flags: ListOptions): Promise<void> {
  const { terminal } = context;
  return withServer(context, async (server) => {
    if (name === undefined) {
      const spaces = select(await spaceNames(server), flags).map((space) => ({ space }));
      return terminal.print(spaces, ({ space }) => printable(space));
    }
    for await (const page of scanEntries(server.space(name), flags, terminal)) {
      await terminal.print(
        page.map(({ key, value, mtime, expiresAt }) => ({ key, value, mtime, expiresAt })),
        entryLine,
      );
    }
  });
}
