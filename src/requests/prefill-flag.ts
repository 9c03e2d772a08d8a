/** A prefill that the author sends only where the model's entry in a table says that it takes one. */
import { evaluate } from "../flow/evaluate.js";
import { ts } from "../syntax/compiler.js";
import { keyOf } from "../syntax/nodes.js";
import type { Request } from "./request.js";

/** What 5.5 has stopped accepting, as a table of capabilities would name it. A new model's entry has these `false`. */
export const LOST_ABILITY = /^(supports?|accepts?|allows?|can|has)_?(temperature|sampling|top_?[pk]|prefill)$/i;

function isFlag({ parent }: ts.Node): boolean {
  return ts.isPropertyAssignment(parent) && LOST_ABILITY.test(keyOf(parent) ?? "");
}

/** The flags, one for each entry that the request may get, of which one must be set for its prefill to be sent. */
export function prefillFlags({ prefill }: Request): ts.Node[] {
  const tested = (prefill?.when ?? []).map(({ test, holds, frame }) =>
    test && holds
      ? evaluate(test, frame)
          .filter(({ kind }) => kind !== "undefined")
          .map(({ node }) => node)
      : [],
  );
  return tested.find((nodes) => nodes.length > 0 && nodes.every(isFlag)) ?? [];
}
