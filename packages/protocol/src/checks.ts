import { invalid, quote } from './errors.js';

export type Fields = Record<string, unknown>;

export function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return 'a BigInt';
  if (typeof value !== 'object' || value === null) return String(value);
  return `an instance of ${Object.getPrototypeOf(value)?.constructor?.name ?? 'Object'}`;
}

export function expect(holds: boolean, what: string, wanted: string, value: unknown): asserts holds {
  if (!holds) throw invalid(`${what} must be ${wanted}, not ${describe(value)}.`);
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Refuses unknown names too: a misspelt condition must not become an unconditional write. */
export function checkOptions<Options extends object>(
  options: Options | undefined,
  what: string,
  names: readonly (keyof Options & string)[],
): Partial<Options> {
  if (options === undefined) return {};
  expect(isFields(options), `The options of ${what}`, 'an object', options);
  for (const name in options) {
    if (options[name] !== undefined && !(names as readonly string[]).includes(name)) {
      throw invalid(`${what} has no option ${quote(name)}. It takes: ${names.join(', ')}.`);
    }
  }
  return options;
}

export function checkInteger(value: unknown, what: string, least = 0, most = 2 ** 53 - 1): number {
  const holds = Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
  if (!holds) expect(holds, what, `an integer from ${least} to ${most}`, value);
  return value as number;
}

export function checkType(value: unknown, what: string, type: 'string' | 'function' | 'boolean'): void {
  expect(typeof value === type, what, `a ${type}`, value);
}

export function checkOptional(value: unknown, what: string, type: 'string' | 'function' | 'boolean'): void {
  if (value !== undefined) checkType(value, what, type);
}
