/** What a word is doing in a file, judged from the text just around it, so that no file has to be parsed. */

export type Role = "comment" | "assertion" | "setting" | "other";

/** Bounds the look back, since a data file can be one line. */
const REACH = 400;
const COMMENT = /^\s*(?:\*|#)|(?:^|\s)(?:\/\/|#\s)|\/\*(?!.*\*\/)|<!--/;
/** The expected side of an assertion that is still open. */
const EXPECTED = /(?:\.to[A-Z]\w*|\.to\.[\w.]+|\bassert\w*(?:\.\w+)*|\bt\.(?:is|deepEqual|like))\(/g;
const NO_EXPECTATION = /\.(?:not[\w.]*|to(?:String|Fixed|Locale|ISO|Lower|Upper)\w*)\($/;
/** `model: "`, `MODEL=`, `MODEL = env.X ?? "` or `anthropic("`, then any platform's prefix. */
const SETTING =
  /(?:model(?:_?(?:id|name))?["']?(?:: string)?\s*[:=](?!=)(?:[^,;\n]*(?:\?\?|\|\|))?|\b(?:\w*anthropic|\w*bedrock|gateway|languageModel)\()\s*["'`]?[\w./:-]*$/i;

export function lineBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  return before.slice(before.lastIndexOf("\n") + 1);
}

export function roleAt(text: string, offset: number): Role {
  const line = lineBefore(text, offset);
  if (COMMENT.test(line)) return "comment";
  if (isExpected(text.slice(Math.max(0, offset - REACH), offset))) return "assertion";
  const isInUnion = /^[^"'\n]*["']\s*\|[^|]/.test(text.slice(offset, offset + 80));
  return SETTING.test(line) && !isInUnion ? "setting" : "other";
}

/** An argument of a further call is an input, unless that call is a matcher such as `objectContaining`. */
function isExpected(before: string): boolean {
  const opening = [...before.matchAll(EXPECTED)].at(-1);
  if (!opening || NO_EXPECTATION.test(before.slice(0, opening.index + opening[0].length))) return false;
  const inMatcher = [true];
  for (const [token] of before.slice(opening.index + opening[0].length).matchAll(/\w*\(|\)/g)) {
    if (token === ")") inMatcher.pop();
    else inMatcher.push(/(?:Containing|[Mm]atch\w*)\($/.test(token));
    if (inMatcher.length === 0) return false;
  }
  return inMatcher.every(Boolean);
}

export function lineAfter(text: string, offset: number): string {
  return text.slice(offset, offset + REACH).split(/\r?\n/, 1)[0] ?? "";
}

export function isCommentedOut(text: string, offset: number): boolean {
  return COMMENT.test(lineBefore(text, offset));
}
