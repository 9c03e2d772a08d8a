/** Lays edited statements out as the project's formatter would. One that it would have changed anyway is left alone. */
import { diffArrays } from "diff";
import type { Options } from "prettier";
import { olderPrettierLibrary, prettierLibrary, type Prettier } from "../../files/libraries.js";
import type { FileChange, Splice } from "../../model/result.js";
import type { Project } from "../../syntax/project.js";
import { parseSource, type Source } from "../../syntax/source.js";
import { applySplices, composed, inverseOf, shifted } from "../splices.js";
import { styleAt, type Style } from "../style.js";
import { affectsLayout, originalOf, touchedRegions } from "./regions.js";
import { formatSettingsOf, type FormatSettings } from "./settings.js";

/** Formatting a longer statement, such as a table of data, would cost more than it is worth. */
const MAX_REGION_LENGTH = 200_000;

function optionsFor({ options, isPartial }: FormatSettings, source: Source): Options {
  const style = styleAt(source.file);
  return {
    ...(isPartial && optionsShownBy(style)),
    ...options,
    parser: source.typed ? "babel-ts" : "babel",
    filepath: source.path,
    endOfLine: style.eol === "\n" ? "lf" : "crlf",
    embeddedLanguageFormatting: "off",
  };
}

function optionsShownBy({ width, indent, quote, semi, bareArrows, pad, trailingCommas }: Style): Options {
  return {
    printWidth: width,
    useTabs: indent === "\t",
    tabWidth: indent === "\t" ? 2 : indent.length,
    singleQuote: quote === "'",
    semi: semi !== "",
    arrowParens: bareArrows ? "avoid" : "always",
    bracketSpacing: pad !== "",
    trailingComma: trailingCommas ? "all" : "none",
  };
}

/** Formats whole lines at their own depth, by putting blocks around them. Undefined if Prettier cannot. */
async function formatLines(code: string, { core, plugins }: Prettier, options: Options): Promise<string | undefined> {
  const indent = /^[ \t]*/.exec(code)?.[0] ?? "";
  const depth = indent.length / (options.useTabs ? 1 : (options.tabWidth ?? 2));
  if (!Number.isInteger(depth)) return undefined;
  // Within these, `await`, `yield`, `return` and `break` all parse.
  const opening = Array.from({ length: depth }, (_, level) =>
    level === 0 ? "async function* f() {\n" : "for (;;) {\n",
  );
  try {
    const formatted = await core.format(`${opening.join("")}${code}${"\n}".repeat(depth)}`, { ...options, plugins });
    const lines = formatted
      .split("\n")
      .slice(depth, -depth - 1)
      .join("\n")
      .replace(/\r$/, "");
    return lines.startsWith(indent) && /^\S/.test(lines.slice(indent.length)) ? lines : undefined;
  } catch {
    return undefined;
  }
}

/** The smallest splices, so that findings keep their places. */
function splicesBetween(before: string, after: string): Splice[] {
  const tokensOf = (text: string): string[] => text.match(/\s+|[\w$]+|./gsu) ?? [];
  const splices: Splice[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffArrays(tokensOf(before), tokensOf(after))) {
    const text = value.join("");
    if (added) splices.push({ start: offset, end: offset, text });
    if (removed) splices.push({ start: offset, end: offset + text.length, text: "" });
    if (!added) offset += text.length;
  }
  return splices;
}

/** A file that is indented or quoted otherwise is not, whatever the config says. */
function isUnderFormatter(source: Source, { useTabs, tabWidth = 2, singleQuote = false }: Options): boolean {
  const { indent, quote } = styleAt(source.file);
  return indent === (useTabs ? "\t" : " ".repeat(tabWidth)) && (quote === "'") === singleQuote;
}

async function layoutSplices(source: Source, undo: readonly Splice[], settings: FormatSettings): Promise<Splice[]> {
  const regions = touchedRegions(source, undo).filter(({ start, end }) => end - start <= MAX_REGION_LENGTH);
  if (regions.length === 0) return [];
  const options = optionsFor(settings, source);
  if (!isUnderFormatter(source, options)) return [];
  const prettier = settings.isRecent ? prettierLibrary() : olderPrettierLibrary();
  const splices: Splice[] = [];
  for (const region of regions) {
    const edited = source.text.slice(region.start, region.end);
    const formatted = await formatLines(edited, prettier, options);
    if (formatted === undefined || formatted === edited) continue;
    const original = originalOf(source.text, region, undo);
    const wasClean = original === "" || (await formatLines(original, prettier, options)) === original;
    if (wasClean) splices.push(...shifted(splicesBetween(edited, formatted), region.start));
  }
  return splices;
}

async function formatChange(project: Project, change: FileChange): Promise<FileChange> {
  const { path, before, after } = change;
  const undo = inverseOf(before, change.splices);
  const isAffected = project.workspace.isSource(path) && undo.some((splice) => affectsLayout(after, splice));
  const settings = isAffected ? formatSettingsOf(project, path) : undefined;
  const source = settings && parseSource(project, path, after);
  if (!settings || typeof source !== "object") return change;
  const layout = await layoutSplices(source, undo, settings);
  if (layout.length === 0) return change;
  return { ...change, after: applySplices(after, layout), splices: composed(before, change.splices, layout) };
}

export function formatChanges(project: Project, changes: readonly FileChange[]): Promise<FileChange[]> {
  return Promise.all(changes.map((change) => formatChange(project, change)));
}
