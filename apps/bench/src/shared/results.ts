export type Unit = 'ms' | 'µs' | 'B' | 'kB' | 'MB' | 'writes/s' | 'writes';

export interface Row {
  /** Rows of one section share a table. */
  section: string;
  title: string;
  unit: Unit;
  /** The subject whose median the others are divided by. */
  reference?: string;
}

export interface Cell {
  samples: number[];
  /** Why there is no figure: a time-out, an error, or data that did not arrive. */
  failure?: string;
}

export interface FilledRow extends Row {
  cells: Record<string, Cell>;
}

export interface Verdict {
  target: string;
  measured: string;
  /** Undefined when a figure that the target needs is missing. */
  met: boolean | undefined;
}

export function quantile(samples: readonly number[], share: number): number {
  const sorted = Float64Array.from(samples).sort();
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)] ?? Number.NaN;
  return below + ((sorted[Math.ceil(position)] ?? below) - below) * (position % 1);
}

/** The median and its spread: the extremes of a few samples, or the 5th and 95th percentiles of many. */
export function summarize({ samples }: Cell): { median: number; low: number; high: number } {
  const tail = samples.length >= 20 ? 0.05 : 0;
  return { median: quantile(samples, 0.5), low: quantile(samples, tail), high: quantile(samples, 1 - tail) };
}

export function figure(value: number): string {
  return value.toLocaleString(
    'en-US',
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

/** Everything that one run measured. */
export class Results {
  readonly verdicts: Verdict[] = [];
  readonly versions: Record<string, string> = {};
  readonly #rows = new Map<string, FilledRow>();

  get rows(): FilledRow[] {
    return [...this.#rows.values()];
  }

  /** Fixes a cell's place in the table before its samples come. */
  declare(row: Row, subject: string): void {
    this.#cell(row, subject);
  }

  add(row: Row, subject: string, sample: number): void {
    this.#cell(row, subject).samples.push(Math.round(sample * 1000) / 1000);
  }

  fail(row: Row, subject: string, failure: string): void {
    this.#cell(row, subject).failure = failure;
  }

  has(row: Row): boolean {
    return this.#rows.has(idOf(row));
  }

  /** NaN for a cell that failed or was not run. The share 1 gives the greatest sample. */
  quantile(row: Row, subject: string, share = 0.5): number {
    const cell = this.#rows.get(idOf(row))?.cells[subject];
    return cell && !cell.failure ? quantile(cell.samples, share) : Number.NaN;
  }

  judge(target: string, value: number, unit: string, passes: (value: number) => boolean): void {
    this.verdicts.push(
      Number.isNaN(value)
        ? { target, measured: 'no figure', met: undefined }
        : { target, measured: `${figure(value)} ${unit}`, met: passes(value) },
    );
  }

  #cell(row: Row, subject: string): Cell {
    const filled = this.#rows.get(idOf(row)) ?? { ...row, cells: {} };
    this.#rows.set(idOf(row), filled);
    filled.cells[subject] ??= { samples: [] };
    return filled.cells[subject];
  }
}

function idOf({ section, title }: Row): string {
  return `${section}: ${title}`;
}
