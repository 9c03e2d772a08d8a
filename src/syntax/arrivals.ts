/** Forwards across files: where an export turns up. */
import { isBuilt } from "../files/classify.js";
import { decode } from "../files/read.js";
import { remember } from "../model/remember.js";
import { answerOf, type Answer, type Gap } from "./answer.js";
import { ts } from "./compiler.js";
import { autoImportsOf } from "./globals.js";
import type { Import } from "./importers.js";
import { usesInMarkup, wordsIn } from "./markup.js";
import { hasDefaultExport, loadedBy } from "./modules.js";
import { stringOf } from "./nodes.js";
import type { Source } from "./source.js";

const MAX_CLAUSE_LENGTH = 2000;

/** Where a value turns up in another file, and under which keys of that place it is found. */
export interface Arrival {
  /** An import's declaration, a `require` or `import()` call, or a name that needs no import. */
  node: ts.Node;
  path: readonly string[];
}

/** One export on its way through barrels. `path` starts with the exported name. */
interface Export {
  source: Source;
  path: readonly string[];
}

/** All that the imports of one exported name lead to. */
interface Route {
  /** The export, and each barrel's export of it. */
  stops: Export[];
  arrivals: Arrival[];
  gaps: Gap[];
}

const routesBySource = new WeakMap<Source, Map<string | undefined, Route>>();

/** Follows an export, through barrels, to its importers. `path` starts with the exported name. */
export function arrivalsOf(source: Source, path: readonly string[]): Answer<Arrival> {
  const [name, ...rest] = path;
  const routes = remember(routesBySource, source, () => new Map<string | undefined, Route>());
  const { stops, arrivals, gaps } = remember(routes, name, () => routeOf({ source, path: path.slice(0, 1) }));
  const implicit = stops.map((stop) => autoImportsOf(stop.source, [...stop.path, ...rest]));
  return answerOf(
    [...arrivals.map((it) => ({ ...it, path: [...it.path, ...rest] })), ...implicit.flatMap((it) => it.arrivals)],
    [...usesByOwnTemplate({ source, path }), ...gaps, ...implicit.flatMap((it) => it.gaps)],
  );
}

function routeOf(start: Export): Route {
  const { resolver } = start.source.project;
  const arrivals: Arrival[] = [];
  const gaps: Gap[] = [];
  const stops = new Map([["", start]]);
  for (const exported of stops.values()) {
    const { importers, unread } = importersOf(exported);
    gaps.push(...unread, ...strayGaps(exported), ...computedGaps(exported));
    for (const importer of importers) {
      const isWanted = (specifier: ts.Node): boolean =>
        resolver.resolve(stringOf(specifier) ?? "", importer.path) === exported.source.path;
      arrivals.push(...takenBy(importer, exported, isWanted));
      for (const next of passedOnBy(importer, exported.path, isWanted)) {
        // Barrels that export each other as namespaces would make the path grow for ever.
        const key = `${importer.path}\0${next[0]}`;
        if (!stops.has(key)) stops.set(key, { source: importer, path: next });
      }
    }
  }
  return { stops: [...stops.values()], arrivals, gaps };
}

/** A Vue component's template sees what its options hold: `export default { methods: { ask } }`. */
function usesByOwnTemplate({ source, path }: Export): Gap[] {
  const [exported, , name, ...rest] = path;
  return exported === "default" && name ? usesInMarkup(source, name, rest) : [];
}

/** What the text before an import's specifier says that it takes. */
interface Clause {
  /** What stands in its braces. */
  names: string;
  /** It may also take what it does not name. */
  isOpen: boolean;
}

function clauseOf({ from, offset }: Import, { project }: Source): Clause {
  const text = project.workspace.raw(from).slice(Math.max(0, offset - MAX_CLAUSE_LENGTH), offset);
  const close = text.lastIndexOf("}");
  const open = text.lastIndexOf("{", close);
  if (open < 0 || !/^\}\s*(?:=\s*(?:await\s+)?)?$/.test(text.slice(close))) return { names: "", isOpen: true };
  const names = decode(text.slice(open + 1, close));
  const standsAlone = /\b(?:import|export|type|const|let|var)\s*$/.test(text.slice(Math.max(0, open - 12), open));
  return { names, isOpen: !standsAlone || names.includes("...") };
}

function takesByName(found: Import, { source, path: [name] }: Export): boolean {
  return name !== undefined && wordsIn(clauseOf(found, source).names, name).length > 0;
}

