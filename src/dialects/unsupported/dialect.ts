import { anywhereAt } from "../../flow/anywhere.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { stringIn, type Value } from "../../flow/values.js";
import type { Change } from "../change.js";
import type { Call, Dialect, Forcing } from "../dialect.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import { MESSAGES } from "../messages/dialect.js";
import type { Platform } from "../sink.js";

export interface Client {
  name: string;
  platform: Platform;
  /** What to use so that the request can be migrated. */
  instead: string;
}

/** `forcesLater`: the object that the call makes is told to force a tool. */
export function heldDialect({ name, instead }: Client, forcesLater: (frame: Frame) => boolean): Dialect {
  const write = ({ sink, model }: Call, intent: Intent): Change[] => {
    const { goal, newId, unforce, dropSampling, badThinking } = intent;
    // With no id to go by, a client for many providers is not known to reach Claude.
    if (sink.shared && !model) return [];
    const isRejected = unforce || dropSampling.length > 0 || badThinking.length > 0;
    const hasWork = newId !== undefined || isRejected || (!goal.forcing && forcesLater(anywhereAt(sink.call)));
    const hold = holdOf("unsupported-client", sink.call, { name, instead, target: goal.id });
    return hasWork ? [{ kind: "hold", hold }] : [];
  };
  const spelled = name.startsWith("responses.") ? {} : { topP: ["topP"], topK: ["topK"] };
  return { ...MESSAGES, paths: { ...MESSAGES.paths, ...spelled }, framework: { forcingsIn, write } };
}

function forcingsIn(value: Value): Forcing[] {
  const type = stringIn(value.kind === "object" ? membersOf([value], "type") : [value]);
  return type === undefined || type === "auto" || type === "none" ? [] : [{ value, name: undefined }];
}
