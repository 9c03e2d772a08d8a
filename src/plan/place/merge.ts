/** Keys that are added below one missing parent must share that parent: a second copy would hide the first. */
import { keyCode } from "../../edits/code.js";
import { addItem, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { remember } from "../../model/remember.js";
import { uniqueBy } from "../../model/unique.js";
import type { ts } from "../../syntax/compiler.js";

/** A value at a path below an object literal, perhaps behind a condition. */
export interface Leaf {
  path: readonly string[];
  code: string;
  condition: string | undefined;
}

const leavesByEdit = new WeakMap<Edit, Leaf>();

export function markLeaf(edit: Edit | undefined, leaf: Leaf): void {
  if (edit && leaf.path.length > 1) leavesByEdit.set(edit, leaf);
}

/** For each edit that is to be merged: the edit for them all. Equal edits are made once. */
export function mergedAdditions(edits: readonly Edit[]): Map<Edit, Edit> {
  const groups = new Map<string, Edit[]>();
  for (const edit of edits) {
    const parent = leavesByEdit.get(edit)?.path[0];
    if (parent !== undefined)
      remember(groups, `${edit.at.getSourceFile().fileName} ${edit.at.pos} ${parent}`, () => []).push(edit);
  }
  const merged = new Map<Edit, Edit>();
  for (const group of groups.values()) {
    const [first] = group;
    if (group.length < 2 || first?.kind !== "add") continue;
    const leaves = uniqueBy(
      group.flatMap((edit) => leavesByEdit.get(edit) ?? []),
      (leaf) => JSON.stringify(leaf),
    );
    const whole = addItem(
      first.at as ts.ObjectLiteralExpression,
      membersCode(leaves, first.at).join(", "),
      first.after,
    );
    for (const edit of group) merged.set(edit, whole);
  }
  return merged;
}

function membersCode(leaves: readonly Leaf[], at: ts.Node): string[] {
  const { pad } = styleAt(at);
  const braced = (members: readonly string[]): string => `{${pad}${members.join(", ")}${pad}}`;
  // One key can get a different value under each condition.
  const groupOf = ({ path, condition }: Leaf): string => `${path[0]} ${path.length === 1 ? condition : ""}`;
  const groups = new Map<string, Leaf[]>();
  for (const leaf of leaves) remember(groups, groupOf(leaf), () => []).push(leaf);
  return [...groups.values()].map((below) => {
    const [{ path, code, condition }] = below as [Leaf];
    const common = below.every((leaf) => leaf.condition === condition) ? condition : undefined;
    const inner = below.map((leaf) => ({
      ...leaf,
      path: leaf.path.slice(1),
      condition: common ? undefined : leaf.condition,
    }));
    const member = `${keyCode(path[0] ?? "", at)}: ${path.length === 1 ? code : braced(membersCode(inner, at))}`;
    return common ? `...(${common} && ${braced([member])})` : member;
  });
}
