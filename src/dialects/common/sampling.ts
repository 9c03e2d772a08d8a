import { sdkTypesSampling } from "../../claude/sdk.js";
import type { Change } from "../change.js";
import type { Call } from "../dialect.js";
import type { Intent } from "../intent.js";

export const MORE_VARIED =
  "Sampling parameters are gone, so answers can vary more than they did at a low `temperature`.";

export function samplingChanges(call: Call, { goal, dropSampling }: Pick<Intent, "goal" | "dropSampling">): Change[] {
  return dropSampling.flatMap((field): Change[] => {
    const key = call.keyOf(field);
    const message = `\`${key.path.at(-1)}\` is no longer sent: ${goal.id} rejects it. Steer the output with the prompt instead.`;
    return [
      {
        kind: "remove",
        rule: "sampling",
        key,
        message,
        keyIsUntyped: call.sink.sdk !== undefined && !sdkTypesSampling(call.sink.sdk.version),
      },
      { kind: "effect", message: MORE_VARIED },
    ];
  });
}
