import { Presets, SingleBar } from 'cli-progress';
import type { Terminal } from '../terminal.js';

const LOG_EVERY = 2000;

export interface Task {
  label: string;
  unit: string;
  /** Unknown for a pipe. */
  total: number | undefined;
}

/** Shows a bar on a terminal. A log gets a line now and then, and none for a short task. */
export async function withProgress<Result>(
  terminal: Terminal,
  { label, unit, total }: Task,
  work: (advance: (amount: number) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = terminal.stdio;
  const share = total ? '{bar} {percentage}% | {value}/{total}' : '{value}';
  const format = `${label} ${share} ${unit}`;
  const bar = new SingleBar(
    { stream: stderr, format, barsize: 25, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  let done = 0;
  const log = stderr.isTTY
    ? undefined
    : setInterval(() => terminal.note(`${label} ${done}${total ? `/${total}` : ''} ${unit}`), LOG_EVERY);
  bar.start(total ?? 0, 0);
  try {
    return await work((amount) => {
      done += amount;
      bar.update(done);
    });
  } finally {
    clearInterval(log);
    bar.stop();
  }
}
