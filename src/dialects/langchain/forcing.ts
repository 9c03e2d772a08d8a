/** A `tool_choice` that forces becomes `auto`, with a sentence in the prompt and a check of the reply. */
import { arrowCode, stringCode } from "../../edits/code.js";
import { append, prepend, replaceValue, type Edit } from "../../edits/edit.js";
import { indentAt, layOut, styleAt } from "../../edits/style.js";
import { tagCode } from "../../edits/typed.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { elementsOf } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, readsOf } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isOpaque, stringIn, type Slot, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import { afterCall } from "../frameworks/after-call.js";
import { holdOf } from "../hold.js";
import { checkCode, fallbackNote, guardMessage, handlingOf, type Check } from "../openai/guard.js";
import { argumentValues } from "../sink.js";
import type { Context } from "./context.js";
import { gateFor, type Gate } from "./gate.js";
import { askForCall } from "./instruction.js";
import { present } from "./maker.js";
import type { Binding, Run } from "./uses.js";

const RULE = "forced-tool-choice";

/** `any` stands for any tool, and `unseen` for a choice that is made at run time. */
type Choice = { kind: "free" | "any" | "unseen" } | { kind: "named"; tool: string };

function choiceOf(value: Value): Choice {
  const type = stringIn(value.kind === "object" ? membersOf([value], "type") : [value]);
  if (type === undefined) return { kind: "unseen" };
  if (/^(?:auto|none|)$/.test(type)) return { kind: "free" };
  if (/^(?:any|required)$/.test(type)) return { kind: "any" };
  if (value.kind !== "object") return { kind: "named", tool: type };
  const tool = stringIn(membersOf([value], ...(type === "function" ? ["function", "name"] : ["name"])));
  return tool === undefined ? { kind: "unseen" } : { kind: "named", tool };
}

/** `myTool.name` is the name that `tool()` was given. */
function resolved(value: Value): Value[] {
  const { node, frame } = value;
  if (!isOpaque(value) || !ts.isPropertyAccessExpression(node) || node.name.text !== "name") return [value];
  const names = evaluate(node.expression, frame).flatMap((tool) =>
    ts.isCallExpression(tool.node) || ts.isNewExpression(tool.node)
      ? present(argumentValues(tool.node, (tool.node.arguments?.length ?? 1) - 1, tool.frame), "name")
      : [tool],
  );
  return stringIn(names) === undefined ? [value] : names.map((name) => ({ ...name, slots: value.slots }));
}

export function choicesOf(binding: Binding): Choice[] {
  return present(binding.options, "tool_choice").flatMap(resolved).map(choiceOf);
}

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
  const { target, maker } = context;
  const choices = choicesOf(binding);
  if (choices.every(({ kind }) => kind === "free")) return [];
  const written = membersOf(binding.options, "tool_choice");
  const slot = ownSlot(written, binding);
  const at = slot?.node ?? binding.call;
  const held = (obstacle: string): Change[] => [
    { kind: "hold", hold: holdOf("langchain-forced-call", at, { target, obstacle }) },
  ];
  if (choices.some(({ kind }) => kind === "unseen"))
    return [{ kind: "hold", hold: holdOf("langchain-hidden-choice", at, { target }) }];
  const [choice] = choices;
  if (written.length > 1) return held("it does so only on some calls");
  if (!slot) return held("the options are written apart from this call");
  if (isRunUnseen(context, binding)) return held("the model is run where its prompt and reply cannot be seen");
  const runs = runsOf(context, binding);
  if (runs.some(({ name }) => name.startsWith("stream"))) return held("a skipped call cannot be caught in this stream");

  const gate = gateFor(maker, binding.receiver);
  const auto = toAuto(slot, gate);
  if (!auto) return [{ kind: "hold", hold: holdOf("langchain-shared-use", at, { target }) }];
  const tool = choice?.kind === "named" ? choice.tool : undefined;
  const asked = runs.map((run) => askForCall(run, binding, { tool, gate, isReplayed: isReplayed(run) }));
  if (!asked.every((edits) => edits !== undefined))
    return held("the prompt has no place for a sentence that asks for the call");
  const shared = [binding.call, ...runs.map(({ call }) => call)];
  const message = `The choice is now \`auto\`, and the prompt asks for the call: ${target} rejects a forced tool.`;
  return [
    { kind: "edit", rule: RULE, at, message, edits: [...auto, ...asked.flat()], shared },
    ...guards(context, binding, runs, tool),
  ];
}

function ownSlot([value]: readonly Value[], binding: Binding): Slot | undefined {
  const [slot] = value?.slots ?? [];
  if (!slot) return undefined;
  if (contains(binding.call, slot.node)) return slot;
  const { escapes } = follow([{ node: slot.node.parent, frame: anywhereAt(slot.node) }]);
  return escapes.length === 1 ? slot : undefined;
}

function toAuto({ node, value }: Slot, gate: Gate | undefined): Edit[] | undefined {
  const auto = ts.isCallExpression(node.parent.parent) ? stringCode("auto", node) : tagCode("auto", node.parent);
  if (!gate) return [replaceValue(value, auto)];
  const test = gate(node);
  const key = ts.isShorthandPropertyAssignment(node) ? `${value.getText()}: ` : "";
  return test ? [prepend(value, `${key}${test} ? ${auto} : `)] : undefined;
}

/** The whole reply is put into a list, as it is for the next turn. */
function isReplayed({ call, frame, stage }: Run): boolean {
  if (stage.output !== "message") return false;
  const { carriers } = follow([{ node: call, frame }], { maxPath: 2 });
  return carriers.some(
    ({ node, path }) => /^(?:\d+|\*)$/.test(path.at(-1) ?? "") || /messages/i.test(path[0] ?? node.getText()),
  );
}

function guards({ maker }: Context, binding: Binding, runs: readonly Run[], tool: string | undefined): Change[] {
  const tools = binding.name === "bindTools" ? argumentValues(binding.call, 0, binding.frame).flatMap(elementsOf) : [];
  const isOnlyTool = tools.length === 1 && tools[0]?.certain === true;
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
    return [{ ...reported, at: call, message: guardMessage(undefined), edits, shared: [call] }];
  }
  return runs.flatMap(({ call, frame }): Change[] => {
    const handling = handlingOf(readsOf(follow([{ node: call, frame }]).holders, "tool_calls"));
    if (handling?.isLoud) return [];
    const edits = afterCall(call, (reply) => checkCode(checkOf(reply, call), handling, call));
    const guard: Change = { ...reported, at: call, message: guardMessage(handling), edits, shared: [call] };
    return handling ? [guard, fallbackNote(handling)] : [guard];
  });
}
