/** Colour and wrapping for terminal output. The caller decides on colour, as only it knows the stream. */

import { printable } from "./escape.js";

/** Not `util.styleText`: from Node 22 it consults stdout, and summaries often go to stderr. */
const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Style = keyof typeof CODES;
export type Paint = (style: Style, text: string) => string;

export interface Screen {
  color: boolean;
  columns?: number | undefined;
  rows?: number | undefined;
}

export function painter(color: boolean): Paint {
  return (style, text) => (color ? `\x1b[${CODES[style][0]}m${text}\x1b[${CODES[style][1]}m` : text);
}

/** Printable lines, broken between words so that a `file:line` stays whole, and never after a count. */
export function wrap(text: string, columns: number, first = "", rest = " ".repeat(first.length)): string[] {
  const lines: string[] = [];
  let line: string | undefined;
  for (const word of printable(text).split(/(?<!(?:^| )\d+)[ \t]| (?=\()/)) {
    if (line === undefined) line = first + word;
    else if (line.length + 1 + word.length <= columns) line += ` ${word}`;
    else {
      lines.push(line);
      line = rest + word;
    }
  }
  return [...lines, line ?? first];
}
