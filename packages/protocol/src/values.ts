import { describe, type Fields, isFields } from './checks.js';
import { IfnewerError, invalid, quote, tooLarge } from './errors.js';
import { bytesOver } from './keys.js';
import type { WriteLimits } from './limits.js';

function isPlain(value: object): boolean {
  // Compared by depth, so that objects from another frame pass.
  const prototype: object | null = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Throws for what JSON would change or a limit forbids. Returns whether the value holds a negative zero. */
export function checkValue(root: unknown, limits: WriteLimits, what = 'value'): boolean {
  const path: (string | number)[] = [];
  const parents: object[] = [];
  let negativeZero = false;
  // A lower bound of the JSON's size, so that a huge or much-shared structure is refused early.
  let size = 0;

  const refuse = (found: string): IfnewerError => {
    const steps = path.map((step) =>
      typeof step === 'number' ? `[${step}]` : /^\w{1,80}$/.test(step) ? `.${step}` : `[${quote(step)}]`,
    );
    return invalid(`${what}${steps.join('')} is ${found}, which JSON cannot hold. Convert it first.`);
  };
  const visitChild = (step: string | number, value: unknown): void => {
    path.push(step);
    visit(value);
    path.pop();
  };
  const visit = (value: unknown): void => {
    size += typeof value === 'string' ? value.length + 1 : 1;
    if (size > limits.valueBytes)
      throw tooLarge(`The size of ${what}`, size, limits.valueBytes, 'valueBytes');
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return;
    if (Number.isFinite(value)) {
      negativeZero ||= Object.is(value, -0);
      return;
    }
    if (typeof value !== 'object' || !(Array.isArray(value) || isPlain(value))) throw refuse(describe(value));
    if (parents.includes(value)) throw refuse('a cycle');
    if (parents.push(value) > limits.nesting) {
      throw tooLarge(`The nesting of ${what}`, parents.length, limits.nesting, 'nesting');
    }
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) visitChild(index, value[index]);
    } else {
      for (const name of Object.keys(value)) {
        const child = (value as Fields)[name];
        if (child !== undefined) visitChild(name, child);
      }
    }
    parents.pop();
  };
  visit(root);
  return negativeZero;
}

/** JSON.stringify of a checked value, except that it keeps the sign of -0. */
export function stringify(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(stringify)}]`;
  if (!isFields(value)) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
  const fields = Object.entries(value).filter(([, child]) => child !== undefined);
  return `{${fields.map(([name, child]) => `${JSON.stringify(name)}:${stringify(child)}`)}}`;
}

export function checkTextSize(text: string, limits: WriteLimits, what: string): string {
  const bytes = bytesOver(text, limits.valueBytes);
  if (bytes) throw tooLarge(`The size of ${what}`, bytes, limits.valueBytes, 'valueBytes');
  return text;
}

export function encodeValue(value: unknown, limits: WriteLimits, what = 'value'): string {
  return checkTextSize(
    checkValue(value, limits, what) ? stringify(value) : JSON.stringify(value),
    limits,
    what,
  );
}

/** Parses what is stored under a key. Only a program in another language can have stored bad text. */
export function parseStored(key: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new IfnewerError('corrupt', `The value of ${quote(key)} is not JSON. Set or delete it.`, { cause });
  }
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) {
    if (Array.isArray(value)) for (const child of value) deepFreeze(child);
    else for (const name in value) deepFreeze(value[name]);
    Object.freeze(value);
  }
  return value;
}

/** JSON Merge Patch (RFC 7396). Built through a Map, so that `__proto__` is a name like any other. */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isFields(patch)) return patch;
  const merged = new Map(isFields(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) merged.delete(name);
    else merged.set(name, mergePatch(merged.get(name), value));
  }
  return Object.fromEntries(merged);
}
