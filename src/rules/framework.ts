import { anywhereIn } from "../flow/anywhere.js";
import { ts } from "../syntax/compiler.js";
import { loadedBy } from "../syntax/modules.js";
import type { Project } from "../syntax/project.js";
import { packageOf } from "../syntax/resolver.js";
import type { Source } from "../syntax/source.js";
import type { Frame } from "../flow/values.js";
import type { Model } from "../claude/models.js";
import { isOlder } from "../claude/sdk.js";
import { goalOf } from "../plan/intent.js";
import type { Note } from "../dialects/note.js";
import type { Options } from "../model/result.js";
import { programFiles } from "../requests/program.js";
import { NAMES_CLAUDE, type ModelUse } from "./framework-models.js";
import { FRAMEWORK_PACKAGE } from "../claude/framework-packages.js";
import { forcedChoices, generatedObjects, structuredOutputs, type Forcer, type Site } from "./framework-sites.js";
import { modelIn } from "../claude/model-names.js";
import { nearby } from "../flow/nearby.js";
import type { Survey } from "../requests/survey.js";

/** The first release of each line of @ai-sdk/anthropic that forces no tool on Sonnet and Opus 5.5. Source: its changelog. */
const PROVIDER_FIXED = ["2.0.107", "3.0.125", "4.0.67"];
const PROMPT = "name the tool in the prompt";

/** Sources: ai 6.0, @ai-sdk/anthropic 1.2 to 4.0, @langchain/anthropic 1.6, @langchain/aws 1.4, @inngest/agent-kit 0.13. */
const ADVICE: Record<Forcer, { subject: string; remedy: string }> = {
  "ai-choice": {
    subject: "The AI SDK's `toolChoice`",
    remedy: `Older providers send it and get HTTP 400; newer ones send \`auto\`, so the call can be skipped. Use \`toolChoice: "auto"\`, ${PROMPT} and check \`toolCalls\`.`,
  },
  "ai-object": {
    subject: "The AI SDK's object generation",
    remedy: `Upgrade the provider to one that uses native structured output: @ai-sdk/anthropic ${PROVIDER_FIXED.join(", ")} or later in its line, on \`ai\` 5 or later.`,
  },
  "langchain-choice": {
    subject: "LangChain's `tool_choice`",
    remedy: `Use \`tool_choice: "auto"\`, ${PROMPT} and check \`tool_calls\` on the reply.`,
  },
  "langchain-output": {
    subject: "LangChain's `withStructuredOutput`",
    remedy: 'Pass `{ method: "jsonSchema" }`, without `strict`, on a current @langchain/anthropic.',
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
const CONVERSE_REMEDY = `Give \`ChatBedrockConverse\` \`supportsToolChoiceValues: ["auto"]\`, ${PROMPT} and handle a reply without the call.`;
/** A client that speaks OpenAI's protocol to a gateway, whose mapping cannot be seen. */
const OPENAI_SHAPED = /openai|openrouter/i;

export function framework(survey: Survey): Note[] {
  const { project } = survey;
  const { workspace } = project;
  if (!survey.candidates.some((path) => NAMES_CLAUDE.test(workspace.raw(path)))) return [];
  const search = (path: string, find: (source: Source, frame: Frame) => Site[]): Site[] => {
    const source = project.source(path);
    return source ? find(source, usesFramework(source) ? anywhereIn(project) : nearby()) : [];
  };
  const helpers = programFiles(survey, /withStructuredOutput|(?:generate|stream)Object\b/, workspace.sources);
  const mayForce = (path: string): boolean =>
    !project.packages.isInFramework(path) || WRITTEN_OUT.test(workspace.raw(path));
  const sites = [
    ...programFiles(survey, CHOICE)
      .filter(mayForce)
      .flatMap((path) => search(path, forcedChoices)),
    ...programFiles(survey, /\.withStructuredOutput\b/, helpers).flatMap((path) => search(path, structuredOutputs)),
    ...programFiles(survey, /(?:generate|stream)Object\s*[(<]/, helpers).flatMap((path) => {
      const mode = objectMode(project, path);
      const found = mode === "native" ? [] : search(path, generatedObjects);
      // A gateway string names no provider of the project's own, and the gateway keeps its own up to date.
      const ownProvider = ({ via, vendor }: ModelUse): boolean => via !== "" || vendor === "unknown";
      return found.map((site) => ({ ...site, models: site.models.filter(ownProvider), doubtful: mode === "unsure" }));
    }),
  ];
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

/** A choice that is written, as opposed to read, typed or left at its default. */
const CHOICE = /\btool(?:C|_c)hoice["']?\s*(?:[:=](?!=|\s*["'](?:auto|none)["'])|[,}])/;

/** A framework's own code mostly maps its caller's choice, so only one that it writes out is worth parsing for. */
const WRITTEN_OUT = /\btool_choice: ["'](?!auto|none)/;

/** Only there is it worth searching for callers: in a gateway they are the whole project. */
function usesFramework({ project, path, strings }: Source): boolean {
  return (
    !project.packages.isInFramework(path) &&
    strings.some((it) => isSpecifier(it) && FRAMEWORK_PACKAGE.test(packageOf(it.text).name))
  );
}

function isSpecifier({ parent }: ts.Node): boolean {
  return ts.isImportDeclaration(parent) || loadedBy(parent) !== undefined;
}

/** How the versions that a file gets make Claude return an object. An unknown version is taken to be the latest. */
function objectMode({ packages, workspace }: Project, path: string): "tool" | "native" | "unsure" {
  const version = (name: string): string | undefined => packages.versionOf(name, path);
  if (/^[0-4]\b/.test(version("ai") ?? "") || /\bmode:\s*["']tool["']/.test(workspace.raw(path))) return "tool";
  const provider = version("@ai-sdk/anthropic");
  if (!provider) return (version("@ai-sdk/amazon-bedrock") ?? version("@ai-sdk/google-vertex")) ? "unsure" : "native";
  const fixed = PROVIDER_FIXED.find((release) => parseInt(release) >= parseInt(provider));
  return fixed && isOlder(provider, fixed) ? "tool" : "native";
}

function noteOn({ forcer, at, doubtful }: Site, { vendor, id, via }: ModelUse, options: Options): Note[] {
  if (vendor === "other") return [];
  const model = id === undefined ? undefined : modelIn(id);
  const target = model && (goalOf(model, options) ?? model);
  const isGateway = forcer === "openai" || OPENAI_SHAPED.test(via);
  const { subject, remedy } = ADVICE[forcer];
  const isConverse = forcer === "langchain-output" && via.includes("ChatBedrockConverse");
  const message = `${subject} ${doubtful ? "may force" : "forces"} a tool${consequence(model, target)}. ${isConverse ? CONVERSE_REMEDY : remedy}`;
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
