/** The Callers proof. Code that was not read still runs: what it may use must not change under it. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { callersOf } from "../../flow/callers.js";
import { follow } from "../../flow/flow.js";
import { frameOf } from "../../flow/frames.js";
import { remember } from "../../model/remember.js";
import type { Gap } from "../../syntax/answer.js";
import { ts } from "../../syntax/compiler.js";
import { isBindingAt } from "../../syntax/markup.js";
import { contains, enclosingFunction, isFunction, type FunctionNode } from "../../syntax/nodes.js";
import { isSpot } from "../../syntax/place.js";
import { undeclaredUsesOf } from "../../syntax/undeclared.js";
import type { Board } from "../board.js";
import { additionBy } from "../ids/add-row.js";
import type { Job } from "../job.js";

/** The hold for a gap that lies in files. Undefined for other kinds. */
export function holdForGap({ kind, at, detail = "" }: Gap, board: Board): Hold | undefined {
  if (kind === "unread-file") return holdOf("unread-file", at, { file: board.fileOf(at), cause: detail });
  if (kind === "markup") return holdOf("used-in-markup", at, { name: detail });
  if (kind === "computed-import") return holdOf("computed-import", at, {});
  if (kind !== "unresolved") return undefined;
  const isImport = !isSpot(at) && ts.isStringLiteralLike(at);
  return isImport
    ? holdOf("unresolved-import", at, { specifier: detail })
    : holdOf("undeclared-name", at, { name: detail });
}

/** The value that an edit at `at` changes, if other code can get hold of it. */
function sharedValueAt(at: ts.Node): ts.Expression | undefined {
  const value = ts.findAncestor(at, (it) => (ts.isStatement(it) ? "quit" : ts.isExpression(it))) as
    | ts.Expression
    | undefined;
  if (!value || !enclosingFunction(value)) return value;
  const returned = ts.findAncestor(value, (it) =>
    ts.isCallExpression(it) || isFunction(it) ? "quit" : ts.isReturnStatement(it) || ts.isArrowFunction(it.parent),
  );
  return returned && value;
}

const gapsByValue = new WeakMap<ts.Node, Gap[]>();

function gapsAhead(node: ts.Expression): Gap[] {
  return remember(gapsByValue, node, () => [
    ...follow([{ node, frame: anywhereAt(node) }]).gaps,
    ...undeclaredUsesOf(node),
  ]);
}

/** The functions on the request's path whose callers decide something about it, and which the edits change for all callers. */
function changedWrappers({ request, edits, aim }: Job): FunctionNode[] {
  const { levels, idValue } = request;
  const idLevel = idValue && aim?.newId !== undefined ? request.levelOfValue(idValue) : -1;
  return levels.flatMap(({ call, frame }, index) => {
    const around: FunctionNode[] = [];
    for (let fn = enclosingFunction(call); fn; fn = enclosingFunction(fn)) around.push(fn);
    const below = levels.slice(index + 1).flatMap((level) => enclosingFunction(level.call) ?? []);
    const isChanged = (fn: FunctionNode): boolean =>
      idLevel >= index || edits.some(({ edit }) => [fn, ...below].some((it) => contains(it, edit.at)));
    return around.filter((fn) => (frameOf(fn, frame) ?? frame.root.stopsAt?.(fn, "in")) && isChanged(fn));
  });
}

/** Holds a request whose drafted edits reach a file that was not read, markup, or an import that leads nowhere. */
export function proveCallers(job: Job, _: Intent, board: Board): void {
  const valuesOf = (edits: Job["edits"]): ts.Expression[] => [
    ...new Set(edits.flatMap(({ edit }) => sharedValueAt(edit.at) ?? [])),
  ];
  // Markup that renders a list copes with one more entry, and a control that is bound to a value with any other.
  const isAddition = ({ edit }: Job["edits"][number]): boolean => additionBy(edit) !== undefined;
  const isBinding = ({ kind, at }: Gap): boolean =>
    kind === "markup" && isSpot(at) && isBindingAt(board.project.workspace.text(at.path) ?? "", at.offset);
  const gaps = [
    ...valuesOf(job.edits.filter(isAddition))
      .flatMap(gapsAhead)
      .filter(({ kind }) => kind !== "markup"),
    ...valuesOf(job.edits.filter((it) => !isAddition(it)))
      .flatMap(gapsAhead)
      .filter((gap) => !isBinding(gap)),
    ...changedWrappers(job).flatMap((fn) => [...callersOf(fn).gaps, ...undeclaredUsesOf(fn)]),
  ];
  for (const gap of gaps) {
    const hold = holdForGap(gap, board);
    if (hold) job.hold(hold);
  }
}
