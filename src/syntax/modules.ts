import { remember } from "../model/remember.js";
import type { Gap } from "./answer.js";
import { ts } from "./compiler.js";
import { isAutoImport, targetOfGlobal } from "./globals.js";
import { contains, dottedName, hasModifier, isAssignment, keyOf, stringOf } from "./nodes.js";
import { packageOf } from "./resolver.js";
import { lookUp, type Declaration } from "./scope.js";
import { sourceOf, type Source } from "./source.js";

/** What an imported name stands for. */
export type Target =
  | { kind: "declaration"; declaration: Declaration }
  | { kind: "expression"; node: ts.Node }
  | { kind: "module"; source: Source }
  | { kind: "external"; module: string; version: string | undefined; path: string[] }
  /** Code of the project that was not read, or cannot be found. */
  | { kind: "missing"; gap: Gap };

type Meaning = "value" | "type";

/** The module that a specifier names. Undefined for a file of the project that is not code. */
export function moduleAt(specifier: ts.Node): Target | undefined {
  const text = stringOf(specifier) ?? "";
  const { project, path } = sourceOf(specifier);
  const { resolver } = project;
  const file = resolver.resolve(text, path);
  if (file !== undefined) {
    const source = project.source(file);
    if (source) return { kind: "module", source };
  }
  const unread = file && project.gapIn(file);
  if (unread) return { kind: "missing", gap: unread };
  const isMissing = file !== undefined || (!resolver.isForeign(text, path) && resolver.mayBeOwn(text, path));
  if (isMissing) return { kind: "missing", gap: { kind: "unresolved", at: specifier, detail: text } };
  if (text.startsWith(".")) return undefined;
  const { name, version } = packageOf(project.packages.mappedImport(text, path) ?? text);
  return { kind: "external", module: name, version, path: [] };
}

export function memberOfTarget(
  target: Target | undefined,
  name: string,
  meaning: Meaning,
  seen: Source[] = [],
): Target | undefined {
  if (target?.kind === "missing") return target;
  if (target?.kind === "external") return { ...target, path: [...target.path, name] };
  return target?.kind === "module" ? exportOf(target.source, name, meaning, seen) : undefined;
}

/** Follows an import to what it names; any other declaration stands for itself. */
export function targetOf(declaration: Declaration, meaning: Meaning, seen: Source[] = []): Target | undefined {
  if (ts.isImportEqualsDeclaration(declaration) && ts.isExternalModuleReference(declaration.moduleReference)) {
    return moduleAt(declaration.moduleReference.expression);
  }
  const statement = ts.findAncestor(declaration, ts.isImportDeclaration);
  if (!statement) return { kind: "declaration", declaration };
  const module = moduleAt(statement.moduleSpecifier);
  if (ts.isNamespaceImport(declaration)) return module;
  if (ts.isImportSpecifier(declaration)) {
    const name = declaration.propertyName ?? declaration.name;
    const provided = isAutoImport(statement.moduleSpecifier) && ts.isIdentifier(name) && targetOfGlobal(name);
    return provided || memberOfTarget(module, name.text, meaning, seen);
  }
  return memberOfTarget(module, "default", meaning, seen) ?? module;
}

/** The name under which a top-level declaration is exported by its own `export` keyword. */
export function exportedName(declaration: ts.Node): string | undefined {
  const variable = ts.findAncestor(
    declaration,
    (node) => !ts.isBindingElement(node) && !ts.isObjectBindingPattern(node),
  );
  const statement = variable && ts.isVariableDeclaration(variable) ? variable.parent.parent : declaration;
  if (!hasModifier(statement, ts.SyntaxKind.ExportKeyword)) return undefined;
  return hasModifier(statement, ts.SyntaxKind.DefaultKeyword) ? "default" : (declaration as Declaration).name.text;
}

export function memberOfNamespace(namespace: ts.Node, key: string): Declaration | undefined {
  const body = ts.isModuleDeclaration(namespace) ? namespace.body : undefined;
  const member = body && lookUp(key, body);
  return body && member && contains(body, member) && exportedName(member) === key ? member : undefined;
}

