/** Names that cross files with no import: the globals of classic scripts, and what Nuxt and its like import unasked. */
import { isBuilt } from "../files/classify.js";
import path from "node:path";
import { PAGE } from "../files/list.js";
import { isWithin } from "../files/paths.js";
import { remember } from "../model/remember.js";
import { answerOf, type Answer, type Gap } from "./answer.js";
import type { Arrival } from "./arrivals.js";
import { ts } from "./compiler.js";
import { rangeOf } from "./dependencies.js";
import { usesInMarkup, wordsIn } from "./markup.js";
import { memberOfTarget, type Target } from "./modules.js";
import { stringOf } from "./nodes.js";
import type { Project } from "./project.js";
import { declarationOf, isReference, lookUp, type Declaration } from "./scope.js";
import { sourceOf, type Source } from "./source.js";

const AUTO_IMPORTERS = ["nuxt", "nitro", "nitropack", "wxt", "unplugin-auto-import"];
const AUTO_IMPORTED = /[\\/](?:utils|composables|stores|hooks)[\\/]/;
const ON_SERVER = /[\\/]server[\\/]/;
const MODULE_SYNTAX = /^\s*(?:import[\s{*"']|export\s)|\brequire\(/m;

interface Found {
  arrivals: Arrival[];
  gaps: Gap[];
}

/** A file that may provide a name, and what the name then stands for. */
interface Provider {
  file: string;
  target: Target;
}

const classicScriptsByProject = new WeakMap<Project, string[]>();
const providersByProject = new WeakMap<Project, Map<string, Provider[]>>();
const scopesByProject = new WeakMap<Project, Map<string, string | undefined>>();

/** Pages, and scripts that a page could load without `type="module"`. */
function classicScripts(project: Project): string[] {
  const { workspace } = project;
  return remember(classicScriptsByProject, project, () =>
    workspace.sources.filter(
      (file) => PAGE.test(file) || (file.endsWith(".js") && !MODULE_SYNTAX.test(workspace.raw(file))),
    ),
  );
}

function isGlobal(declaration: Declaration): boolean {
  const { markup, path: file, project } = sourceOf(declaration);
  const { end } = declaration.name;
  const isInClassic = markup?.scripts.some((script) => script.isClassic && script.start < end && end <= script.end);
  return isInClassic ?? (file.endsWith(".js") && classicScripts(project).includes(file));
}

/** The directory of the package in which `file` gets imports unasked. */
function autoImportScope(project: Project, file: string): string | undefined {
  const scopes = remember(scopesByProject, project, () => new Map<string, string | undefined>());
  return remember(scopes, path.dirname(file), () => {
    const manifest = project.packages
      .manifestsAbove(file)
      .find((it) => AUTO_IMPORTERS.some((name) => rangeOf(it, name)));
    return manifest && path.dirname(manifest.path);
  });
}

/** A default export is imported under its file's name. */
function nameOfFile(file: string): string {
  return path.parse(file).name.replace(/[-_.](\w)/g, (_, letter: string) => letter.toUpperCase());
}

function unreadProvider(project: Project, file: string): Provider[] {
  const gap = project.gapIn(file);
  return gap ? [{ file, target: { kind: "missing", gap } }] : [];
}

function classicProviders(project: Project, name: string): Provider[] {
  const declares = (file: string): boolean => {
    const raw = project.workspace.raw(file);
    return wordsIn(raw, name).some((at) =>
      /(?:\b(?:const|let|var|class|function\*?)|,)\s+$/.test(raw.slice(Math.max(0, at - 20), at)),
    );
  };
  // A bundle declares every name that there is.
  const files = classicScripts(project).filter((file) => !isBuilt(project.workspace.whyUnread(file)));
  return files.filter(declares).flatMap((file): Provider[] => {
    const source = project.source(file);
    if (!source) return unreadProvider(project, file);
    const declaration = lookUp(name, source.file);
    return declaration && isGlobal(declaration) ? [{ file, target: { kind: "declaration", declaration } }] : [];
  });
}

function autoProviders(project: Project, scope: string, name: string): Provider[] {
  const { workspace } = project;
  const files = workspace.sources.filter(
    (file) => isWithin(scope, file) && AUTO_IMPORTED.test(file.slice(scope.length)),
  );
  return files.flatMap((file) => {
    const isNamesake = nameOfFile(file) === name;
    if (!isNamesake && wordsIn(workspace.raw(file), name).length === 0) return [];
    const source = project.source(file);
    if (!source) return unreadProvider(project, file);
    const exported = (key: string): Target | undefined => memberOfTarget({ kind: "module", source }, key, "value");
    const target = exported(name) ?? (isNamesake ? exported("default") : undefined);
    return target ? { file, target } : [];
  });
}

/** The scripts of each page that `file` is, or is loaded by. */
function loadedWith(project: Project, file: string): string[] {
  const pages = classicScripts(project).filter(
    (page) => page === file || (PAGE.test(page) && project.workspace.raw(page).includes(path.basename(file))),
  );
  return pages.flatMap((page) => {
    const loads = project.source(page)?.markup?.loads ?? [];
    const scripts = [page, ...loads.map((src) => path.join(path.dirname(page), src.replace(/[?#].*/, "")))];
    return scripts.includes(file) ? scripts : [];
  });
}

/** Several, if it cannot be told which of them `user` gets. */
function providersOf(name: string, user: Source): Provider[] {
  const { project, path: file } = user;
  if (name in globalThis) return [];
  const scope = autoImportScope(project, file);
  const known = remember(providersByProject, project, () => new Map<string, Provider[]>());
  const all = remember(known, `${scope}\0${name}`, () => {
    if (scope) return autoProviders(project, scope, name);
    return classicProviders(project, name);
  });
  if (all.length <= 1) return all;
  const together = scope ? undefined : loadedWith(project, file);
  const isOnServer = (it: string): boolean => ON_SERVER.test(it.slice(scope?.length));
  const near = all.filter((it) => together?.includes(it.file) ?? isOnServer(it.file) === isOnServer(file));
  return near.length > 0 ? near : all;
}

/** What a name stands for that its own file does not declare. Undefined if the project does not provide it. */
export function targetOfGlobal(use: ts.Identifier): Target | undefined {
  const [first, second] = providersOf(use.text, sourceOf(use));
  return second ? { kind: "missing", gap: { kind: "unresolved", at: use, detail: use.text } } : first?.target;
}

/** Nuxt's way to spell an auto-import out. */
export function isAutoImport(specifier: ts.Node): boolean {
  return stringOf(specifier) === "#imports";
}

/** The places in a file that take `name` from outside with no import of a file. */
export function freeUsesIn(source: Source, name: string): ts.Node[] {
  return (source.identifiers.get(name) ?? []).flatMap((use): ts.Node | [] => {
    const { parent } = use;
    if (ts.isImportSpecifier(parent)) return isAutoImport(parent.parent.parent.parent.moduleSpecifier) ? parent : [];
    if (ts.isPropertyAccessExpression(parent) && parent.name === use) {
      return /^(?:window|globalThis|self)$/.test(parent.expression.getText()) ? parent : [];
    }
    return isReference(use) && !declarationOf(use) ? use : [];
  });
}

/** The uses of a name that `home` provides to `files`. */
function usesOfProvided(home: Source, name: string, path: readonly string[], files: readonly string[]): Found {
  const { project } = home;
  const found: Found = { arrivals: [], gaps: [] };
  for (const file of files) {
    const raw = project.workspace.raw(file);
    if (file === home.path || !raw.includes(name) || project.isTest(file)) continue;
    const user = project.source(file);
    if (!user) {
      const gap = project.gapIn(file);
      if (gap && !isBuilt(gap.detail) && wordsIn(raw, name).length > 0) found.gaps.push(gap);
      continue;
    }
    const providers = providersOf(name, user);
    if (!providers.some((provider) => provider.file === home.path)) continue;
    if (!lookUp(name, user.file)) found.gaps.push(...usesInMarkup(user, name, path));
    for (const node of freeUsesIn(user, name)) {
      if (providers.length > 1) found.gaps.push({ kind: "unresolved", at: node, detail: name });
      else found.arrivals.push({ node, path });
    }
  }
  return found;
}

/** Where an export is used by files that do not import it. `path` starts with the exported name. */
export function autoImportsOf(source: Source, [exported, ...rest]: readonly string[]): Found {
  const { project, path: file } = source;
  const scope = AUTO_IMPORTED.test(file) ? autoImportScope(project, file) : undefined;
  if (!scope || exported === undefined) return { arrivals: [], gaps: [] };
  const files = project.workspace.sources.filter((it) => isWithin(scope, it));
  return usesOfProvided(source, exported === "default" ? nameOfFile(file) : exported, rest, files);
}

/** The uses of a top-level name by its file's markup and by other scripts. The value lies `path` keys inside it. */
export function usesElsewhere(declaration: Declaration, path: readonly string[]): Answer<Arrival> {
  const source = sourceOf(declaration);
  const { project } = source;
  const name = declaration.name.text;
  const mayBeShared = source.markup !== undefined || isGlobal(declaration);
  if (!mayBeShared || lookUp(name, source.file) !== declaration) return answerOf([], []);
  const users = isGlobal(declaration)
    ? [...project.workspace.sources.filter((it) => /\.(?:m?js|html?)$/.test(it)), ...project.workspace.templates]
    : [];
  const { arrivals, gaps } = usesOfProvided(source, name, path, users);
  return answerOf(arrivals, [...usesInMarkup(source, name, path), ...gaps]);
}
