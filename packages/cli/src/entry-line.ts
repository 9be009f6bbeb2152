import { stringify } from '#protocol';
import { printable } from './terminal.js';

/** The key, a tab, and the value as JSON. */
export function entryLine({ key, value }: { key: string; value: unknown }): string {
  return `${printable(key)}\t${value === undefined ? '(deleted)' : printable(stringify(value))}`;
}
