/** Forced choices that no dialect has read: in a framework that has none, or on a model that cannot be traced. */
import { goalOf } from "../claude/goal.js";
import { modelIn } from "../claude/model-names.js";
import type { Model } from "../claude/models.js";
import type { Note } from "../dialects/note.js";
import type { Options } from "../model/result.js";
import type { ModelUse } from "../requests/choices/models.js";
import type { Forcer, Site } from "../requests/choices/sites.js";
import { unreadChoices } from "../requests/choices/unread.js";
import type { Survey } from "../requests/survey.js";
import { pendingInstalls } from "./framework-installs.js";
import type { Rule } from "./rule.js";

const PROMPT = "name the tool in the prompt";

/** Sources: ai 6.0, @ai-sdk/anthropic 1.2 to 4.0, @langchain/anthropic 1.6, @langchain/aws 1.4, @inngest/agent-kit 0.13. */
const ADVICE: Record<Forcer, { subject: string; remedy: string }> = {
  "ai-choice": {
    subject: "The AI SDK's `toolChoice`",
    remedy: `Older providers send it and get HTTP 400; newer ones send \`auto\`, so the call can be skipped. Use \`toolChoice: "auto"\`, ${PROMPT} and check \`toolCalls\`.`,
  },
  "langchain-choice": {
    subject: "LangChain's `tool_choice`",
    remedy: `Use \`tool_choice: "auto"\`, ${PROMPT} and check \`tool_calls\` on the reply.`,
  },
  "agent-kit": {
    subject: "agent-kit's `tool_choice`",
    remedy: `Use \`tool_choice: "auto"\`, ${PROMPT}, and have the router or \`onRoute\` handle a result with no \`toolCalls\`.`,
  },
  openai: {
    subject: "This OpenAI-shaped `tool_choice`",
    remedy: `The gateway may pass on the HTTP 400 or drop the forcing. Use \`"auto"\`, ${PROMPT} and check \`tool_calls\`.`,
  },
};
/** A client that speaks OpenAI's protocol to a gateway, whose mapping cannot be seen. */
const OPENAI_SHAPED = /openai|openrouter/i;

export function framework(survey: Survey): Note[] {
  const sites = unreadChoices(survey);
  return onePerPlace(sites.flatMap((site) => site.models.flatMap((use) => noteOn(site, use, survey.options))));
}

/** A site has a note for each model that it can use. The first stays, unless it is a hint and a later one is not. */
function onePerPlace(all: readonly Note[]): Note[] {
  const notes = new Map<Site["at"], Note>();
  for (const note of all) {
    const at = note.at as Site["at"];
    if (!notes.has(at) || (note.status === "review" && notes.get(at)?.status === "hint")) notes.set(at, note);
  }
  return [...notes.values()];
}

function noteOn({ forcer, at, doubtful }: Site, { vendor, id, via }: ModelUse, options: Options): Note[] {
  if (vendor === "other") return [];
  const model = id === undefined ? undefined : modelIn(id);
  const target = model && (goalOf(model, options) ?? model);
  const isGateway = forcer === "openai" || OPENAI_SHAPED.test(via);
  const { subject, remedy } = ADVICE[forcer];
  const message = `${subject} ${doubtful ? "may force" : "forces"} a tool${consequence(model, target)}. ${remedy}`;
  return [
    {
      rule: "framework",
      status: target?.forcing === false && !isGateway && !doubtful ? "review" : "hint",
      at,
      message,
    },
  ];
}

function consequence(model: Model | undefined, target: Model | undefined): string {
  if (!model || !target) return ", which Claude Sonnet and Opus reject from 5.5 on; the model here is not known";
  if (target.forcing) return `, which ${target.id} accepts but Sonnet and Opus reject from 5.5 on`;
  return model === target
    ? `, which ${model.id} rejects`
    : `, so ${model.id} cannot move to ${target.id}, which rejects that`;
}

export const frameworkRule: Rule = {
  name: "framework",
  docs: {
    summary: "Raises a framework's package, or names the upgrade that a call needs.",
    why: "The framework builds the request. Depending on its version, it sends the forced choice and gets HTTP 400, or sends `auto` and no longer guarantees the call.",
    does: "Raises the provider package in `package.json`, within its major version, to one that knows the target. Holds a call that only a major upgrade can fix. A framework's other edits go under the other rules.",
    todo: "Run the install command from the summary. For a held call, upgrade the package that the finding names, and run again.",
    edits: true,
    before: '"@ai-sdk/anthropic": "^3.0.58"',
    after: '"@ai-sdk/anthropic": "^3.0.146"',
  },
  check: (survey) => [...framework(survey), ...pendingInstalls(survey)],
};
