import { printParseErrorCode, visit } from 'jsonc-parser';
import { defaultLimits, IfnewerError, quote } from '#protocol';

const INTEGER = /^(-?\d+)(?:\.0+)?$/;
// Well above what a value may have, and well below what overflows the parser's stack.
const MAX_DEPTH = 10 * defaultLimits.nesting;

const SYNTAX_ERRORS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'text needs double quotes, and the only bare words are true, false and null',
  PropertyNameExpected: 'expected a name in double quotes (is there a comma too many?)',
  ValueExpected: 'expected a value (is there a comma too many?)',
  ColonExpected: 'expected a colon',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'an object is not closed',
  CloseBracketExpected: 'an array is not closed',
  EndOfFileExpected: 'more text follows the value',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'a string is not closed',
  InvalidCharacter: 'a tab or other control character in a string must be escaped',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
};

/** Where a direct child of the top value starts. `name` is its name, if the top value is an object. */
export interface Member {
  line: number;
  name?: string;
}

export function atLine(line: number, message: string, code = 'invalid'): IfnewerError {
  return new IfnewerError(code, `line ${line}: ${message}`);
}

function checkNumber(value: number, literal: string, line: number): void {
  const fix = 'Put it in quotes to keep it as a string.';
  if (!Number.isFinite(value)) throw atLine(line, `The number ${quote(literal)} is too large. ${fix}`);
  const digits = INTEGER.exec(literal)?.[1];
  const kept = value.toLocaleString('en-US', { useGrouping: false });
  if (digits && digits !== kept)
    throw atLine(line, `The integer ${digits} would be rounded to ${kept}. ${fix}`);
}

/** JSON.parse, except that it names lines and refuses what JSON.parse changes in silence. */
export function parseStrictly(text: string, firstLine = 1): { value: unknown; members: Member[] } {
  const members: Member[] = [];
  // For each open object, the line of each name. An open array has none.
  const open: (Map<string, number> | undefined)[] = [];

  function beginValue(row: number): void {
    if (open.length === 1 && !open[0]) members.push({ line: firstLine + row });
    if (open.length > MAX_DEPTH)
      throw atLine(firstLine + row, 'The value is nested too deeply.', 'too-large');
  }

  function begin(row: number, names?: Map<string, number>): void {
    beginValue(row);
    open.push(names);
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, row) => begin(row, new Map()),
      onArrayBegin: (_offset, _length, row) => begin(row),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(name, _offset, _length, row): void {
        const line = firstLine + row;
        const first = open.at(-1)?.get(name);
        if (first) throw duplicateKey(name, line, first);
        open.at(-1)?.set(name, line);
        if (open.length === 1) members.push({ line, name });
      },
      onLiteralValue(value: unknown, offset, length, row): void {
        beginValue(row);
        if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return;
        checkNumber(value, text.slice(offset, offset + length), firstLine + row);
      },
      onError(code, offset, length, row, column): void {
        const cause = SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'this is malformed';
        const found =
          length > 0 ? `${quote(text.slice(offset, offset + length))}, column ${column + 1}` : 'the end';
        throw atLine(firstLine + row, `Not JSON at ${found}: ${cause}.`);
      },
    },
    { disallowComments: true },
  );
  return { value: JSON.parse(text), members };
}

export function duplicateKey(key: string, line: number, firstLine: number): IfnewerError {
  return atLine(line, `Duplicate key ${quote(key)}, first used on line ${firstLine}. Keep one of the two.`);
}
