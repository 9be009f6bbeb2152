import { mkdir, writeFile } from 'node:fs/promises';
import { cpus, release, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { markdown } from './markdown.js';
import { type bars, plot } from './plot.js';
import type { Results } from './results.js';

export interface ReportOptions {
  name: string;
  out: string;
  /** The benchmark's own flags, as it ran. */
  settings: object;
  panel: typeof bars;
}

/** Writes the raw figures and the plot, and prints the tables. */
export async function report(results: Results, { name, out, settings, panel }: ReportOptions): Promise<void> {
  const machine = {
    cpu: cpus()[0]?.model,
    cores: cpus().length,
    memoryGiB: Math.round(totalmem() / 2 ** 30),
    system: `${type()} ${release()}`,
  };
  const { rows, verdicts } = results;
  const versions = { node: process.versions.node, ...results.versions };
  const raw = { benchmark: name, date: new Date().toISOString(), machine, versions, settings, verdicts, rows };
  await mkdir(out, { recursive: true });
  await writeFile(join(out, `${name}.json`), `${JSON.stringify(raw)}\n`);
  await writeFile(join(out, `${name}.svg`), plot(rows.map(panel)));
  console.log(markdown(results));
  console.error(`\nWrote ${name}.json and ${name}.svg to ${out}`);
}
