import { ts } from "./compiler.js";
import type { Project } from "./project.js";

/** Deeper trees would overflow the stack of the parser or of the analysis. */
const MAX_DEPTH = 1000;
const COMPONENT = /\.(vue|svelte|astro)$/;
const SCRIPT_BLOCK = /(<script\b(?:"[^"]*"|'[^']*'|[^'">])*>)([^]*?)<\/script>|^(\s*---)([^]*?)\n---/g;

/** A parsed file, with what the analysis looks up in it. Offsets count a byte order mark. */
export interface Source {
  project: Project;
  path: string;
  text: string;
  file: ts.SourceFile;
  /** Type syntax may be written in it. */
  typed: boolean;
  identifiers: Map<string, ts.Identifier[]>;
  strings: ts.LiteralLikeNode[];
  calls: (ts.CallExpression | ts.NewExpression)[];
}

const sourceByFile = new WeakMap<ts.SourceFile, Source>();

export function sourceOf(node: ts.Node): Source {
  return sourceByFile.get(node.getSourceFile()) as Source;
}

/** The parsed file, or why it cannot be used. */
export function parseSource(project: Project, path: string, text: string): Source | string {
  const isComponent = COMPONENT.test(path);
  const typed = isComponent
    ? path.endsWith(".astro") || /<script[^>]*lang=["']ts/.test(text)
    : /\.[cm]?tsx?$/.test(path);
  const kind = typed ? (path.endsWith("x") ? ts.ScriptKind.TSX : ts.ScriptKind.TS) : ts.ScriptKind.JSX;
  try {
    const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
    const file = ts.createSourceFile(path, isComponent ? scriptsOnly(text) : text, options, false, kind);
    const [error] = (file as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] }).parseDiagnostics;
    if (error) {
      const { line } = file.getLineAndCharacterOfPosition(error.start);
      const message = typeof error.messageText === "string" ? error.messageText : error.messageText.messageText;
      return `does not parse (line ${line + 1}: ${message})`;
    }
    const source: Source = { project, path, text, file, typed, identifiers: new Map(), strings: [], calls: [] };
    index(source);
    sourceByFile.set(file, source);
    return source;
  } catch (error) {
    if (error instanceof RangeError) return `nested more than ${MAX_DEPTH} levels deep`;
    throw error;
  }
}

/** Blanks the markup of a component, so that offsets in its scripts stay those of the file. */
function scriptsOnly(text: string): string {
  const blank = (markup: string): string => markup.replace(/[^\r\n]/g, " ");
  let code = "";
  for (const match of text.matchAll(SCRIPT_BLOCK)) {
    const opening = match[1] ?? match[3] ?? "";
    if (/type=["'][^"']*(json|template)/.test(opening)) continue;
    code += blank(text.slice(code.length, match.index + opening.length)) + (match[2] ?? match[4]);
  }
  return code + blank(text.slice(code.length));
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
  const { typed, text, path, project } = sourceOf(at);
  const checksJs = (): boolean =>
    project.packages.compilerConfigs(path).some(({ config }) => config.compilerOptions?.checkJs);
  return typed || /^\W*@ts-check/m.test(text) || (checksJs() && !text.includes("@ts-nocheck"));
}

/** False where the compiler options leave out the DOM's types, and none that they list in its place is installed. */
export function declaresConsole(at: ts.Node): boolean {
  const { path, project } = sourceOf(at);
  const { lib, types } = project.packages.compilerConfigs(path)[0]?.config.compilerOptions ?? {};
  const isInstalled = (name: string): boolean =>
    [name, `@types/${name}`].some((it) => project.packages.installed(it, path));
  return !isChecked(at) || !lib || !types || lib.some((name) => /dom|worker/i.test(name)) || types.some(isInstalled);
}
