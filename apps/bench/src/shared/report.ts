import { execFileSync } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { cpus, release, totalmem, type } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { markdown, replaceSection } from './markdown.js';
import { bars, distributions, plot } from './plot.js';
import { hottest } from './profile.js';
import type { Figures, Results } from './results.js';

const ROOT = fileURLToPath(new URL('../../../../', import.meta.url));
/** Every run is kept here, out of version control, until the next. */
export const SCRATCH = join(ROOT, '.data/bench');
export const PUBLISHED = join(ROOT, 'docs/figures');
const PAGE = join(ROOT, 'docs/performance.md');

export function figuresOf(benchmark: string, settings: object, results: Results): Figures {
  const { rows, verdicts, steps } = results;
  return {
    benchmark,
    date: new Date().toISOString().slice(0, 10),
    machine: `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${release()}`,
    versions: { Node: process.versions.node, ...results.versions },
    settings,
    steps,
    verdicts,
    rows,
  };
}

/** Writes the raw figures and their plot. */
export async function save(figures: Figures, folder: string): Promise<void> {
  const { benchmark, rows } = figures;
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `${benchmark}.json`), `${JSON.stringify(figures)}\n`);
  await writeFile(
    join(folder, `${benchmark}.svg`),
    plot(rows.filter(({ isDetail }) => !isDetail).map(benchmark === 'reads' ? distributions : bars)),
  );
}

export async function load(benchmark: string, folder: string): Promise<Figures> {
  return JSON.parse(await readFile(join(folder, `${benchmark}.json`), 'utf8'));
}

/** Replaces the benchmark's files in the docs, and its tables in the performance page. */
export async function publish(figures: Figures): Promise<void> {
  await save(figures, PUBLISHED);
  await writeFile(PAGE, replaceSection(await readFile(PAGE, 'utf8'), figures.benchmark, markdown(figures)));
  // The linter checks the docs too.
  execFileSync(join(ROOT, 'node_modules/.bin/biome'), ['format', '--write', PAGE], { cwd: ROOT });
  console.error(`Published to ${relative(ROOT, PUBLISHED)} and ${relative(ROOT, PAGE)}`);
}

export async function saveProfiles({ profiles }: Results): Promise<void> {
  for (const [name, profile] of profiles) {
    const file = join(SCRATCH, `${name}.cpuprofile`);
    await writeFile(file, JSON.stringify(profile));
    console.log(`\n${relative(ROOT, file)}\n${hottest(profile)}`);
  }
}
