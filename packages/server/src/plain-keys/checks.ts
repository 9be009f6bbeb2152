import { asIfnewerError, type IfnewerError, invalid, messageOf, quote } from '#protocol';

// As seconds this is the year 5138; as milliseconds, 1973.
const MAX_SECONDS = 1e11;

function describe(given: unknown): string {
  if (typeof given === 'string') return `the string ${quote(given)}`;
  return typeof given === 'number' || given == null ? String(given) : `a value of type ${typeof given}`;
}

export function checkText(what: string, text: unknown): void {
  if (typeof text !== 'string') throw invalid(`${what} must be a string, not ${describe(text)}.`);
  if (!text.isWellFormed()) {
    throw invalid(`${what} has a lone surrogate, which UTF-8 cannot hold. Use toWellFormed() first.`);
  }
}

export function checkName(what: string, name: unknown): void {
  checkText(what, name);
  if (name === '') throw invalid(`${what} must not be empty.`);
}

export function checkSeconds(what: string, seconds: number): void {
  if (!Number.isFinite(seconds)) {
    throw invalid(`${what} must be a number of seconds since 1970, not ${describe(seconds)}.`);
  }
  if (seconds >= MAX_SECONDS) {
    throw invalid(`${what} is ${seconds}, which looks like milliseconds. Give seconds: divide by 1000.`);
  }
}

export function checkSetOptions(options: { mtime?: number; ttl?: number }): void {
  if (typeof options !== 'object' || options === null || options instanceof Date) {
    throw invalid(`The options of set must be an object such as { mtime, ttl }, not ${describe(options)}.`);
  }
  const { mtime, ttl } = options;
  if (mtime !== undefined) {
    checkSeconds('mtime', mtime);
    if (mtime <= 0) throw invalid(`mtime must be greater than 0, not ${mtime}.`);
  }
  if (ttl !== undefined && !(Number.isFinite(ttl) && ttl > 0 && ttl <= Number.MAX_SAFE_INTEGER)) {
    throw invalid(`ttl must be a positive number of milliseconds, not ${describe(ttl)}.`);
  }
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
