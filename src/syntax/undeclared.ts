/** Uses of an export by files that do not import it, as a build tool that is not known here may allow. */
import { remember } from "../model/remember.js";
import type { Gap } from "./answer.js";
import { ts } from "./compiler.js";
import { freeUsesIn, targetOfGlobal } from "./globals.js";
import { wordsIn } from "./markup.js";
import { exportedName } from "./modules.js";
import { isNamed, type Declaration } from "./scope.js";
import { sourceOf } from "./source.js";

const gapsByDeclaration = new WeakMap<Declaration, Gap[]>();

/** A name that a file declares or imports nearly always appears first in doing so. This spares parsing such files. */
function startsWithUse(raw: string, name: string): boolean {
  const [first] = wordsIn(raw, name);
  if (first === undefined) return false;
  const before = raw.slice(Math.max(0, first - 12), first);
  const isCalled =
    /^[(.]/.test(raw.slice(first + name.length, first + name.length + 1)) && !/function\*? $/.test(before);
  return isCalled || /(?:[:=?|] |\.\.\.)$/.test(before);
}

function gapsFor(declaration: Declaration): Gap[] {
  const { project, path: home } = sourceOf(declaration);
  const { workspace } = project;
  const name = declaration.name.text;
  if (name in globalThis) return [];
  const files = project.search
    .filesWith(name)
    .filter((path) => path !== home && startsWithUse(workspace.raw(path), name));
  return project
    .programAt(files)
    .flatMap((source) => freeUsesIn(source, name).filter(ts.isIdentifier).slice(0, 1))
    .filter((use) => !ts.findAncestor(use, ts.isTypeNode) && !targetOfGlobal(use))
    .map((at) => ({ kind: "unresolved", at, detail: name }));
}

/** For the exported declaration that `node` is, or lies in. It searches every file, so ask only about what changes. */
export function undeclaredUsesOf(node: ts.Node): Gap[] {
  const declaration = ts.findAncestor(node, (it) => isNamed(it) && exportedName(it) !== undefined) as
    | Declaration
    | undefined;
  return declaration ? remember(gapsByDeclaration, declaration, () => gapsFor(declaration)) : [];
}
