/** Keys that are added below one missing parent must share that parent: a second copy would hide the first. */
import { keyCode } from "../../edits/code.js";
import { addItem, type Edit } from "../../edits/edit.js";
import { fits, styleAt } from "../../edits/style.js";
import { remember } from "../../model/remember.js";
import { uniqueBy } from "../../model/unique.js";
import type { ts } from "../../syntax/compiler.js";

/** A value at a path below an object literal, perhaps behind a condition. */
export interface Leaf {
  path: readonly string[];
  code: string;
  condition: string | undefined;
}

const LEAD_WIDTH = 20;

const leavesByEdit = new WeakMap<Edit, Leaf>();

export function markLeaf(edit: Edit | undefined, leaf: Leaf): void {
  if (edit && leaf.path.length > 1) leavesByEdit.set(edit, leaf);
}

export function leafOf(edit: Edit): Leaf | undefined {
  return leavesByEdit.get(edit);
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

/** Leaves under the same condition share one spread. */
function membersCode(leaves: readonly Leaf[], at: ts.Node, depth = 1): string[] {
  const braced = (members: readonly string[]): string => bracedCode(members, depth, at);
  const isNested = ({ path }: Leaf): boolean => path.length > 1;
  const parents = groupsOf(leaves.filter(isNested), ({ path }) => path[0]).map((below) => {
    const [{ path, condition }] = below;
    const common = below.every((leaf) => leaf.condition === condition) ? condition : undefined;
    const inner = below.map((leaf) => ({ ...leaf, path: leaf.path.slice(1), ...(common && { condition: undefined }) }));
    return { condition: common, member: `${keyCode(path[0] ?? "", at)}: ${braced(membersCode(inner, at, depth + 1))}` };
  });
  const own = leaves
    .filter((leaf) => !isNested(leaf))
    .map(({ path, code, condition }) => ({ condition, member: `${keyCode(path[0] ?? "", at)}: ${code}` }));
  // What holds for all comes first, so that a condition can override it.
  const groups = groupsOf([...own, ...parents], ({ condition }) => condition).toSorted(
    ([a], [b]) => Number(a.condition !== undefined) - Number(b.condition !== undefined),
  );
  return groups.flatMap((group) => {
    const members = group.map(({ member }) => member);
    return group[0].condition ? `...(${group[0].condition} && ${braced(members)})` : members;
  });
}

/** On one line if that fits, with room for the key or the condition before it. */
function bracedCode(members: readonly string[], depth: number, at: ts.Node): string {
  const { pad, trailingCommas } = styleAt(at);
  const line = `{${pad}${members.join(", ")}${pad}}`;
  if (!line.includes("\n") && fits("\t".repeat(depth) + " ".repeat(LEAD_WIDTH) + line, at)) return line;
  return `{\n\t${members.join(",\n").replaceAll("\n", "\n\t")}${trailingCommas ? "," : ""}\n}`;
}

function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string | undefined): [T, ...T[]][] {
  const groups = new Map<string | undefined, T[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return [...groups.values()] as [T, ...T[]][];
}
