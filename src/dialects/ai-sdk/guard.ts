/** Makes a required call that does not come an error, where the package does not. */
import { AI, AI_SINCE } from "../../claude/versions/ai-sdk.js";
import { has } from "../../claude/versions/lines.js";
import { arrowCode, conditionCode, globalCode, stringCode, type Part } from "../../edits/code.js";
import { addItem, wrapValue, type Edit } from "../../edits/edit.js";
import { indentAt, layOut, styleAt } from "../../edits/style.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { follow, readsOf } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isPortable } from "../../flow/portable.js";
import { stringIn } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { enclosingFunction, propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import { afterCall, guardCode } from "../frameworks/after-call.js";
import { versionAt } from "../frameworks/dependency.js";
import { handlingOf } from "../frameworks/handling.js";
import { holdOf } from "../hold.js";
import { testOfChoice } from "./prompt.js";
import type { Result, Scene } from "./site.js";

interface Need {
  /** The forced choice stays in the code, so that the package's own check applies. */
  keeps: boolean;
  atFirstStep: boolean;
}

/** A call that gives the result, and code that is true there when a tool was required. */
interface Place {
  call: ts.CallExpression;
  condition: string | undefined;
}

export function guardChanges(scene: Scene, need: Need): Change[] {
  const unguardable: Change = {
    kind: "hold",
    hold: holdOf("no-place-for-check", scene.call.forcings[0]?.value.node ?? scene.site.call, {
      target: scene.intent.goal.id,
    }),
  };
  const results = scene.site.results();
  if (!results) return [unguardable];
  return results
    .filter(({ isChecked }) => !(isChecked && need.keeps))
    .flatMap((result) => (result.streams ? inStream : afterResult)(scene, need, result) ?? unguardable);
}

function toolOf({ call: { forcings } }: Scene): string | undefined {
  const [only] = forcings.length === 1 ? forcings : [];
  return only?.name && stringIn(only.name);
}

function isForcedForAll({ call, site }: Scene): boolean {
  const bodies = site.bodies(anywhereAt(site.call));
  const choices = membersOf(bodies, ...call.keyOf("choice").path);
  return choices.every((choice) => call.sink.dialect.framework?.forcingsIn(choice)?.length);
}

function atSink(scene: Scene, { keeps, atFirstStep }: Need, call: ts.CallExpression): Place | undefined {
  if (atFirstStep || isForcedForAll(scene)) return { call, condition: undefined };
  const [only, ...others] = scene.call.forcings;
  if (!only || others.length > 0) return undefined;
  const { when } = only.value;
  const isAtHand = when.every(
    ({ test, equals }) =>
      test &&
      enclosingFunction(test) === enclosingFunction(call) &&
      [test, equals ?? test].every((it) => isPortable(it, call)),
  );
  if (when.length > 0 && isAtHand) return { call, condition: conditionCode(when) };
  const condition = keeps ? testOfChoice(only, call) : undefined;
  return condition === undefined ? undefined : { call, condition };
}

/** The call of a wrapper, by the one caller that forces, if the wrapper hands the result back. */
function atCaller({ call: request }: Scene, sink: ts.CallExpression): Place | undefined {
  const outer = request.outermostCall;
  if (!request.alwaysForced || outer === sink || !ts.isCallExpression(outer)) return undefined;
  const { holders } = follow([{ node: sink, frame: request.frame }]);
  return holders.some(({ node }) => node === outer) ? { call: outer, condition: undefined } : undefined;
}

function messageOf(scene: Scene, source: string, at: ts.Node): string {
  const model: Part[] = scene.site.isMastra ? [] : [" from ", { code: `${source}.response.modelId` }];
  const tool = scene.call.levels.length === 1 ? toolOf(scene) : undefined;
  return stringCode(
    [`No ${tool ?? "tool"} call`, ...model, " (finishReason: ", { code: `${source}.finishReason` }, ")"],
    at,
  );
}

function missingCall(scene: Scene, { atFirstStep }: Need, result: string, at: ts.Node): string {
  const tool = toolOf(scene);
  if (atFirstStep) {
    const calls = `${result}.steps[0]?.toolCalls`;
    if (tool === undefined) return `!${calls}.length`;
    return `!${calls}.some(${arrowCode("call", undefined, `call.toolName === ${stringCode(tool, at)}`, at)})`;
  }
  const coversAllSteps = !scene.site.isMastra && has(versionAt(AI.package, at), AI_SINCE.seven);
  return coversAllSteps ? `!${result}.steps.at(-1)?.toolCalls.length` : `${result}.toolCalls.length === 0`;
}

const CALL_LISTS = ["toolCalls", "staticToolCalls", "toolResults", "staticToolResults", "steps"];

function afterResult(scene: Scene, need: Need, result: Result): Change[] | undefined {
  const frame = result.call === scene.site.call ? scene.call.frame : anywhereAt(result.call);
  const { holders } = follow([{ node: result.call, frame }]);
  const handling = handlingOf(CALL_LISTS.flatMap((key) => readsOf(holders, key)));
  if (handling?.isLoud) return [];
  const place = atSink(scene, need, result.call) ?? atCaller(scene, result.call);
  if (!place) return undefined;
  const { call, condition } = place;
  const edits = afterCall(call, (name) => {
    const test = [condition, missingCall(scene, need, name, call)].filter(Boolean).join(" && ");
    return guardCode(test, messageOf(scene, name, call), call, handling ? "console.warn" : undefined);
  });
  const message = handling ? "A skipped call now logs a warning." : "A skipped call now throws.";
  const guard: Change = { kind: "edit", at: call, edits, shared: [], rule: "missing-tool-call", message };
  if (!handling) return [guard];
  const advice = `${scene.intent.goal.id} can skip the call, and this code then carries on. It now logs a warning; check that carrying on is right.`;
  return [
    guard,
    { kind: "note", note: { rule: "missing-tool-call", status: "review", at: handling.at, message: advice } },
  ];
}

/** An error that is thrown in a stream leaves its promises pending, so it goes in as a part, as an API error does. */
function inStream(scene: Scene, need: Need, { call }: Result): Change[] | undefined {
  const [options] = call.arguments;
  if (scene.site.isMastra || need.atFirstStep || !options || !ts.isObjectLiteralExpression(options)) return undefined;
  const others = valueOfProperty(propertyOf(options, "experimental_transform"));
  if (others?.getText().includes("tool-calls")) return [];
  const place = scene.site.transport === "streamUI" ? undefined : atSink(scene, need, call);
  const isSpreadIn = !others && membersOf([scene.call.body], "experimental_transform").some((it) => it.slots[0]);
  if (!place || isSpreadIn) return undefined;
  const edits = withTransform(options, others, transformCode(scene, place));
  const message = "A skipped call now puts an error into the stream.";
  return [{ kind: "edit", at: call, edits, shared: [], rule: "missing-tool-call", message }];
}

function transformCode(scene: Scene, { call, condition }: Place): string {
  const { semi, trailingCommas, pad } = styleAt(call);
  const text = (value: string): string => stringCode(value, call);
  const type = has(versionAt(AI.package, call), AI_SINCE.modern) ? "finish-step" : "step-finish";
  const tests = [condition, `part.type === ${text(type)}`, `part.finishReason !== ${text("tool-calls")}`];
  return [
    "() =>",
    `\tnew ${globalCode("TransformStream", call)}({`,
    "\t\ttransform(part, stream) {",
    "\t\t\tif (",
    `\t\t\t\t${tests.filter(Boolean).join(" &&\n\t\t\t\t")}`,
    "\t\t\t) {",
    `\t\t\t\tconst error = new ${globalCode("Error", call)}(`,
    `\t\t\t\t\t${messageOf(scene, "part", call)}${trailingCommas ? "," : ""}`,
    `\t\t\t\t)${semi}`,
    `\t\t\t\tstream.enqueue({${pad}type: ${text("error")}, error${pad}})${semi}`,
    "\t\t\t}",
    `\t\t\tstream.enqueue(part)${semi}`,
    `\t\t}${trailingCommas ? "," : ""}`,
    "\t})",
  ].join("\n");
}

function withTransform(options: ts.ObjectLiteralExpression, others: ts.Expression | undefined, code: string): Edit[] {
  if (!others) return [addItem(options, `experimental_transform: ${code}`, options.properties.at(-1))];
  if (ts.isArrayLiteralExpression(others)) return [addItem(others, code, others.elements.at(-1))];
  return wrapValue(others, "[", layOut(`, ${code}]`, indentAt(others), styleAt(others)));
}
