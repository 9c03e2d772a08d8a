/** An agent forces a tool on every turn to get its `responseFormat`, unless that is a `providerStrategy`. */
import { AGENT_UPGRADE } from "../../claude/versions/langchain.js";
import { objectCode } from "../../edits/code.js";
import { append, prepend, replace, wrapValue, type Edit } from "../../edits/edit.js";
import { valuesIn } from "../../flow/arrays.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, keyOf, unwrap } from "../../syntax/nodes.js";
import { declarationOf, lookUp } from "../../syntax/scope.js";
import type { Change } from "../change.js";
import { fitOf } from "../frameworks/schema.js";
import { holdOf } from "../hold.js";
import { argumentValues } from "../sink.js";
import { upgradeFor, upgradeTo, type Context } from "./context.js";
import { gateFor } from "./gate.js";
import { present } from "./maker.js";
import type { Agent } from "./uses.js";

const NATIVE = "providerStrategy";

function strategyOf(format: Value): string | undefined {
  return format.kind === "external" && format.module === "langchain" ? format.path[0] : undefined;
}

export function unforceAgent(context: Context, agent: Agent): Change[] {
  const options = argumentValues(agent.call, 0, agent.frame);
  const formats = present(options, "responseFormat").filter((it) => it.slots.length > 0 && strategyOf(it) !== NATIVE);
  const { target } = context;
  const forcers = present(options, "middleware").flatMap(valuesIn).flatMap(forcingIn);
  return [
    ...forcers.map((at): Change => {
      const obstacle = "middleware decides when";
      return { kind: "hold", hold: holdOf("langchain-forced-call", at, { target, obstacle }) };
    }),
    ...formats.flatMap((format) => toNativeFormat(context, agent, options, format)),
  ];
}

function forcingIn({ node }: Value): ts.Node[] {
  return descendants(node, ts.isPropertyAssignment).filter(
    (it) => keyOf(it) === "toolChoice" && !/^["'](?:auto|none)["']$/.test(it.initializer.getText()),
  );
}

function toNativeFormat(context: Context, agent: Agent, options: Value[], format: Value): Change[] {
  const { maker, target } = context;
  const [slot] = format.slots;
  const at = slot?.node ?? agent.call;
  const held = (obstacle: string): Change[] => [
    { kind: "hold", hold: holdOf("langchain-response-format", at, { target, obstacle }) },
  ];
  if (agent.name !== "createAgent") return held(`\`${agent.name}\` has no other way to get it`);
  if (maker.provider !== "anthropic") return held("this model's class sends no output format");
  const model = present(options, "model")[0]?.slots[0]?.value;
  const isShared = maker.form === "agent" ? context.call.field("model").length > 1 : model && gateFor(context, model);
  if (isShared) return [{ kind: "hold", hold: holdOf("langchain-shared-use", at, { target }) }];

  const wrapper = strategyOf(format) === "toolStrategy" && ts.isCallExpression(format.node) ? format.node : undefined;
  if (fitOf(wrapper ? argumentValues(wrapper, 0, format.frame) : [format]) !== "plain")
    return held("its schema cannot be sent as an output format as it is");
  const hasTools = present(options, "tools").flatMap(valuesIn).length > 0;
  const edits = slot && rewritten(agent, slot.value, wrapper, hasTools);
  if (!edits) return held("the strategy is written where it cannot be changed for this agent alone");

  const problem = "cannot send an agent's `responseFormat` without a forced tool";
  const upgrades = [
    ...upgradeFor(context, "outputConfig", at, problem),
    ...upgradeTo(AGENT_UPGRADE, AGENT_UPGRADE.to[0], at, problem),
  ];
  const message = `The response format is now a \`${NATIVE}\`: ${target} rejects the forced tool that it used.`;
  return [...upgrades, { kind: "edit", rule: "forced-tool-choice", at, message, edits, shared: [agent.call] }];
}

/** By default the strategy also makes every tool strict, which their schemas may not allow. */
function rewritten(
  agent: Agent,
  value: ts.Expression,
  wrapper: ts.CallExpression | undefined,
  hasTools: boolean,
): Edit[] | undefined {
  const [open = "", close = ""] = hasTools ? objectCode({ schema: "\0", strict: "false" }, value).split("\0") : [];
  if (!wrapper) {
    const imported = importBeside(agent.call.expression);
    return imported && [...imported, ...wrapValue(value, `${NATIVE}(${open}`, `${close})`)];
  }
  const [schema, ...more] = wrapper.arguments;
  const imported = importBeside(wrapper.expression);
  if (!schema || more.length > 0 || unwrap(value) !== wrapper || !imported) return undefined;
  const around = hasTools ? [prepend(schema, open), append(schema, close)] : [];
  return [...imported, replace(wrapper.expression, NATIVE), ...around];
}

/** Imports the strategy where `name` is imported. */
function importBeside(name: ts.Expression): Edit[] | undefined {
  if (lookUp(NATIVE, name)) return [];
  const declaration = ts.isIdentifier(name) ? declarationOf(name) : undefined;
  if (!declaration || !(ts.isImportSpecifier(declaration) || ts.isBindingElement(declaration))) return undefined;
  return [{ kind: "add", at: declaration.parent, code: NATIVE, after: declaration }];
}
