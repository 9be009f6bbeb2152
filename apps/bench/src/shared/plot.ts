import { type FilledRow, figure, quantile, summarize } from './results.js';

const PANEL_WIDTH = 500;
const LINE = 19;
const OURS = '#0b6bcb';
const OTHERS = '#9aa3ad';
const CURVE_COLOURS = ['#555b63', '#d9730d', OURS, '#1f9d6b'];

interface Panel {
  height: number;
  body: string;
}

function text(x: number, y: number, content: string, attributes = ''): string {
  const escaped = content.replace(/[<>&]/g, (char) => `&#${char.charCodeAt(0)};`);
  return `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${escaped}</text>`;
}

function heading({ section, title, unit }: FilledRow): string {
  return text(0, 12, section, 'fill="#6b737c"') + text(0, 29, `${title}, ${unit}`, 'font-weight="bold"');
}

/** One bar per subject, to its median, with a line across its spread. */
export function bars(row: FilledRow): Panel {
  const cells = Object.entries(row.cells);
  const longest = Math.max(1e-9, ...cells.map(([, cell]) => (cell.failure ? 0 : summarize(cell).high)));
  const x = (value: number): number => 130 + (Math.max(0, value) / longest) * 270;
  const lines = cells.map(([subject, cell], nth) => {
    const y = 50 + nth * LINE;
    const label = text(122, y, subject, 'text-anchor="end"');
    if (cell.failure) return label + text(x(0), y, cell.failure.slice(0, 55), 'font-style="italic"');
    const { median, low, high } = summarize(cell);
    const colour = row.reference === 'ifnewer' && subject !== 'ifnewer' ? OTHERS : OURS;
    return [
      label,
      `<path d="M${x(0)} ${y - 4}H${x(median).toFixed(1)}" stroke="${subject.startsWith('bare') ? OTHERS : colour}" stroke-width="13"/>`,
      `<path d="M${x(low).toFixed(1)} ${y - 4}H${x(high).toFixed(1)}" stroke="#1c2127"/>`,
      text(x(high) + 5, y, figure(median)),
    ].join('');
  });
  return { height: 56 + cells.length * LINE, body: heading(row) + lines.join('') };
}

/** One histogram outline per subject, up to twice the greatest median. */
export function distributions(row: FilledRow): Panel {
  const [bins, width, baseline] = [90, 450, 170];
  const cells = Object.entries(row.cells);
  const end = 2 * Math.max(...cells.map(([, { samples }]) => quantile(samples, 0.5)));
  const histograms = cells.map(([, { samples }]) => {
    const counts = new Array<number>(bins).fill(0);
    for (const sample of samples) {
      const bin = Math.floor((sample / end) * bins);
      if (bin < bins) counts[bin] = (counts[bin] ?? 0) + 1;
    }
    return counts;
  });
  const peak = Math.max(...histograms.flat());
  const curves = cells.map(([subject, cell], nth) => {
    const colour = CURVE_COLOURS[nth % CURVE_COLOURS.length];
    const points = histograms[nth]?.map(
      (count, bin) => `${((bin + 0.5) * width) / bins},${(baseline - (count / peak) * 125).toFixed(1)}`,
    );
    const legend = `${subject}: median ${figure(summarize(cell).median)}`;
    return [
      `<polyline points="${points?.join(' ')}" fill="none" stroke="${colour}" stroke-width="1.5"/>`,
      text((nth % 2) * 225, baseline + 36 + Math.floor(nth / 2) * 16, legend, `fill="${colour}"`),
    ].join('');
  });
  const step = 10 ** Math.floor(Math.log10(end / 3));
  const stride = step * (end / step > 16 ? 5 : end / step > 8 ? 2 : 1);
  const ticks = Array.from({ length: Math.floor(end / stride) + 1 }, (_, nth) =>
    text((nth * stride * width) / end, baseline + 16, figure(nth * stride), 'text-anchor="middle"'),
  );
  const axis = `<path d="M0 ${baseline}H${width}" stroke="#1c2127"/>`;
  return { height: 245, body: heading(row) + axis + ticks.join('') + curves.join('') };
}

/** Lays the panels out in two columns. */
export function plot(panels: Panel[]): string {
  let top = 16;
  const groups = panels.map(({ body, height }, nth) => {
    const group = `<g transform="translate(${16 + (nth % 2) * PANEL_WIDTH} ${top})">${body}</g>`;
    if (nth % 2 === 1) top += Math.max(height, panels[nth - 1]?.height ?? 0);
    else if (nth === panels.length - 1) top += height;
    return group;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * PANEL_WIDTH + 16} ${top}" font-family="system-ui, sans-serif" font-size="12" fill="#1c2127">`,
    '<title>Benchmark results</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...groups,
    '</svg>\n',
  ].join('\n');
}
