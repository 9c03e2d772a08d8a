import { stringIn, type Value } from "../../flow/values.js";

/** An id that is put together counts by the parts that are written. */
export function namesClaude(id: Value): boolean {
  return /claude/i.test(id.kind === "text" ? id.node.getText() : (stringIn([id]) ?? ""));
}
