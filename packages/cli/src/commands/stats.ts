import type { SpaceStats } from '#server';
import { type Context, withServer } from '../context.js';
import { spaceNames } from '../scan.js';
import { printable } from '../terminal.js';

const COUNTS = ['keys', 'expiring', 'tombstones', 'writers'] as const;

function row(counts: readonly (string | number)[], time: string, space: string): string {
  return [...counts.map((count) => String(count).padStart(10)), time.padEnd(24), space].join('  ');
}

function statsLine(stats: SpaceStats & { space: string }): string {
  const time = stats.clock ? new Date(stats.clock / 1000).toISOString() : 'never';
  return row(
    COUNTS.map((name) => stats[name]),
    time,
    printable(stats.space),
  );
}

export function stats(context: Context, name: string | undefined): Promise<void> {
  const { terminal } = context;
  return withServer(context, async (server) => {
    const spaces = (name === undefined ? await spaceNames(server) : [name]).map((each) => server.space(each));
    if (!terminal.json) await terminal.print([row(COUNTS, 'changed', 'space')], String);
    for (const space of spaces)
      await terminal.print([{ space: space.name, ...(await space.stats()) }], statsLine);
  });
}
