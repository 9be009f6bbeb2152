import { type Cell, type Figures, type FilledRow, figure, summarize } from './results.js';

function table(head: string[], body: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(head), line(head.map(() => '---')), ...body.map(line)].join('\n');
}

function cellText(cell: Cell | undefined, reference: Cell | undefined): string {
  if (!cell) return '';
  if (cell.failure) return cell.failure;
  const { median, low, high } = summarize(cell);
  const spread = figure(low) === figure(high) ? '' : ` (${figure(low)}–${figure(high)})`;
  const ratio =
    reference && reference !== cell && !reference.failure ? median / summarize(reference).median : 0;
  return `${figure(median)}${spread}${ratio > 0 && Number.isFinite(ratio) ? ` ×${figure(ratio)}` : ''}`;
}

/** How many samples lie behind a subject's figures: one number, or the fewest and the most. */
function sampleCount(rows: FilledRow[], subject: string): string {
  const counts = rows
    .map(({ cells }) => cells[subject])
    .flatMap((cell) => (cell && !cell.failure ? cell.samples.length : []));
  return counts.length === 0
    ? ''
    : [...new Set([Math.min(...counts), Math.max(...counts)])].map(figure).join('–');
}

function sectionTable(section: string, rows: FilledRow[]): string {
  const subjects = [...new Set(rows.flatMap((row) => Object.keys(row.cells)))];
  const body = rows.map(({ title, unit, cells, reference = '' }) => [
    `${title}, ${unit}`,
    ...subjects.map((subject) => cellText(cells[subject], cells[reference])),
  ]);
  return table(
    [section, ...subjects],
    [...body, ['Samples', ...subjects.map((subject) => sampleCount(rows, subject))]],
  );
}

export function markdown({ rows, verdicts, steps, machine, versions, date }: Figures): string {
  const sections = [...new Set(rows.map((row) => row.section))].map((section) =>
    sectionTable(
      section,
      rows.filter((row) => row.section === section),
    ),
  );
  const targets = verdicts.map(({ target, measured, result }) => [
    target,
    measured,
    result === 'missed' ? '**missed**' : result,
  ]);
  const failures = steps
    .filter(({ failure }) => failure)
    .map(({ label, failure }) => `Incomplete: ${label} ${failure}.`);
  const software = Object.entries(versions).map((pair) => pair.join(' '));
  return [
    ...(targets.length > 0 ? [table(['Target', 'Measured', 'Result'], targets)] : []),
    ...sections,
    ...failures,
    `Measured on ${date}: ${machine}; ${software.join(', ')}.`,
  ].join('\n\n');
}

/** Puts `text` between a page's two markers for this benchmark. */
export function replaceSection(page: string, benchmark: string, text: string): string {
  const [opening, closing] = [`<!-- bench:${benchmark} -->`, `<!-- /bench:${benchmark} -->`];
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 || end < start) throw new Error(`The performance page needs ${opening} and then ${closing}.`);
  return `${page.slice(0, start)}${opening}\n\n${text}\n\n${page.slice(end)}`;
}
