/**
 * For a wrapper that is handed its choice and serves unforced callers too. Once the choice is `auto`, nothing there
 * would tell which calls need the instruction and the guard, so it stays as the caller's demand and is sent as `auto`.
 */
import { remember } from "../../model/remember.js";
import { objectCode, stringCode } from "../../edits/code.js";
import { wrapValue, type Edit } from "../../edits/edit.js";
import { tagCode } from "../../edits/typed.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { declaredType } from "../../flow/expected.js";
import { isPure } from "../../flow/portable.js";
import { commonSlots, isNullish } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, unwrap } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { needsSingleCall } from "../replies/single-call.js";
import type { Demand } from "./forcing.js";

export interface Translation {
  /** The variable that holds the choice. */
  choice: ts.Expression;
  demand: Demand;
  edits: Edit[];
}

export function translationOf({ request }: Job, board: Board): Translation | undefined {
  const [slot] = commonSlots(request.forcings.map(({ value }) => value));
  if (!slot || !request.dialect.choices.typeKey) return undefined;
  const { value: written, node } = slot;
  const choice = unwrap(written);
  const isName = (ts.isIdentifier(choice) || ts.isPropertyAccessExpression(choice)) && isPure(written);
  const byName = request.forcings.every(({ name }) => name !== undefined);
  const isPlain = (user: Job): boolean =>
    user.request.forcings.every(
      ({ value, name }) => user.aim?.unforce && (name !== undefined) === byName && hasNoOptions(value.node),
    );
  if (!isName || board.dissenter(node, `translates ${byName}`, isPlain)) return undefined;
  const mayBeMissing = declaredType(choice)?.mayBeMissing || evaluate(choice, anywhereAt(choice)).some(isNullish);
  const code = choice.getText();
  const condition = `${code}${mayBeMissing ? "?." : "."}type === ${stringCode(byName ? "tool" : "any", choice)}`;
  const wantsOneCall =
    board.dissenter(node, "translates several", (user) => !needsSingleCall(user.request)) !== undefined;
  const auto = objectCode(
    { type: tagCode("auto", node.parent), ...(wantsOneCall && { disable_parallel_tool_use: "true" }) },
    choice,
  );
  const demand = { name: byName ? { code: `${code}.name` } : undefined, condition };
  return { choice, demand, edits: wrapValue(written, `${condition} ? ${auto} : `, "") };
}

const demandsByBoard = new WeakMap<Board, Map<ts.Node, ts.Node>>();

/** Each forced choice that a translation needs as it is, with the place that reads it. */
function keptDemands(board: Board): Map<ts.Node, ts.Node> {
  return remember(demandsByBoard, board, () => new Map<ts.Node, ts.Node>());
}

/** The place that reads the request's choice, if that must stay a demand. */
export function keptDemandOf({ request }: Job, board: Board): ts.Node | undefined {
  return request.forcings.map(({ value }) => keptDemands(board).get(value.node)).find(Boolean);
}

/** One request must not make a choice `auto` that another's translation reads. True if the plan must be drafted again. */
export function keepTranslatedDemands(board: Board): boolean {
  const kept = keptDemands(board);
  const { size } = kept;
  const open = board.jobs.filter(({ status, aim }) => status === "active" && aim?.unforce);
  const choicesOf = ({ request }: Job): ts.Node[] => request.forcings.map(({ value }) => value.node);
  const madeAuto = new Set(open.filter(({ translation }) => !translation).flatMap(choicesOf));
  for (const job of open) {
    for (const choice of choicesOf(job))
      if (job.translation && madeAuto.has(choice)) kept.set(choice, job.translation.choice);
  }
  return kept.size > size;
}

function hasNoOptions(choice: ts.Node): boolean {
  return (
    ts.isObjectLiteralExpression(choice) && choice.properties.every((it) => ["type", "name"].includes(keyOf(it) ?? ""))
  );
}
