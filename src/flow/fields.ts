/** The code that sets or changes a field of a class's instances by name, inside the class and anywhere else. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { hasModifier, isAccess, isIncrement, isThis, keyOf, type AccessNode } from "../syntax/nodes.js";
import { thisUses } from "../syntax/scope.js";
import { sourceOf, spellingsOf } from "../syntax/source.js";
import { changesAt } from "./changes.js";
import { changePattern, placesAssigning } from "./elsewhere.js";
import { isInstance, sourcesNear, usesInBases } from "./instances.js";
import { isHandover } from "./mutations.js";
import type { Class } from "./subclasses.js";
import type { Change } from "./values.js";
import { assignedAt } from "./variables.js";

export interface Field {
  assigned: ts.Node[];
  changes: Change[];
  /** The assignments to an object that was lost, and so may be an instance. */
  doubtful: ts.Node[];
}

export function isPrivate(member: ts.NamedDeclaration): boolean {
  return (
    hasModifier(member, ts.SyntaxKind.PrivateKeyword) ||
    (member.name !== undefined && ts.isPrivateIdentifier(member.name))
  );
}

const fieldsByClass = new WeakMap<Class, Map<string, Field>>();

export function fieldOf(owner: Class, key: string, member: ts.NamedDeclaration | undefined): Field {
  const fields = remember(fieldsByClass, owner, () => new Map<string, Field>());
  const isMethod = member !== undefined && ts.isMethodDeclaration(member);
  const from = (uses: ts.Node[], doubtful: ts.Node[] = []): Field => ({
    assigned: uses.flatMap((use) => assignedAt(use) ?? (isIncrement(use.parent) ? use.parent : [])),
    changes: isMethod ? [] : changesAt(uses),
    doubtful,
  });
  return remember(fields, key, () => {
    const inBases = member && isPrivate(member) ? [] : usesInBases(owner, (base) => thisUses(base, key));
    const declared = thisUses(owner, key);
    // A class that does not set the field has the base's, with all of its writes.
    const own = member || declared.some(assignedAt) ? [...declared, ...inBases.filter(assignedAt)] : declared;
    const inside = from(own);
    fields.set(key, inside);
    if (member ? isPrivate(member) : declared.length === 0) return inside;
    const uses = writesFromOutside(owner, key, isMethod).map((use) => ({
      use,
      isOurs: isInstance(use.expression, owner),
    }));
    const ours = uses.filter(({ isOurs }) => isOurs).map(({ use }) => use);
    const doubtful = uses.filter(({ use, isOurs }) => isOurs === undefined && assignedAt(use)).map(({ use }) => use);
    return uses.length === 0 ? inside : from([...own, ...ours], doubtful);
  });
}

/** Each `object.key` that is assigned anywhere, or changed in a file that knows the class. */
function writesFromOutside(owner: Class, key: string, isMethod: boolean): AccessNode[] {
  const { project } = sourceOf(owner);
  const near = isMethod ? [] : sourcesNear(owner, `.${key}`, changePattern(key));
  const changed = near
    .flatMap((source) => spellingsOf(source, key).map(({ parent }) => parent))
    .filter(isAccess)
    .filter((use) => keyOf(use) === key && !isThis(use.expression))
    .filter((use) => assignedAt(use) ?? !changesAt([use]).every(isHandover));
  return [...new Set([...changed, ...placesAssigning(project, key)])];
}
