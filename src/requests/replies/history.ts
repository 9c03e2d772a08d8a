/** Thinking that is sent back must keep its signature, and the turns before it must stay as they were. */
import { follow, type Holder } from "../../flow/flow.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import { editsToHistory } from "./history-edits.js";
import { isTurn } from "./lineage.js";
import type { Objection } from "./objection.js";
import { isSentBack } from "./sent-back.js";
import { kindOf } from "./specimens.js";
import type { Trail } from "./trail.js";

export function historyObjections(trails: readonly Trail[], sent: readonly Value[]): Objection[] {
  const whole = trails.filter(({ specimen }) => kindOf(specimen) === "thinking" || specimen.role === "block");
  const keepsSignature = trails.some((trail) => trail.readsOf("signature").length > 0);
  return [
    ...(keepsSignature ? [] : trails.flatMap(unsigned)),
    ...whole.filter(({ flow }) => isSentBack(flow)).flatMap((trail) => editsToHistory(trail, sent)),
  ];
}

/** A turn that has the reply's blocks. */
export interface Turn {
  holder: Holder;
  trail: Trail;
}

/** The turns by which the reply's thinking gets into a later request. */
export function sentTurns(trails: readonly Trail[]): Turn[] {
  const sent = trails.filter(({ specimen, flow }) => specimen.role === "block" && isSentBack(flow));
  return sent.flatMap((trail) => {
    const { carriers } = trail.flow;
    const turns = carriers.filter((holder) => isTurn(holder) && isSentBack(follow([holder])));
    return (turns.length > 0 ? turns : carriers.slice(0, 1)).map((holder) => ({ holder, trail }));
  });
}

/** The block that opens a stream has no signature yet, and neither has one that is built anew. */
function unsigned(trail: Trail): Objection[] {
  const { specimen, flow } = trail;
  const [first] = flow.holders;
  if (first && specimen.key === "content_block" && isSentBack(flow))
    return [{ reason: "signature-dropped", at: first.node, holder: first, trail }];
  const handlers = flow.holders.filter(({ node }) => !ts.isExpression(node));
  return handlers.flatMap((holder) => {
    const probe = trail.probeAt(holder);
    const isRebuilt = (object: ts.ObjectLiteralExpression): boolean => {
      const type = valueOfProperty(propertyOf(object, "type"));
      const isThinking = type && probe.outcomeOf(type)?.value === "thinking" && probe.reachOf(object) !== "never";
      return isThinking === true && !object.properties.some(ts.isSpreadAssignment);
    };
    return descendants(probe.scope, ts.isObjectLiteralExpression)
      .filter((node) => isRebuilt(node) && isSentBack(follow([{ node, frame: holder.frame }])))
      .map((at): Objection => ({ reason: "signature-dropped", at, holder, trail }));
  });
}
