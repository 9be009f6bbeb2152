import {
  asIfnewerError,
  checkOptions,
  expect,
  type IfnewerError,
  invalid,
  MAX_TTL,
  messageOf,
  quote,
} from '#protocol';
import type { MtimeCacheSetOptions } from './types.js';

// As seconds this is the year 5138; as milliseconds, 1973.
const MAX_SECONDS = 1e11;

export function checkString(what: string, text: unknown): asserts text is string {
  expect(typeof text === 'string', what, 'a string', text);
  expect(text.isWellFormed(), what, 'free of lone surrogates', text);
}

export function checkName(what: string, name: unknown): asserts name is string {
  checkString(what, name);
  if (name === '') throw invalid(`${what} must not be empty.`);
}

export function checkSeconds(what: string, seconds: number): void {
  expect(Number.isFinite(seconds), what, 'a number of seconds since 1970', seconds);
  if (seconds >= MAX_SECONDS) {
    throw invalid(`${what} is ${seconds}, which looks like milliseconds. Give seconds: divide by 1000.`);
  }
}

export function checkSetOptions(options: MtimeCacheSetOptions | undefined): MtimeCacheSetOptions {
  expect(!(options instanceof Date), 'The options of set', '{ mtime, ttl }', options);
  const { mtime, ttl } = checkOptions(options, 'set', ['mtime', 'ttl']);
  if (mtime !== undefined) {
    checkSeconds('mtime', mtime);
    expect(mtime > 0, 'mtime', 'greater than 0', mtime);
  }
  if (ttl !== undefined) {
    expect(
      Number.isFinite(ttl) && ttl > 0 && ttl <= MAX_TTL,
      'ttl',
      `from 1 to ${MAX_TTL} milliseconds`,
      ttl,
    );
  }
  return { mtime, ttl };
}

/** Turns what Redis or ioredis threw into an error that names the fix. */
export function explainFailure(error: unknown, key: string, hash: string): IfnewerError {
  const message = messageOf(error);
  if (message.includes('CROSSSLOT')) {
    return invalid(
      `On Cluster, the key ${quote(key)} and the hash ${quote(hash)} must share a hash tag, ` +
        'as "{pages}home" and "{pages}mtimes" do.',
    );
  }
  if (message.includes('WRONGTYPE')) {
    return invalid(
      `Redis holds another type of data there: ${quote(key)} must be a string and ${quote(hash)} a hash. ` +
        'Choose another name.',
    );
  }
  return asIfnewerError(error, 'unavailable', `Redis did not answer for the key ${quote(key)}`);
}
