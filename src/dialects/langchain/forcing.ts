/** A `tool_choice` that forces becomes `auto`, with a sentence in the prompt and a check of the reply. */
import { arrowCode, stringCode } from "../../edits/code.js";
import { append, insertAfter, prepend, replaceValue, type Edit } from "../../edits/edit.js";
import { indentAt, layOut, styleAt } from "../../edits/style.js";
import { tagCode } from "../../edits/typed.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { pastLimits } from "../../flow/far.js";
import { follow, readsOf } from "../../flow/flow.js";
import { commonSlots, type Slot, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import { afterCall, type CodeFor } from "../frameworks/after-call.js";
import { handlingOf } from "../frameworks/handling.js";
import { holdOf } from "../hold.js";
import { checkCode, fallbackNote, guardMessage, type Check } from "../openai/guard.js";
import { bindsOneTool, choiceOf, choiceValues } from "./choice.js";
import type { Context } from "./context.js";
import { gateFor, sharedUnder, type Gate } from "./gate.js";
import { askForCall } from "./instruction.js";
import type { Binding, Run } from "./uses.js";

const RULE = "forced-tool-choice";

export function runsOf({ uses }: Context, binding: Binding): Run[] {
  return uses.runs.filter(({ stage }) => stage.binding?.call === binding.call);
}

/** Whether the bound model also goes where its runs are not seen. */
export function isRunUnseen(context: Context, binding: Binding): boolean {
  const { losses, agents } = context.uses;
  const isLost = [...losses, ...agents].some(({ stage }) => stage.binding?.call === binding.call);
  return isLost || runsOf(context, binding).length === 0;
}

export function unforce(context: Context, binding: Binding): Change[] {
  const { target } = context;
  const written = choiceValues(binding);
  const choices = written.map(choiceOf);
  if (choices.every(({ kind }) => kind === "free")) return [];
  const slot = ownSlot(written, binding);
  const at = slot?.node ?? binding.call;
  const held = (obstacle: string): Change[] => [
    { kind: "hold", hold: holdOf("langchain-forced-call", at, { target, obstacle }) },
  ];
  if (choices.some(({ kind }) => kind === "unseen"))
    return [{ kind: "hold", hold: holdOf("langchain-hidden-choice", at, { target }) }];
  if (choices.some(({ kind }) => kind === "free")) return held("it does so only on some calls");
  const [tool, ...otherTools] = new Set(choices.map((choice) => choice.tool));
  const isNameUnknown = otherTools.length > 0 || choices.some(({ kind }) => kind === "named" && tool === undefined);
  if (isNameUnknown && !bindsOneTool(binding)) return held("which tool it is differs from call to call");
  if (!slot) return held("the options are written apart from this call");
  if (isRunUnseen(context, binding)) return held("the model is run where its prompt and reply cannot be seen");
  const runs = runsOf(context, binding);
  if (runs.some(({ name }) => name.startsWith("stream"))) return held("a skipped call cannot be caught in this stream");

  const gate = gateFor(context, binding.receiver);
  const auto = toAuto(slot, gate);
  if (!auto) return [{ kind: "hold", hold: holdOf("langchain-shared-use", at, { target }) }];
  const named = isNameUnknown ? undefined : tool;
  const asked = runs.map((run) => askForCall(run, binding, { tool: named, gate, isReplayed: isReplayed(run) }));
  if (!asked.every((edits) => edits !== undefined))
    return held("the prompt has no place for a sentence that asks for the call");
  const shared = sharedUnder(gate, [binding.call, ...runs.map(({ call }) => call)]);
  const message = `The choice is now \`auto\`, and the prompt asks for the call: ${target} rejects a forced tool.`;
  return [
    { kind: "edit", rule: RULE, at, message, edits: [...auto, ...asked.flat()], shared },
    ...guards(context, binding, runs, named),
  ];
}

function ownSlot(values: readonly Value[], binding: Binding): Slot | undefined {
  const [slot] = commonSlots(values);
  if (!slot) return undefined;
  if (contains(binding.call, slot.node)) return slot;
  const { escapes, gaps } = follow([{ node: slot.node.parent, frame: anywhereAt(slot.node) }]);
  return escapes.length === 1 && gaps.length === 0 ? slot : undefined;
}

function toAuto({ node, value }: Slot, gate: Gate | undefined): Edit[] | undefined {
  const auto = ts.isCallExpression(node.parent.parent) ? stringCode("auto", node) : tagCode("auto", node.parent);
  if (!gate) return [replaceValue(value, auto)];
  const test = gate.testAt(node);
  const key = ts.isShorthandPropertyAssignment(node) ? `${value.getText()}: ` : "";
  return test ? [...gate.edits, prepend(value, `${key}${test} ? ${auto} : `)] : undefined;
}

/** The whole reply is put into a list, as it is for the next turn. */
export function isReplayed({ call, frame, stage }: Run): boolean {
  if (stage.output !== "message") return false;
  const { carriers } = pastLimits(follow([{ node: call, frame }], { maxPath: 2 }));
  return carriers.some(
    ({ node, path }) => /^(?:\d+|\*)$/.test(path.at(-1) ?? "") || /messages/i.test(path[0] ?? node.getText()),
  );
}

function guards({ maker }: Context, binding: Binding, runs: readonly Run[], tool: string | undefined): Change[] {
  const isOnlyTool = bindsOneTool(binding);
  const reasonKey = { anthropic: "stop_reason", bedrock: "stopReason", openai: "finish_reason" }[maker.provider];
  const checkOf = (reply: string, at: ts.Node): Check => ({
    test:
      tool === undefined || isOnlyTool
        ? `!${reply}.tool_calls?.length`
        : `${reply}.tool_calls?.[0]?.name !== ${stringCode(tool, at)}`,
    tool,
    stopReason: `${reply}.response_metadata?.${reasonKey}`,
  });
  const reported = { kind: "edit", rule: "missing-tool-call" } as const;
  if (!runs.every(({ name, stage }) => name === "invoke" && stage.output === "message")) {
    const { call } = binding;
    const style = styleAt(call);
    const check = checkCode(checkOf("reply", call), undefined, call).replaceAll("\n", "\n\t");
    const step = arrowCode("reply", undefined, `{\n\t${check}\n\treturn reply${style.semi}\n}`, call);
    const edits = [append(call, layOut(`.pipe(${step})`, indentAt(call), style))];
    return [{ ...reported, at: call, message: guardMessage(undefined), edits, shared: [] }];
  }
  return runs.flatMap(({ call, frame }): Change[] => {
    const handling = handlingOf(readsOf(follow([{ node: call, frame }]).holders, "tool_calls"));
    if (handling?.isLoud) return [];
    const edits = afterRun(call, (reply) => checkCode(checkOf(reply, call), handling, call));
    const guard: Change = { ...reported, at: call, message: guardMessage(handling), edits, shared: [] };
    return handling ? [guard, fallbackNote(handling)] : [guard];
  });
}

/** A variable that is declared to be LangChain's own message has all that the check reads. */
function afterRun(call: ts.CallExpression, codeFor: CodeFor): Edit[] {
  const declaration = call.parent.parent;
  const isMessage =
    ts.isAwaitExpression(call.parent) &&
    ts.isVariableDeclaration(declaration) &&
    /^AIMessage(?:Chunk)?$/.test(declaration.type?.getText() ?? "");
  if (!isMessage || !ts.isIdentifier(declaration.name)) return afterCall(call, codeFor);
  return insertAfter(declaration.parent.parent, codeFor(declaration.name.text));
}
