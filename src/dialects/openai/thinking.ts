import { isNullish } from "../../flow/values.js";
import type { Change } from "../change.js";
import { EFFECTS, thinkingChanges } from "../common/thinking.js";
import type { Call } from "../dialect.js";
import type { Intent } from "../intent.js";

/**
 * OpenAI's protocol has no key that turns thinking off, and each gateway maps its own in its own way.
 * So a `thinking` that the author sends is kept valid, and any other request gets room to think.
 */
export function gatewayThinking(call: Call, intent: Intent): Change[] {
  const isOmitted = call.field("thinking").every(isNullish);
  const changes = thinkingChanges(call, isOmitted ? { ...intent, startsThinking: false } : intent);
  const known = changes.filter((it) => it.kind !== "set" || it.key.path[0] !== call.keyOf("effort").path[0]);
  if (!isOmitted || !intent.startsThinking) return known;
  return [...known, { kind: "leave-room", thinks: true }, { kind: "effect", message: EFFECTS.thinks }];
}
