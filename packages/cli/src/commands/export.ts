import { quote } from '#protocol';
import { type Context, withServer } from '../context.js';
import { scanEntries } from '../scan.js';

export function exportSpace(context: Context, name: string, flags: { prefix?: string }): Promise<void> {
  const { terminal } = context;
  return withServer(context, async (server) => {
    let count = 0;
    for await (const page of scanEntries(server.space(name), flags, terminal)) {
      await terminal.print(page.map(({ key, value, expiresAt }) => ({ key, value, expiresAt })));
      count += page.length;
    }
    // An empty backup is more often a misspelt name than an empty space.
    if (count === 0) terminal.note(`${quote(name)} has no keys to export. "ifnewer list" names the spaces.`);
  });
}
