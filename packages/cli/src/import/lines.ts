import { constants, isUtf8 } from 'node:buffer';
import { atLine } from '../strict-json.js';

export interface Line {
  number: number;
  text: string;
}

// It drops a byte-order mark at the start of every line, so that joined files read too.
const decoder = new TextDecoder();

function decode(binary: string, number: number): Line {
  const bytes = Buffer.from(binary, 'latin1');
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw atLine(
      number,
      'This is not UTF-8 text (is it UTF-16, Windows-1252 or compressed?). Save it as UTF-8.',
    );
  }
  return { number, text: decoder.decode(bytes) };
}

/**
 * Splits bytes into lines and then decodes them, so that bad text has a line number. `readline` would
 * replace bad bytes, and in some versions of Node breaks at U+2028, which a JSON string may hold.
 */
export async function* readLines(input: AsyncIterable<Buffer>): AsyncGenerator<Line> {
  let number = 0;
  let unfinished = '';
  let afterReturn = false;
  for await (const chunk of input) {
    const binary = chunk.toString('latin1', afterReturn && chunk[0] === 0x0a ? 1 : 0);
    afterReturn = binary.endsWith('\r');
    const parts = binary.split(/\r\n|\r|\n/);
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() as string;
    for (const part of parts) yield decode(part, ++number);
  }
  if (unfinished) yield decode(unfinished, ++number);
}

/** One text in which every line keeps its number. */
export async function joinLines(lines: AsyncIterable<Line>): Promise<string> {
  let document = '';
  let reached = 1;
  for await (const { number, text } of lines) {
    const more = '\n'.repeat(number - reached) + text;
    if (document.length + more.length > constants.MAX_STRING_LENGTH) {
      throw atLine(number, 'This is too large for one JSON document. Use JSON Lines.', 'too-large');
    }
    document += more;
    reached = number;
  }
  return document;
}
