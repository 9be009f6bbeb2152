import { type Cell, type FilledRow, figure, type Results, summarize } from './results.js';

function table(head: string[], body: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(head), line(head.map(() => '---')), ...body.map(line)].join('\n');
}

function cellText(cell: Cell | undefined, reference: Cell | undefined): string {
  if (!cell) return '';
  if (cell.failure) return cell.failure;
  const { median, low, high } = summarize(cell);
  const spread = cell.samples.length > 1 && low !== high ? ` (${figure(low)}–${figure(high)})` : '';
  const ratio = reference && reference !== cell && !reference.failure ? median / summarize(reference).median : 0;
  return `${figure(median)}${spread}${ratio > 0 && Number.isFinite(ratio) ? ` ×${figure(ratio)}` : ''}`;
}

function sectionTable(rows: FilledRow[]): string {
  const subjects = [...new Set(rows.flatMap((row) => Object.keys(row.cells)))];
  const body = rows.map(({ title, unit, cells, reference = '' }) => [
    `${title}, ${unit}`,
    ...subjects.map((subject) => cellText(cells[subject], cells[reference])),
  ]);
  return table(['', ...subjects], body);
}

export function markdown({ rows, verdicts }: Results): string {
  const sections = [...new Set(rows.map((row) => row.section))].map(
    (section) => `### ${section}\n\n${sectionTable(rows.filter((row) => row.section === section))}`,
  );
  const targets = verdicts.map(({ target, measured, met }) => [
    target,
    measured,
    met === undefined ? 'not judged' : met ? 'met' : '**missed**',
  ]);
  return [...sections, `### Targets\n\n${table(['Target', 'Measured', 'Result'], targets)}`].join('\n\n');
}
