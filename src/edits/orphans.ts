/** Finds the declarations that edits leave unused, which a linter or `noUnusedLocals` would reject. */
import { isPure } from "../flow/portable.js";
import { foundIn } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { usesElsewhere } from "../syntax/globals.js";
import { isInMarkup } from "../syntax/markup.js";
import { exportedName } from "../syntax/modules.js";
import { accessOn, contains, descendants, hasModifier, isAssignment, isThis, isWholeThis } from "../syntax/nodes.js";
import {
  classMember,
  declarationOf,
  isNamed,
  isReference,
  ownerOfThis,
  referencesTo,
  thisUses,
} from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import type { Edit } from "./edit.js";
import { removalOf } from "./removals.js";
import { removeAssignment } from "./typed.js";

/** A name, or `this.name`. */
type Use = ts.Identifier | ts.PropertyAccessExpression;

/** What a use refers to, if its file alone can use that, and all its uses there. */
interface Local {
  declaration: ts.Node;
  uses: readonly Use[];
}

function isUse(node: ts.Node): node is Use {
  if (ts.isIdentifier(node)) return isReference(node);
  return ts.isPropertyAccessExpression(node) && isThis(node.expression);
}

function usesRemovedBy(edit: Edit): Use[] {
  if (edit.kind === "remove") return descendants(edit.at, isUse);
  if (edit.kind === "add" || edit.start === edit.end || edit.moves) return [];
  return descendants(edit.at, isUse).filter((use) => use.getStart() >= edit.start && use.end <= edit.end);
}

function variableBehind(use: ts.Identifier): Local | undefined {
  const declaration = declarationOf(use);
  if (!declaration || exportedName(declaration) || isInMarkup(sourceOf(use), use.text)) return undefined;
  const elsewhere = usesElsewhere(declaration, []);
  const isShared = !elsewhere.complete || foundIn(elsewhere).length > 0;
  return isShared ? undefined : { declaration, uses: referencesTo(declaration) };
}

function privateFieldBehind(use: ts.PropertyAccessExpression): Local | undefined {
  const key = use.name.text;
  const owner = ownerOfThis(use);
  const field = owner && ts.isClassLike(owner) ? classMember(owner, key) : undefined;
  if (!owner || !field || !(key.startsWith("#") || hasModifier(field, ts.SyntaxKind.PrivateKeyword))) return undefined;
  // Beside `this.key`, a pattern or a spread of `this` may read it, and so may a class that names its own type.
  const isBareThis = (node: ts.Node): node is ts.Node => isWholeThis(node);
  const namesItself = isNamed(owner) && referencesTo(owner).some((name) => contains(owner, name) && !accessOn(name));
  const isStatic = hasModifier(field, ts.SyntaxKind.StaticKeyword);
  const isReadOtherwise = isStatic || namesItself || descendants(owner, isBareThis).length > 0;
  return isReadOtherwise ? undefined : { declaration: field, uses: thisUses(owner, key) };
}

function namesWrittenBy(edits: readonly Edit[]): Set<string> {
  const code = edits
    .map((edit) => (edit.kind === "splice" && edit.text) || (edit.kind === "add" && edit.code) || "")
    .join("\n")
    .replace(/`[^`]*`/g, (template) => (template.match(/\$\{[^}]*\}/g) ?? []).join(" "))
    .replace(/"[^"\n]*"|'[^'\n]*'|[\w$]+\??:/g, " ");
  return new Set(code.match(/(?<![\w$.])(?:this\.#?)?[\w$]+|(?<=\.\.\.)(?:this\.#?)?[\w$]+/g));
}

function removalOfWrite(use: Use): Edit[] | undefined {
  const { parent } = use;
  return isAssignment(parent) && parent.left === use && isPure(parent.right) ? removeAssignment(parent) : undefined;
}

/** The edits of one file that clean up after `edits`. */
export function removeOrphans(edits: readonly Edit[]): Edit[] {
  const writtenAgain = namesWrittenBy(edits);
  const gone = new Set<ts.Node>();
  const orphans = new Set<ts.Node>();
  const cleanup: Edit[] = [];
  for (let fresh = edits; fresh.length > 0; cleanup.push(...fresh)) {
    const removed = fresh.flatMap(usesRemovedBy);
    for (const use of removed) gone.add(use);
    const locals = removed
      .filter((use) => !writtenAgain.has(use.getText()))
      .flatMap((use) => (ts.isIdentifier(use) ? variableBehind(use) : privateFieldBehind(use)) ?? []);
    fresh = [...new Map(locals.map((local) => [local.declaration, local])).values()].flatMap(
      ({ declaration, uses }) => {
        if (orphans.has(declaration)) return [];
        const writes = uses.filter((use) => !gone.has(use)).map(removalOfWrite);
        if (!writes.every((removal) => removal !== undefined)) return [];
        orphans.add(declaration);
        return [...removalOf(declaration, orphans, edits), ...writes.flat()];
      },
    );
  }
  return cleanup;
}
