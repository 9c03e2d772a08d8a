/** All that a LangChain model needs in order to move: its own settings, and each use that it is put to. */
import { ANTHROPIC_FROM, ANTHROPIC_PACKAGE } from "../../claude/versions/langchain.js";
import { isAtLeast } from "../../claude/versions/lines.js";
import { remember } from "../../model/remember.js";
import { uniqueBy } from "../../model/unique.js";
import { sourceOf } from "../../syntax/source.js";
import type { Change, Key } from "../change.js";
import type { Call, Dialect, Field } from "../dialect.js";
import { versionAt } from "../frameworks/dependency.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import { MESSAGES } from "../messages/dialect.js";
import { unforceAgent } from "./agents.js";
import { choiceValues } from "./choice.js";
import { upgradeFor, type Context } from "./context.js";
import { unforce } from "./forcing.js";
import { providersOf } from "./ids.js";
import { EXTRA_FIELDS, isWritten, prefixOf, providerNamed, type Maker } from "./maker.js";
import { partsOf, readerChanges } from "./readers.js";
import { changingSystem, changingTools } from "./replay.js";
import { intentWithDefaults, settingChanges, thinksFirst } from "./settings.js";
import { unforceOutput } from "./structured.js";
import { prefillIn } from "./turns.js";
import { Uses } from "./uses.js";

const FORCES = /withStructuredOutput|tool_choice|responseFormat/;

function pathsOf({ provider }: Maker): Dialect["paths"] {
  const extra = EXTRA_FIELDS[provider];
  const isAnthropic = provider === "anthropic";
  return {
    ...MESSAGES.paths,
    choice: [extra, "tool_choice"],
    tools: [extra, "tools"],
    maxTokens: ["maxTokens"],
    thinking: isAnthropic ? ["thinking"] : [extra, "thinking"],
    effort: isAnthropic ? ["outputConfig", "effort"] : [extra, "output_config", "effort"],
    topP: ["topP"],
    topK: ["topK"],
  };
}

export function dialectOf(maker: Maker): Dialect {
  const version = maker.provider === "anthropic" ? versionAt(ANTHROPIC_PACKAGE, maker.call) : undefined;
  const usesByCall = new WeakMap<Call, Uses>();
  const usesOf = (call: Call): Uses => remember(usesByCall, call, () => new Uses(maker, call.frame));
  return {
    ...MESSAGES,
    paths: pathsOf(maker),
    framework: {
      keyOf: (field, call) => (maker.provider === "anthropic" ? anthropicKey(field, call, version) : undefined),
      forcingsIn: (choice) => (/["']auto["']/.test(choice.node.getText()) ? [] : undefined),
      prefillOf: (call) => prefillIn(usesOf(call)),
      parts: (call) => partsOf(maker, usesOf(call)),
      passesThrough: (call) => {
        // The other providers' models are kept from each edit by a test of the model.
        if (!reachesClaude(maker, call)) return [];
        const { bindings, runs, agents } = usesOf(call);
        const choices = bindings.flatMap(choiceValues).map(({ node }) => node);
        return [...[...bindings, ...runs, ...agents].map((use) => use.call), ...choices];
      },
      write: (call, intent) => write({ maker, call, intent, version, uses: usesOf(call), target: intent.goal.id }),
    },
  };
}

/** `thinking` has a type only for what the version knows, while `invocationKwargs` takes anything and wins. */
function anthropicKey(field: Field, { body }: Call, version: string | undefined): Key | undefined {
  const of = [body];
  if (field === "maxTokens" && isWritten(of, "maxTokensToSample")) return { of, path: ["maxTokensToSample"] };
  if (field !== "thinking") return undefined;
  const path = [EXTRA_FIELDS.anthropic, "thinking"];
  const lacksType = !isAtLeast(version, ANTHROPIC_FROM.betweenToolsType);
  return isWritten(of, ...path) || (lacksType && !isWritten(of, "thinking")) ? { of, path } : undefined;
}

/** With no id to go by, a call that also serves other providers is ours only if it names Anthropic. */
function reachesClaude(maker: Maker, { sink, id, model, frame }: Call): boolean {
  if (!sink.shared || model) return true;
  return id === undefined && providersOf(maker, frame).includes("anthropic");
}

function write(given: Context): Change[] {
  const { call, maker, intent } = given;
  if (intent.goal.sampling) return [];
  if (call.idValue === undefined && call.field("model").every(({ node }) => node === maker.call))
    return [{ kind: "hold", hold: holdOf("langchain-default-model", maker.call, {}) }];
  if (!reachesClaude(maker, call)) return [];
  const prefix = prefixOf(call.id ?? "");
  if (prefix !== undefined && providerNamed(prefix) !== maker.provider)
    return [{ kind: "hold", hold: holdOf("langchain-two-routes", maker.call, {}) }];
  const forcing = intent.goal.forcing ? [] : forcingChanges(given);
  const context = { ...given, intent: withForcing(given, forcing.length > 0) };
  const changes = [
    ...settingChanges(context),
    ...forcing,
    ...(maker.provider === "openai" ? [] : readerChanges(context)),
  ];
  const hasWork = intent.newId !== undefined || changes.some(({ kind }) => /^(?:set|remove|edit|hold)$/.test(kind));
  return hasWork ? [...changes, ...doubts(context)] : [];
}

function withForcing(context: Context, isForced: boolean): Intent {
  const { uses, call } = context;
  const wasForced = isForced && uses.runs.every(({ stage }) => stage.binding !== undefined);
  const needsTextRoom = isForced && call.model !== undefined && call.model.version <= 4.6;
  return { ...intentWithDefaults(context, wasForced), needsTextRoom };
}

function forcingChanges(context: Context): Change[] {
  const { bindings, agents } = context.uses;
  const once = uniqueBy(bindings, ({ call }) => `${sourceOf(call).path} ${call.end}`);
  return [
    ...once.flatMap((it) => (it.name === "withStructuredOutput" ? unforceOutput(context, it) : unforce(context, it))),
    ...agents.flatMap((agent) => unforceAgent(context, agent)),
  ];
}

/** What stands against the move although no edit of its own is at stake. */
function doubts(context: Context): Change[] {
  const { maker, uses, target } = context;
  const hasTools = uses.agents.length > 0 || uses.runs.some(({ stage }) => stage.hasTools);
  const problem = `loses the thinking blocks that ${target} needs back in a tool loop`;
  return [...(hasTools ? upgradeFor(context, "keepsThinking", maker.call, problem) : []), ...unseenUses(context)];
}

function unseenUses(context: Context): Change[] {
  const { maker, uses, intent, target } = context;
  const isHarmless = intent.goal.forcing && !thinksFirst(context);
  if (intent.newId === undefined || isHarmless) return [];
  const system = thinksFirst(context) ? changingSystem(uses) : undefined;
  const changing = system ?? (thinksFirst(context) ? changingTools(uses) : undefined);
  const field = system ? "system" : "tools";
  if (changing) return [{ kind: "hold", hold: holdOf("prefix-varies", changing, { field, target }) }];
  const lost = uses.losses.find(
    ({ stage, mayForce }) => stage.output !== "other" && (thinksFirst(context) || (mayForce ?? forcesAnywhere(maker))),
  );
  return lost ? [{ kind: "hold", hold: holdOf("langchain-model-lost", lost.at, { target, taker: lost.taker }) }] : [];
}

/** Whether any code in the project could force a tool on a model that was lost on its way there. */
function forcesAnywhere({ call }: Maker): boolean {
  return sourceOf(call).project.search.filesMatching(FORCES).length > 0;
}
