import { remember } from "../model/remember.js";
import { ts } from "./compiler.js";
import type { Project } from "./project.js";
import { findScripts, HAS_MARKUP, scriptsOnly, type Markup } from "./scripts.js";

/** Deeper trees would overflow the stack of the parser or of the analysis. */
const MAX_DEPTH = 1000;
/** Octal numbers and escapes, which TypeScript refuses and Node accepts outside strict code. */
const LEGACY_SYNTAX = new Set([1121, 1487, 1488, 1489]);
const SCRIPT_KINDS = { js: ts.ScriptKind.JSX, ts: ts.ScriptKind.TS, tsx: ts.ScriptKind.TSX, json: ts.ScriptKind.JSON };

type Language = keyof typeof SCRIPT_KINDS;

/** A parsed file, with what the analysis looks up in it. Offsets count a byte order mark. */
export interface Source {
  project: Project;
  path: string;
  text: string;
  file: ts.SourceFile;
  /** Type syntax may be written in it. */
  typed: boolean;
  /** Of a component or a page. */
  markup: Markup | undefined;
  identifiers: Map<string, ts.Identifier[]>;
  strings: ts.LiteralLikeNode[];
  numbers: ts.NumericLiteral[];
  calls: (ts.CallExpression | ts.NewExpression)[];
}

const sourceByFile = new WeakMap<ts.SourceFile, Source>();

export function sourceOf(node: ts.Node): Source {
  return sourceByFile.get(node.getSourceFile()) as Source;
}

function parse(path: string, code: string, language: Language): ts.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile(path, code, options, false, SCRIPT_KINDS[language]);
}

function firstError(file: ts.SourceFile): ts.DiagnosticWithLocation | undefined {
  const { parseDiagnostics } = file as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] };
  return parseDiagnostics.find(({ code }) => !LEGACY_SYNTAX.has(code));
}

function languageOf(path: string, text: string, markup: Markup | undefined): Language {
  if (markup) return markup.scripts.find(({ language }) => language !== "js")?.language ?? "js";
  if (path.endsWith(".json")) return "json";
  if (path.endsWith(".tsx")) return "tsx";
  const isTypedScript = !/\.\w+$/.test(path) && /^#!.*\b(?:tsx|ts-node)\b/.test(text);
  return isTypedScript || /\.[cm]?ts$/.test(path) ? "ts" : "js";
}

/** Whether the code parses in the language of `source`. */
export function parsesLike({ path, text, markup }: Source, code: string): boolean {
  return !firstError(parse(path, code, languageOf(path, text, markup)));
}

/** The parsed file, or why it cannot be used. */
export function parseSource(project: Project, path: string, text: string): Source | string {
  try {
    const parses = (code: string): boolean => !firstError(parse(path, code, "ts"));
    const markup = HAS_MARKUP.test(path) ? findScripts(path, text, parses) : undefined;
    const language = languageOf(path, text, markup);
    const file = parse(path, markup ? scriptsOnly(text, markup.scripts) : text, language);
    const error = firstError(file);
    if (error) {
      const line = text.slice(0, error.start).split("\n").length;
      const message = typeof error.messageText === "string" ? error.messageText : error.messageText.messageText;
      return `does not parse (line ${line}: ${message})`;
    }
    const typed = language === "ts" || language === "tsx";
    const source: Source = {
      project,
      path,
      text,
      file,
      typed,
      markup,
      identifiers: new Map(),
      strings: [],
      numbers: [],
      calls: [],
    };
    index(source);
    sourceByFile.set(file, source);
    return source;
  } catch (error) {
    if (error instanceof RangeError) return `nested more than ${MAX_DEPTH} levels deep`;
    throw error;
  }
}

/** One walk links parents and fills the tables. */
function index(source: Source): void {
  let parent: ts.Node = source.file;
  let depth = 0;
  const visit = (node: ts.Node): void => {
    (node as { parent: ts.Node }).parent = parent;
    const { kind } = node;
    if (ts.isIdentifier(node)) {
      const named = source.identifiers.get(node.text);
      if (named) named.push(node);
      else source.identifiers.set(node.text, [node]);
      return;
    }
    if (kind === ts.SyntaxKind.StringLiteral || ts.isTemplateLiteralToken(node)) {
      source.strings.push(node as ts.LiteralLikeNode);
      return;
    }
    if (ts.isNumericLiteral(node)) source.numbers.push(node);
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) source.calls.push(node);
    if (++depth > MAX_DEPTH) throw new RangeError();
    parent = node;
    ts.forEachChild(node, visit);
    parent = node.parent;
    depth--;
  };
  ts.forEachChild(source.file, visit);
}

/** The identifiers and strings that spell `word`, as a name or as a quoted key. */
export function spellingsOf(source: Source, word: string): ts.Node[] {
  return [...(source.identifiers.get(word) ?? []), ...source.strings.filter(({ text }) => text === word)];
}

/** Whether the compiler checks the file: TypeScript, or JavaScript that asks for it. */
export function isChecked(at: ts.Node): boolean {
  const source = sourceOf(at);
  return source.typed || remember(checkedSources, source, () => asksToBeChecked(source));
}

const checkedSources = new WeakMap<Source, boolean>();

function asksToBeChecked({ text, path, project }: Source): boolean {
  const checksJs = (): boolean =>
    project.packages.compilerConfigs(path).some(({ config }) => config.compilerOptions?.checkJs);
  return /^\W*@ts-check/m.test(text) || (checksJs() && !text.includes("@ts-nocheck"));
}
