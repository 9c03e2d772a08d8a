/** Removes the declarations that edits leave unused, which `noUnusedLocals` would reject. */
import { ts } from "../syntax/compiler.js";
import { exportedName } from "../syntax/modules.js";
import { isPure } from "../flow/portable.js";
import {
  classMember,
  declarationOf,
  isReference,
  ownerOfThis,
  referencesTo,
  thisUses,
  type Declaration,
} from "../syntax/scope.js";
import { contains, descendants, isAssignment } from "../syntax/nodes.js";
import { isChecked } from "../syntax/source.js";
import { remember } from "../model/remember.js";
import { removeAssignment } from "./typed.js";
import { cut, prepend, removeItem, removeStatement, splice, type Edit } from "./edit.js";

/** The edits of one file that clean up after `edits`. */
export function removeOrphans(edits: readonly Edit[]): Edit[] {
  const gone = new Set<ts.Node>();
  const handled = new Set<ts.Node>();
  const cleanup: Edit[] = [];
  const newCode = edits
    .map((edit) => (edit.kind === "splice" ? edit.text : edit.kind === "add" ? edit.code : ""))
    .join("\n");
  const usedAgain = new Set(withoutStringsAndKeys(newCode).match(/(?<![\w$.])[\w$]+|(?<=\.\.\.)[\w$]+/g));
  const verdicts = new Map<Declaration, boolean>();

  for (let fresh = edits; fresh.length > 0;) {
    const names = fresh.flatMap(namesRemovedBy);
    for (const name of names) gone.add(name);
    verdicts.clear();
    fresh = names.flatMap((name) => {
      const declaration = declarationOf(name);
      if (!declaration || handled.has(declaration) || usedAgain.has(name.text) || exportedName(declaration)) return [];
      if (
        !remember(verdicts, declaration, () =>
          referencesTo(declaration).every((use) => gone.has(use) || removalOfWrite(use)),
        )
      )
        return [];
      handled.add(declaration);
      return [
        ...removalOf(declaration, handled),
        ...referencesTo(declaration).flatMap((use) => (gone.has(use) ? [] : (removalOfWrite(use) ?? []))),
      ];
    });
    cleanup.push(...fresh);
  }
  return [...cleanup, ...edits.flatMap((edit) => unusedFields(edit, edits))];
}

/** Private fields that only removed code read. */
function unusedFields(edit: Edit, edits: readonly Edit[]): Edit[] {
  const reads = edit.kind === "remove" ? descendants(edit.at, ts.isPropertyAccessExpression) : [];
  return reads.flatMap((read) => {
    const owner = read.expression.kind === ts.SyntaxKind.ThisKeyword ? ownerOfThis(read) : undefined;
    const field = owner && ts.isClassLike(owner) ? classMember(owner, read.name.text) : undefined;
    if (!owner || !field || !/^(private |#)/.test(field.getText())) return [];
    const uses = thisUses(owner, read.name.text);
    const isGone =
      uses[0] === read && uses.every((use) => edits.some(({ kind, at }) => kind === "remove" && contains(at, use)));
    if (!isGone) return [];
    if (ts.isParameter(field)) return splice(field, field.getStart(), field.name.getStart(), "_");
    return ts.isPropertyDeclaration(field) && isPure(field) ? cut(field, field.getStart(), field.end) : [];
  });
}

function removalOfWrite(use: ts.Identifier): Edit[] | undefined {
  const { parent } = use;
  return isAssignment(parent) && parent.left === use && isPure(parent.right) ? removeAssignment(parent) : undefined;
}

function withoutStringsAndKeys(code: string): string {
  return code
    .replace(/`[^`]*`/g, (template) => (template.match(/\$\{[^}]*\}/g) ?? []).join(" "))
    .replace(/"[^"\n]*"|'[^'\n]*'|[\w$]+\??:/g, " ");
}

function namesRemovedBy(edit: Edit): ts.Identifier[] {
  if (edit.kind === "add" || (edit.kind === "splice" && (edit.start === edit.end || edit.moves))) return [];
  const isCovered = (name: ts.Node): boolean =>
    edit.kind === "remove" || (name.getStart() >= edit.start && name.end <= edit.end);
  return descendants(edit.at, ts.isIdentifier).filter((name) => isReference(name) && isCovered(name));
}

function removalOf(declaration: ts.Node, handled: ReadonlySet<ts.Node>): Edit[] {
  if (ts.isVariableDeclaration(declaration)) {
    const { parent: list, initializer } = declaration;
    if (ts.isCatchClause(list) || !ts.isVariableStatement(list.parent)) return [];
    const isInert =
      !initializer || isPure(initializer) || /^(Number|parseInt|parseFloat|Math\.\w+)\(/.test(initializer.getText());
    if (list.declarations.length > 1) return isInert ? [removeItem(declaration)] : [];
    return [
      isInert ? removeStatement(list.parent) : splice(declaration, list.getStart(), initializer.getStart(), "void "),
    ];
  }
  if (
    ts.isFunctionDeclaration(declaration) ||
    ts.isTypeAliasDeclaration(declaration) ||
    ts.isInterfaceDeclaration(declaration) ||
    ts.isEnumDeclaration(declaration)
  ) {
    return [removeStatement(declaration)];
  }
  if (ts.isParameter(declaration)) {
    return isChecked(declaration) &&
      !declaration.modifiers?.length &&
      referencesTo(declaration as Declaration).length > 0
      ? [prepend(declaration.name, "_")]
      : [];
  }
  if (ts.isBindingElement(declaration) && ts.isObjectBindingPattern(declaration.parent)) {
    const { elements, parent: whole } = declaration.parent;
    // Beside a rest element, the name keeps its key out of the rest.
    if (elements.some((element) => element.dotDotDotToken)) return [];
    const isLast = elements.every((element) => handled.has(element));
    return isLast && ts.isVariableDeclaration(whole) ? removalOf(whole, handled) : [removeItem(declaration)];
  }
  const statement = ts.findAncestor(declaration, ts.isImportDeclaration);
  const clause = statement?.importClause;
  if (!statement || !clause) return [];
  if (!ts.isImportSpecifier(declaration)) {
    const { name, namedBindings } = clause;
    return name && namedBindings
      ? [splice(clause, name.getStart(), namedBindings.getStart(), "")]
      : [removeStatement(statement)];
  }
  const isLast = !clause.name && declaration.parent.elements.every((element) => handled.has(element));
  return [isLast ? removeStatement(statement) : removeItem(declaration)];
}
