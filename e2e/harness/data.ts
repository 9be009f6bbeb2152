import { createHash } from 'node:crypto';

/** Text that compression barely shortens, the same for the same seed. */
export function noise(seed: string, length: number): string {
  return createHash('shake256', { outputLength: length }).update(seed).digest('base64').slice(0, length);
}

export function rows(count: number, valueLength: number, seed = ''): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`row/${n}`, noise(seed + n, valueLength)]),
  );
}
