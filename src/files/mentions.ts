/** The text around a word, for files that are not parsed. */

/** Bounds the look around, since a data file can be one line. */
const REACH = 400;
const COMMENT = /^\s*(?:\*|#|--\s)|(?:^|\s)(?:\/\/|#\s)|\/\*(?!.*\*\/)|<!--(?!.*-->)/;

export function lineBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  return before.slice(before.lastIndexOf("\n") + 1);
}

export function lineAfter(text: string, offset: number): string {
  return text.slice(offset, offset + REACH).split(/\r?\n/, 1)[0] ?? "";
}

/** The whole line above the one that holds `offset`. */
export function lineAbove(text: string, offset: number): string {
  return lineBefore(text, Math.max(0, offset - lineBefore(text, offset).length - 1));
}

export function isCommentedOut(text: string, offset: number): boolean {
  return COMMENT.test(lineBefore(text, offset));
}
