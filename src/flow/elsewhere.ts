/** Changes that other files make to an exported object, or to a field of a class's instances. */
import { remember } from "../model/remember.js";
import { foundIn, gapsIn } from "../syntax/answer.js";
import { arrivalsOf } from "../syntax/arrivals.js";
import { ts } from "../syntax/compiler.js";
import { commonJsKeys, exportedName } from "../syntax/modules.js";
import { enclosingFunction, isAccess, isAssignment, isThis, keyOf, wrapped, type AccessNode } from "../syntax/nodes.js";
import { spotOf } from "../syntax/place.js";
import type { Project } from "../syntax/project.js";
import type { Declaration } from "../syntax/scope.js";
import { sourceOf, spellingsOf, type Source } from "../syntax/source.js";
import { changesAt, changesThrough } from "./changes.js";
import type { Change } from "./values.js";
import { assignedAt, usesOf } from "./variables.js";

const KEYS = String.raw`(?:[!?]?\.[\w$]+|\[[^\n]*?\])`;
const ASSIGNED = String.raw`\s*(?:\?\?|\|\||[-+*])?=[^=>]`;
const CHANGED_BY_METHOD = String.raw`\.(?:push|unshift|splice|add|set)\(`;

/** Text that may change what `name` holds. It spares parsing the many files that only read it. */
export function changePattern(name: string): RegExp {
  const word = String.raw`\b${name.replaceAll("$", String.raw`\$`)}\b`;
  const handedOn = String.raw`^\s*(?:await )?[\w$.]+\((?:[^\n]*, *)?[\w$.]*${word}${KEYS}*[,)]`;
  const renamed = String.raw`(?:=\s*[\w$.]*${word}\s*(?:;|$)|${word} as |delete [\w$.]*${word})`;
  return new RegExp(`${word}${KEYS}*(?:${ASSIGNED}|${CHANGED_BY_METHOD})|${handedOn}|${renamed}`, "m");
}

/** The files whose text may assign to that key of an object other than `this`. */
export function filesAssigning({ search }: Project, key: string): readonly string[] {
  const word = key.replace(/\W/g, ".");
  const pattern = new RegExp(String.raw`(?:(?<!\bthis)\.${word}|\[["']${word}["']\])${ASSIGNED}`);
  return search.filesMatching(pattern, key);
}

/** Each `object.key` outside tests that is assigned to, where the object is not `this`. */
export function placesAssigning(project: Project, key: string): AccessNode[] {
  return project
    .programAt(filesAssigning(project, key))
    .flatMap((source) => spellingsOf(source, key).map(({ parent }) => parent))
    .filter(isAccess)
    .filter((place) => keyOf(place) === key && !isThis(place.expression) && assignedAt(place));
}

const barrelsByProject = new WeakMap<Project, Map<string, boolean>>();

function isBarrel(project: Project, path: string): boolean {
  const known = remember(barrelsByProject, project, () => new Map<string, boolean>());
  return remember(known, path, () => /^export (\*|\{[^}]*\} from)/m.test(project.workspace.raw(path)));
}

const readersBySource = new WeakMap<Source, string[]>();

/** The files that import a file, also through those that export again what they import. */
export function readersOf(source: Source): string[] {
  return remember(readersBySource, source, () => {
    const { importers } = source.project;
    const readers = new Set(importers.filesImporting(source.path));
    for (const path of readers) {
      if (isBarrel(source.project, path)) for (const it of importers.filesImporting(path)) readers.add(it);
    }
    return [...readers];
  });
}

/** The keys under which the module offers what stands at `use`. */
function exportPathsAt(use: ts.Node, keys: readonly string[] = []): (readonly string[])[] {
  const { parent } = wrapped(use);
  if (ts.isExportSpecifier(parent)) return [[parent.name.text]];
  if (ts.isExportAssignment(parent)) return [parent.isExportEquals ? keys : ["default", ...keys]];
  if (ts.isShorthandPropertyAssignment(parent)) return exportPathsAt(parent.parent, [keyOf(parent) ?? "", ...keys]);
  const exported = isAssignment(parent) && commonJsKeys(parent.left);
  return exported ? [[...exported, ...keys]] : [];
}

function exportPathsOf(node: ts.Node): (readonly string[])[] {
  if (!ts.isVariableDeclaration(node)) return exportPathsAt(node);
  const own = exportedName(node);
  return [...(own ? [[own]] : []), ...usesOf(node as Declaration).flatMap((use) => exportPathsAt(use))];
}

const changesByExport = new WeakMap<ts.Node, Change[]>();

/** `exported` is a top-level variable, or an expression that is exported with no name of its own. */
export function changesByImporters(exported: ts.Node): Change[] {
  if (enclosingFunction(exported)) return [];
  return remember(changesByExport, exported, () => {
    const source = sourceOf(exported);
    const { project } = source;
    return exportPathsOf(exported).flatMap((path) => {
      const [name = "default"] = path;
      const pattern = changePattern(name);
      const mayChange = (file: string): boolean => {
        const text = project.workspace.raw(file);
        return name === "default" || (text.includes(name) && pattern.test(text));
      };
      if (!readersOf(source).some(mayChange)) return [];
      const arrivals = arrivalsOf(source, path);
      const seen = foundIn(arrivals).flatMap(({ node, path: inside }) =>
        ts.isCallExpression(node) ? changesAt([node], inside) : changesThrough(node, inside),
      );
      const unread = gapsIn(arrivals).filter(({ kind, at }) => kind === "unread-file" && mayChange(spotOf(at).path));
      return [...seen, ...unread.map((gap): Change => ({ kind: "lost", node: exported, path: [], values: [], gap }))];
    });
  });
}
