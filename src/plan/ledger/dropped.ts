/** Why the analysis may rightly leave a setting out of a request, although the code that builds it has one. */
import type { Field } from "../../dialects/dialect.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, enclosingFunction, isFunction, keyOf, operatorOf } from "../../syntax/nodes.js";
import { sourceOf, spellingsOf } from "../../syntax/source.js";
import type { Job } from "../job.js";
import { unseenSwitchOf } from "./flags.js";
import type { Hit } from "./routes.js";

const FIELDS: Record<string, Field> = {
  temperature: "temperature",
  top_p: "topP",
  top_k: "topK",
  tool_choice: "choice",
  thinking: "thinking",
};

export function mayBeDropped(job: Job, hit: Hit): boolean {
  return isOverridden(job, hit) || isTakenOut(job, hit) || (isConditional(hit.node) && !unseenSwitchOf(hit.node));
}

function isOverridden({ request, settings }: Job, { sentKey, node }: Hit): boolean {
  const field = FIELDS[sentKey];
  const isOther = ({ slots }: Value): boolean => slots.length > 0 && slots.every((slot) => slot.node !== node);
  return settings.has(sentKey) || (field !== undefined && request.field(field).some(isOther));
}

/** By `delete body.key`, or by a pattern that keeps the rest. */
function isTakenOut({ request }: Job, { key }: Hit): boolean {
  const names = request.levels.flatMap(({ call }) => spellingsOf(sourceOf(call), key));
  return names.some(
    ({ parent }) => keyOf(parent) === key && (ts.isBindingElement(parent) || ts.isDeleteExpression(parent.parent)),
  );
}

/** Only values tell whether a branch is taken, and the ledger has none. */
function isConditional(node: ts.Node): boolean {
  const isBranch = (it: ts.Node): boolean | "quit" => {
    if (isFunction(it)) return "quit";
    return (
      ts.isIfStatement(it) || ts.isConditionalExpression(it) || ts.isSwitchStatement(it) || operatorOf(it) === "&&"
    );
  };
  const fn = enclosingFunction(node);
  const returns = fn ? descendants(fn, ts.isReturnStatement, (it) => !isFunction(it)) : [];
  return ts.findAncestor(node, isBranch) !== undefined || returns.some(({ end }) => end <= node.pos);
}
