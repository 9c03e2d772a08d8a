import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { sourceOf, type Source } from "../syntax/source.js";
import { formatSettingsOf } from "./format/settings.js";

/** How a file is written, so that inserted code looks like its author's. */
export interface Style {
  eol: string;
  indent: string;
  quote: string;
  /** `;` or nothing. */
  semi: string;
  /** `x => …` as opposed to `(x) => …`. */
  bareArrows: boolean;
  /** What stands inside the braces of a one-line object. */
  pad: string;
  trailingCommas: boolean;
  width: number;
}

const styles = new WeakMap<Source, Style>();

function configuredWidth({ project, path }: Source): number | undefined {
  const settings = formatSettingsOf(project, path);
  return settings?.options.printWidth ?? (settings && !settings.isPartial ? 80 : undefined);
}

/** Long strings and comments say nothing of the width, as no formatter breaks them. */
function widthShownBy(text: string): number {
  const lines = text.split(/\r?\n/);
  const isBreakable = (line: string, columns: number): boolean =>
    /[({,;]$/.test(line) || !/["'`/*]/.test(line.slice(0, columns + 1));
  const isExceeded = (columns: number): boolean =>
    lines.filter((line) => line.length > columns && isBreakable(line, columns)).length * 50 >= lines.length;
  return [80, 100].find((columns) => !isExceeded(columns)) ?? 120;
}

export function styleAt(node: ts.Node): Style {
  const source = sourceOf(node);
  return remember(styles, source, () => {
    const { text, strings, file } = source;
    const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
    const quotes = strings
      .filter((it) => ts.isStringLiteral(it) && !ts.isJsxAttribute(it.parent))
      .map((it) => text[it.end - 1]);
    const simple = file.statements.filter((it) => ts.isImportDeclaration(it) || ts.isVariableStatement(it));
    const endsLines =
      simple.length > 0
        ? simple.filter((it) => text[it.end - 1] === ";").length * 2 >= simple.length
        : count(/;\r?$/gm) > 0;
    return {
      eol: count(/\r\n/g) * 2 > count(/\n/g) ? "\r\n" : "\n",
      indent: /^(?![ \t]).*[{([]\r?\n([ \t]+)[^\s*]/m.exec(text)?.[1] ?? (/^\t/m.test(text) ? "\t" : "  "),
      quote: quotes.filter((quote) => quote === "'").length * 2 > quotes.length ? "'" : '"',
      semi: endsLines ? ";" : "",
      bareArrows: count(/[(, ]\w+ =>/g) > count(/\(\w+\) =>/g),
      pad: count(/\{\w+[:,] /g) > count(/\{ \w+[:,] /g) ? "" : " ",
      trailingCommas: count(/,\r?\n\s*[}\]]/g) >= count(/[\w"'\]]\r?\n\s*\}[,)]/g),
      width: configuredWidth(source) ?? widthShownBy(text),
    };
  });
}

export function lineStart(text: string, offset: number): number {
  if (offset === 0) return 0;
  const start = text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && text.startsWith("\uFEFF") ? 1 : start;
}

/** The indentation of the line on which a node starts. */
export function indentAt(node: ts.Node): string {
  const { text } = sourceOf(node);
  const start = node.getStart();
  return /^[ \t]*/.exec(text.slice(lineStart(text, start), start))?.[0] ?? "";
}

export function startsLine(node: ts.Node): boolean {
  const start = node.getStart();
  return lineStart(sourceOf(node).text, start) + indentAt(node).length === start;
}

/** Where the line ends, if only a comment follows `offset` on it. */
export function lineEndAfter(text: string, offset: number): number | undefined {
  const rest = /[ \t]*(?:\/\*(?:(?!\*\/).)*\*\/[ \t]*)*(?:\/\/[^\r\n]*)?(?=\r?\n|$)/y;
  rest.lastIndex = offset;
  return rest.test(text) ? rest.lastIndex : undefined;
}

/** Lays out code that is written with `\n` between lines and one tab per level. */
export function layOut(code: string, base: string, style: Style): string {
  return code.replace(/\n(\t*)/g, (_, tabs: string) => style.eol + base + style.indent.repeat(tabs.length));
}

export function fits(line: string, beside: ts.Node): boolean {
  const { indent, width } = styleAt(beside);
  return (indentAt(beside) + line.replaceAll("\t", indent)).replaceAll("\t", "  ").length <= width;
}