function exportOf(source: Source, name: string, meaning: Meaning, seen: Source[]): Target | undefined {
  if (seen.includes(source)) return undefined;
  const visited = [...seen, source];
  const local = lookUp(name, source.file, meaning);
  if (local && exportedName(local) === name) return { kind: "declaration", declaration: local };
  const { named, stars } = exportTable(source);
  const node = named.get(name);
  if (node && ts.isNamespaceExport(node)) return moduleAt(node.parent.moduleSpecifier as ts.Node);
  if (node && ts.isExportSpecifier(node)) {
    const original = (node.propertyName ?? node.name).text;
    const { moduleSpecifier } = node.parent.parent;
    if (moduleSpecifier) return memberOfTarget(moduleAt(moduleSpecifier), original, meaning, visited);
    const declaration = lookUp(original, source.file, meaning);
    return declaration && targetOf(declaration, meaning, visited);
  }
  if (node) return { kind: "expression", node };
  const { resolver, workspace } = source.project;
  let unsure: Target | undefined;
  for (const specifier of stars) {
    // A file that holds neither the name nor another `export *` need not be parsed.
    const file = resolver.resolve(stringOf(specifier) ?? "", source.path);
    const raw = file && workspace.raw(file);
    if (raw && !raw.includes(name) && !raw.includes("export *")) continue;
    const found = memberOfTarget(moduleAt(specifier), name, meaning, visited);
    if (found?.kind === "missing" || found?.kind === "external") unsure ??= found;
    else if (found) return found;
  }
  return unsure;
}

/** The key in `exportTable` of what `module.exports` or `export =` is given. */
const WHOLE_MODULE = "=";
const tables = new WeakMap<Source, { named: Map<string, ts.Node>; stars: ts.Node[] }>();

export function wholeExport(source: Source): ts.Node | undefined {
  return exportTable(source).named.get(WHOLE_MODULE);
}

export function hasDefaultExport(source: Source): boolean {
  return exportTable(source).named.has("default");
}

/** For the target of an assignment: no keys for `module.exports`, one for `exports.name`. */
export function commonJsKeys(target: ts.Expression): string[] | undefined {
  const match = /^(?:module\.exports(?:\.(\w+))?|exports\.(\w+))$/.exec(dottedName(target));
  return match ? match.slice(1).filter(Boolean) : undefined;
}

function exportTable(source: Source): { named: Map<string, ts.Node>; stars: ts.Node[] } {
  return remember(tables, source, () => {
    const named = new Map<string, ts.Node>();
    const stars: ts.Node[] = [];
    for (const statement of source.file.statements) {
      if (ts.isExportDeclaration(statement)) {
        const { exportClause, moduleSpecifier } = statement;
        if (!exportClause) stars.push(moduleSpecifier as ts.Node);
        else if (ts.isNamespaceExport(exportClause)) named.set(exportClause.name.text, exportClause);
        else for (const element of exportClause.elements) named.set(keyOf(element) ?? "", element);
      } else if (ts.isExportAssignment(statement)) {
        named.set(statement.isExportEquals ? WHOLE_MODULE : "default", statement.expression);
      } else if (hasModifier(statement, ts.SyntaxKind.DefaultKeyword)) {
        named.set("default", statement);
      } else if (ts.isExpressionStatement(statement) && isAssignment(statement.expression)) {
        const keys = commonJsKeys(statement.expression.left);
        if (keys) named.set(keys[0] ?? WHOLE_MODULE, statement.expression.right);
      }
    }
    return { named, stars };
  });
}

/** The specifier of `require("…")` or `import("…")`. */
export function loadedBy(call: ts.Node): ts.StringLiteralLike | undefined {
  if (!ts.isCallExpression(call)) return undefined;
  const { expression } = call;
  const loads =
    expression.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(expression) && expression.text === "require");
  const [specifier] = call.arguments;
  return loads && specifier && ts.isStringLiteralLike(specifier) ? specifier : undefined;
}
