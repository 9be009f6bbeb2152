// Rising mtimes as the differences between them, seven bits to a byte, low bits first.
import { checkIntact } from './page.js';

export function encodeMtimes(mtimes: readonly number[]): Uint8Array {
  const bytes: number[] = [];
  let previous = 0;
  for (const mtime of mtimes) {
    let rest = mtime - previous;
    for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push(128 + (rest % 128));
    bytes.push(rest);
    previous = mtime;
  }
  return Uint8Array.from(bytes);
}

export function decodeMtimes(bytes: Uint8Array): number[] {
  const mtimes: number[] = [];
  let mtime = 0;
  let weight = 1;
  for (const byte of bytes) {
    mtime += (byte % 128) * weight;
    weight = byte < 128 ? 1 : weight * 128;
    if (byte < 128) mtimes.push(mtime);
  }
  checkIntact(weight === 1 && Number.isSafeInteger(mtime));
  return mtimes;
}
