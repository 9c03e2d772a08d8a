/** Gets an object without a forced tool. */
import { stringIn } from "../../flow/values.js";
import type { Change } from "../change.js";
import { traitsOf } from "../frameworks/schema.js";
import { holdOf } from "../hold.js";
import { askFor } from "./prompt.js";
import { optionKey, sentAt, valuesAt, type Scene, type WantedObject } from "./site.js";

const MODE = ["providerOptions", "anthropic", "structuredOutputMode"];

export function wantedObject({ site, call, spelling, intent }: Omit<Scene, "unforces">): WantedObject | undefined {
  return intent.goal.forcing ? undefined : site.wantedObject(call.body, spelling);
}

function modeOf(scene: Omit<Scene, "unforces">): string | undefined {
  return stringIn(valuesAt(optionKey(scene, ...MODE)));
}

/** Whether the provider would force a tool for the object on the goal. */
export function forcesForObject(scene: Omit<Scene, "unforces">): boolean {
  const { can } = scene;
  if (!wantedObject(scene) || can.adapts) return false;
  if (can.objects === "on-request") return modeOf(scene) !== "outputFormat";
  return can.objects === "forced" || (can.objects === "native" && modeOf(scene) === "jsonTool");
}

export function objectChanges(scene: Scene): Change[] {
  const { can, intent } = scene;
  const wanted = wantedObject(scene);
  if (!wanted || can.objects === "relayed") return [];
  const failing = (why: string): Change[] =>
    wanted.instead?.(scene) ?? [
      { kind: "hold", hold: holdOf("object-needs-upgrade", wanted.at, { why, step: scene.upgrade }) },
    ];
  const forcesTool = `${scene.provider} forces a tool to get this object, which ${intent.goal.id} rejects.`;
  if (can.objects === "forced") return failing(forcesTool);

  const isForced = forcesForObject(scene);
  const traits = traitsOf(wanted.schema);
  const usesTool = can.openObjects && traits.has("open") && modeOf(scene) !== "outputFormat";
  if (can.objects === "json-tool" || (usesTool && !isForced)) {
    return askFor(scene, "Give your final answer by calling the json tool.");
  }
  // What went as an output format before is no worse off.
  const asksAsBefore = !isForced && (intent.newId === undefined || modeOf(scene) === "outputFormat");
  if (asksAsBefore) return [];
  const asFormat = `Without a forced tool, which ${intent.goal.id} rejects, ${scene.provider}`;
  if (traits.has("recursive")) {
    return (
      wanted.instead?.(scene) ?? [
        { kind: "hold", hold: holdOf("recursive-object", wanted.at, { target: intent.goal.id }) },
      ]
    );
  }
  if (traits.has("open")) return failing(`${asFormat} returns an open object, such as a \`z.record\`, empty.`);
  if (traits.has("limits") && !can.limits)
    return failing(`${asFormat} sends limits such as \`max()\`, and gets a 400.`);
  if (traits.has("unseen") && !can.openObjects) {
    return failing(`${asFormat} cannot send every schema, and this one cannot be seen whole.`);
  }
  const hints = traits.has("skippable") ? [skippableKey(wanted)] : [];
  return isForced && intent.suits.every(({ strict }) => strict) ? [...asOutputFormat(scene), ...hints] : hints;
}

function skippableKey({ at }: WantedObject): Change {
  const message =
    "This object comes as structured output, where an optional key that is listed before a required one can be skipped. List the required keys first.";
  return { kind: "note", note: { rule: "framework", status: "hint", at, message } };
}

function asOutputFormat(scene: Scene): Change[] {
  const key = optionKey(scene, ...MODE);
  const verb = sentAt(key).length > 0 ? "now comes" : "comes";
  const message = `The object ${verb} as structured output: ${scene.provider} would force a tool, which ${scene.intent.goal.id} rejects.`;
  return [{ kind: "set", key, value: "outputFormat", claudeOnly: true, rule: "forced-tool-choice", message }];
}
