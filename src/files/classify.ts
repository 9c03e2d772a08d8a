const LONG_LINE = 500;
/** Runs of tokens that a minifier leaves and a person or a formatter would have spaced. */
const PACKED_CODE =
  /[;{}](?:const|let|var|function|return|if|for)\b|\)\{|=>[\w{(]|[\w)](?:&&|\|\||===?)[\w!("]|,[\w$]+[=:][\w"{[]/g;
const CHARACTERS_PER_PACKED_RUN = 100;

/** Long lines alone prove nothing, as prompts are often written on one: most of the file must be packed code. */
function isMinified(path: string, text: string): boolean {
  if (/[.-]min\.[cm]?js$/.test(path)) return true;
  let packed = 0;
  for (const line of text.split("\n")) {
    if (line.length < LONG_LINE) continue;
    const runs = line.match(PACKED_CODE)?.length ?? 0;
    if (runs * CHARACTERS_PER_PACKED_RUN >= line.length) packed += line.length;
  }
  return packed > text.length / 2;
}

/** What esbuild, Bun, webpack and ncc write above each package that they inline. */
const INLINED_PACKAGE =
  /^[ \t]*(?:\/\/ |\/\*{3}\/ ")\S*node_modules\/\S+\.[cm]?js\b|function __(?:webpack|nccwpck)_require__\(/m;
/** A smaller file costs little to read, whatever made it. */
const SMALLEST_BUNDLE = 100_000;

/** A bundler's output: a copy of the project's code with its packages, which no run could edit to any effect. */
function isBundle(text: string): boolean {
  return text.length > SMALLEST_BUNDLE && INLINED_PACKAGE.test(text);
}

const MINIFIED = "minified";
const BUNDLE = "a bundle";

/** Why a file is taken for a build's output, and not read. */
export function whyBuilt(path: string, text: string): string | undefined {
  if (isMinified(path, text)) return MINIFIED;
  return isBundle(text) ? BUNDLE : undefined;
}

/** Whether that is why a file was not read. */
export function isBuilt(cause: string | undefined): boolean {
  return cause === MINIFIED || cause === BUNDLE;
}

const OWN_JSON = /^\{\s*"version": \d+,\s*"tool": \{\s*"name": "tool-migrate"/;
const OWN_PAGE = /^<!doctype html>[^]{0,600}?<title>tool-migrate\b/;

/** An earlier run's report names every old model, and is no part of the project. */
export function isOwnReport(text: string): boolean {
  return OWN_JSON.test(text) || OWN_PAGE.test(text);
}

/** Whether a file that starts so is run by Node or one of its kind. */
export function hasScriptShebang(start: string): boolean {
  return /^#!.*\b(?:node(?:js)?|bun|deno|tsx|ts-node|zx)\b/.test(start);
}

const GENERATED_PATH = /(?:^|\/)_{1,2}generated_{0,2}\/|\.(?:generated|gen)\.\w+$/;
const HEADER = /^(?:\s|#!.*|\/\/.*|\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)|["']use \w+["'];?)*/;
/** Statements about the file itself: the header of hand-written code often speaks of generated text. */
const GENERATED_NOTICE = [
  /(?<!["`'])(?:@generated|\bDO NOT EDIT)\b/,
  /\bthis (?:file|code) (?:is|was|has been) (?:auto-?|automatically )?generated\b/i,
  /^\W*(?:(?:auto-?|automatically )generated(?: (?:by|from|file|code)\b|\W*$)|(?:file|code) generated (?:by|from)\b)/im,
];

/** `file` is relative to the project's root, with forward slashes. */
export function isGenerated(file: string, text: string): boolean {
  const header = HEADER.exec(text.slice(0, 2000))?.[0] ?? "";
  return (
    GENERATED_PATH.test(file) ||
    GENERATED_NOTICE.some((notice) => notice.test(header)) ||
    text.startsWith("//# sourceMappingURL=", text.trimEnd().lastIndexOf("\n") + 1)
  );
}
