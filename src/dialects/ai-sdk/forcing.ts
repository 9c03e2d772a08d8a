/** A forced `toolChoice`: the choice, the sentence that asks for the call, and the guard. */
import { allMembers } from "../../flow/keys.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, stringIn, type Condition, type Value } from "../../flow/values.js";
import type { Change } from "../change.js";
import type { Forcing } from "../dialect.js";
import { holdOf } from "../hold.js";
import { guardChanges } from "./guard.js";
import { askFor, sentenceByChoice } from "./prompt.js";
import { optionKey, sentAt, type Scene } from "./site.js";

const AT_FIRST_STEP = /^(?:(?:\w+\.)?(?:stepNumber|steps\.length) (?:===? 0|< 1)|!stepNumber)$/;
const AFTER_FIRST_STEP = /^(?:\w+\.)?(?:stepNumber|steps\.length)(?: (?:!==? 0|> 0|>= 1))?$/;

export function forcingsIn(choice: Value): Forcing[] | undefined {
  if (choice.kind === "literal") return choice.value === "required" ? [{ value: choice, name: undefined }] : [];
  const type = choice.kind === "object" ? stringIn(membersOf([choice], "type")) : undefined;
  if (type === undefined) return undefined;
  const name = membersOf([choice], "toolName").filter((it) => !isNullish(it));
  return type === "tool" || type === "required" ? [{ value: choice, name: type === "tool" ? name : undefined }] : [];
}

/** The forced choices that `prepareStep` returns. */
export function stepForcings(overrides: readonly Value[]): Forcing[] {
  return membersOf(overrides, "toolChoice").flatMap((choice) => forcingsIn(choice) ?? []);
}

function isFirstStep({ test, equals, holds }: Condition): boolean {
  const text = [test?.getText(), equals?.getText()].filter(Boolean).join(" === ");
  return (holds ? AT_FIRST_STEP : AFTER_FIRST_STEP).test(text);
}

export function forcingChanges(scene: Scene): Change[] {
  const { call, intent, site, can } = scene;
  const [first] = call.forcings;
  if (intent.goal.forcing || !first) return [];
  if (stepForcings(site.overrides(call.body)).length > 0) return forFirstStep(scene, first);
  const keeps = can.adapts;
  return [
    ...(keeps ? [] : [toAuto(scene), ...onlyNamedTool(scene)]),
    ...askFor(scene, undefined, keeps ? sentenceByChoice(scene) : undefined),
    ...guardChanges(scene, { keeps, atFirstStep: false }),
  ];
}

function toAuto({ call, intent }: Scene): Change {
  return {
    kind: "set",
    key: call.keyOf("choice"),
    only: call.forcings.map(({ value }) => value),
    value: "auto",
    rule: "forced-tool-choice",
    message: `\`toolChoice\` is now \`auto\`, and the prompt asks for the call: ${intent.goal.id} rejects a forced one.`,
  };
}

/** Forcing one tool by name kept the model from calling the others. */
function onlyNamedTool(scene: Scene): Change[] {
  const { call, spelling } = scene;
  const [named, ...others] = call.forcings.filter(({ name }) => name);
  const toolSets = sentAt(optionKey(scene, "tools"));
  const isOnlyTool = toolSets.length > 0 && toolSets.every((it) => it.kind === "object" && allMembers(it)?.size === 1);
  if (!named || (isOnlyTool && !scene.site.isMastra)) return [];
  const name = stringIn(named.name ?? []);
  if (name === undefined || others.length > 0 || !call.alwaysForced) {
    const facts = { provider: scene.provider, target: scene.intent.goal.id, step: scene.upgrade };
    return [{ kind: "hold", hold: holdOf("changing-forced-tool", named.value.node, facts) }];
  }
  const message = `Only \`${name}\` is offered, so that no other tool is called in its place.`;
  return [
    { kind: "set", key: optionKey(scene, spelling.activeTools), value: [name], rule: "forced-tool-choice", message },
  ];
}

/** The prompt must be the same on every step, so only a call that opens the run can be asked for in it. */
function forFirstStep(scene: Scene, { value, name }: Forcing): Change[] {
  const { call, intent, can } = scene;
  const open = value.when.filter(({ settled }) => !settled);
  const tool = name && stringIn(name);
  const isPlain =
    call.forcings.length === 1 && sentAt(optionKey(scene, "toolChoice")).every((it) => !forcingsIn(it)?.[0]);
  if (!isPlain || open.length === 0 || !open.every(isFirstStep) || (name && tool === undefined)) {
    return [{ kind: "hold", hold: holdOf("forced-later-step", value.node, { target: intent.goal.id }) }];
  }
  // The provider sends only the named tool, and a change of tools would void the thinking that came with the call.
  const keeps = can.adapts && (!name || intent.offOnGoal !== undefined);
  const what = tool === undefined ? "one of the provided tools" : `the ${tool} tool`;
  return [
    ...(keeps ? [] : [toAuto(scene)]),
    ...askFor(scene, `Start on each request by calling ${what}.`),
    ...guardChanges(scene, { keeps, atFirstStep: true }),
  ];
}
