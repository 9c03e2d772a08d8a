import { sdkTypesSampling } from "../../claude/sdk.js";
import { membersOf } from "../../flow/objects.js";
import type { Value } from "../../flow/values.js";
import type { Change, Key } from "../change.js";
import { SAMPLING_FIELDS, type Call } from "../dialect.js";
import type { Intent } from "../intent.js";

export const MORE_VARIED =
  "Sampling parameters are gone, so answers can vary more than they did at a low `temperature`.";

/** The values that a key does not have today, and that a condition lets through under the new id. */
export function laterValues(call: Call, { of, path }: Key): Value[] {
  const field = SAMPLING_FIELDS.find((it) => call.keyOf(it).path.join() === path.join());
  const today = membersOf(of, ...path);
  return field ? call.sent(field).filter(({ node }) => !today.some((it) => it.node === node)) : [];
}

export function samplingChanges(call: Call, { goal, dropSampling }: Pick<Intent, "goal" | "dropSampling">): Change[] {
  const { dialect, sdk } = call.sink;
  return dropSampling.flatMap((field): Change[] => {
    const key = call.keyOf(field);
    const message = `\`${key.path.at(-1)}\` is no longer sent: ${goal.id} rejects it. Steer the output with the prompt instead.`;
    return [
      {
        kind: "remove",
        rule: "sampling",
        key,
        message,
        later: laterValues(call, key),
        keyIsUntyped: !dialect.framework && sdk !== undefined && !sdkTypesSampling(sdk.version),
      },
      { kind: "effect", message: MORE_VARIED },
    ];
  });
}