/** Whether the importer's text leaves room for a use of the export. A test's use of the program does not count. */
function mayUse(found: Import, exported: Export): boolean {
  const { source, path } = exported;
  const { project } = source;
  const mayTake = path.length === 0 || clauseOf(found, source).isOpen || takesByName(found, exported);
  return mayTake && (!project.isTest(found.from) || project.isTest(source.path));
}

function computedGaps(exported: Export): Gap[] {
  const { project, path } = exported.source;
  const [name = "default"] = exported.path;
  return project.importers
    .computedImports(path)
    .filter((it) => (name === "default" || project.workspace.raw(it.from).includes(name)) && mayUse(it, exported))
    .map(({ from, specifier, offset }) => {
      const at = { path: from, offset: decode(project.workspace.raw(from).slice(0, offset)).length };
      return project.gapIn(from) ?? { kind: "computed-import", at, detail: specifier };
    });
}

function importersOf(exported: Export): { importers: Source[]; unread: Gap[] } {
  const { project, path } = exported.source;
  const imports = project.importers.importsOf(path).filter((it) => mayUse(it, exported));
  const files = [...new Set([...imports.map(({ from }) => from), ...project.unsearchable])];
  return {
    importers: project.sourcesAt(files),
    unread: files.flatMap((file) => project.gapIn(file) ?? []),
  };
}

/** Imports that lead nowhere, but take this name, or take all of a module that is named like this one. */
function strayGaps(exported: Export): Gap[] {
  const { project, path: home } = exported.source;
  const [name] = exported.path;
  return project.importers.strayImports(home).flatMap((stray) => {
    const { from, specifier, isNamesake } = stray;
    const isNamed = name !== "default" && takesByName(stray, exported);
    if (from === home || !(isNamesake || isNamed) || !mayUse(stray, exported)) return [];
    const importer = project.source(from);
    // A bundler has resolved each alias in what it wrote.
    if (!importer) return isBuilt(project.whyUnread(from)) ? [] : (project.gapIn(from) ?? []);
    const isWanted = (node: ts.Node): boolean => stringOf(node) === specifier;
    const isTaken =
      [...takenBy(importer, exported, isWanted), ...passedOnBy(importer, exported.path, isWanted)].length > 0;
    const at = isTaken && importer.strings.find(isWanted);
    return at ? { kind: "unresolved", at, detail: specifier } : [];
  });
}

function elementsTaking<T extends ts.ImportOrExportSpecifier>(elements: readonly T[], name: string | undefined): T[] {
  return elements.filter((element) => (element.propertyName ?? element.name).text === name);
}

function takenByClause(clause: ts.ImportClause, { source, path }: Export): Arrival[] {
  const [name, ...rest] = path;
  const bindings = clause.namedBindings;
  const arrivals: Arrival[] = [];
  if (clause.name && name === "default") arrivals.push({ node: clause, path: rest });
  else if (clause.name && !hasDefaultExport(source)) arrivals.push({ node: clause, path });
  if (!bindings) return arrivals;
  if (ts.isNamespaceImport(bindings)) return [...arrivals, { node: bindings, path }];
  return [...arrivals, ...elementsTaking(bindings.elements, name).map((node) => ({ node, path: rest }))];
}

function takenBy(importer: Source, exported: Export, isWanted: (specifier: ts.Node) => boolean): Arrival[] {
  const { path } = exported;
  const declared = importer.file.statements.flatMap((statement) => {
    if (ts.isImportEqualsDeclaration(statement) && ts.isExternalModuleReference(statement.moduleReference)) {
      return isWanted(statement.moduleReference.expression) ? { node: statement, path } : [];
    }
    const clause = ts.isImportDeclaration(statement) && isWanted(statement.moduleSpecifier) && statement.importClause;
    return clause ? takenByClause(clause, exported) : [];
  });
  const loads = importer.calls.filter((call) => {
    const specifier = loadedBy(call);
    return specifier !== undefined && isWanted(specifier);
  });
  return [...declared, ...loads.map((node) => ({ node, path }))];
}

/** The paths under which `importer` exports it again. */
function passedOnBy(
  importer: Source,
  path: readonly string[],
  isWanted: (specifier: ts.Node) => boolean,
): (readonly string[])[] {
  const [name, ...rest] = path;
  return importer.file.statements.filter(ts.isExportDeclaration).flatMap(({ moduleSpecifier, exportClause }) => {
    if (!moduleSpecifier || !isWanted(moduleSpecifier)) return [];
    if (!exportClause) return name === "default" ? [] : [path];
    if (ts.isNamespaceExport(exportClause)) return [[exportClause.name.text, ...path]];
    return elementsTaking(exportClause.elements, name).map((element) => [element.name.text, ...rest]);
  });
}
