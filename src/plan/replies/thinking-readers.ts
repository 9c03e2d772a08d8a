/** Code that uses thinking blocks, or sends them back. */
import { isOlder } from "../../claude/sdk.js";
import { isOff, thinkingType } from "../../dialects/common/thinking-values.js";
import { holdOf } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import { keyCode, objectCode, stringCode } from "../../edits/code.js";
import { addItem, type Edit } from "../../edits/edit.js";
import { allowKey } from "../../edits/typed.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Value } from "../../flow/values.js";
import { thinkingTakenForGranted, thinkingTextUse } from "../../requests/replies/thinking-uses.js";
import { ts } from "../../syntax/compiler.js";
import { propertyOf } from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { mayThink } from "./additions.js";
import { proveHistory } from "./history.js";
import type { Mender } from "./mend-reader.js";

/** Up to this version, thinking comes with its text unless the request says otherwise. */
const LAST_TO_SHOW_THINKING = 4.6;

export function proveThinkingReaders(job: Job, intent: Intent, board: Board, mender: Mender): void {
  const { request } = job;
  const moves = intent.newId !== undefined || intent.runtime;
  if (!moves || request.sink.answer === "count") return;
  showThinking(job, intent, board);
  const losesBudget = intent.badThinking.some((value) => !isOff(thinkingType(value)));
  const assumed = losesBudget ? thinkingTakenForGranted(request) : undefined;
  if (assumed) job.hold(holdOf("thinking-assumed", assumed, { target: intent.goal.id }));
  if (mayThink(job)) proveHistory(job, intent, board, mender);
}

function showThinking(job: Job, { goal }: Intent, board: Board): void {
  const { request } = job;
  const wasShown = (request.model?.version ?? 0) <= LAST_TO_SHOW_THINKING && goal.version > LAST_TO_SHOW_THINKING;
  const hidden = request
    .sent("thinking")
    .filter((value) => !isOff(thinkingType(value)) && membersOf([value], "display").every(isNullish));
  const use = wasShown && hidden.length > 0 ? thinkingTextUse(request) : undefined;
  if (!use) return;
  for (const value of hidden) {
    const agrees = (user: Job): boolean => user.aim !== undefined;
    const edits = board.dissenter(value.node, "moves", agrees) ? undefined : withDisplay(job, value);
    const message = `Asks for a summary of the thinking, which the code uses and ${goal.id} would leave empty.`;
    if (edits) job.fix("thinking", value.node, message, edits);
    else job.hold(holdOf("thinking-shown", use, { target: goal.id }));
  }
}

function withDisplay({ request }: Job, { node }: Value): Edit[] | undefined {
  if (!ts.isObjectLiteralExpression(node)) return undefined;
  const summarized = stringCode("summarized", node);
  const type = propertyOf(node, "type");
  const literal = type?.getText().endsWith(" as const") ? `${summarized} as const` : summarized;
  const version = request.sink.sdk?.version;
  // These versions type `adaptive` without `display`, and a spread is not checked for keys that a type lacks.
  const isUntyped =
    isChecked(node) && version !== undefined && !isOlder(version, "0.73.0") && isOlder(version, "0.81.0");
  const code = isUntyped ? `...${objectCode({ display: literal }, node)}` : `${keyCode("display", node)}: ${literal}`;
  const widened = allowKey(node, "display", "string");
  return widened && [addItem(node, code, type), ...widened];
}
