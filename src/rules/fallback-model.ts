import { PLATFORM_NAMES } from "../claude/platforms.js";
import type { Note } from "../dialects/note.js";
import { elementsOf } from "../flow/arrays.js";
import { isNullish, type Value } from "../flow/values.js";
import { isFollowedToItsEnd, learnsWhoAnswered } from "../requests/answering-model.js";
import { programRequests } from "../requests/program.js";
import type { Request } from "../requests/request.js";
import type { Survey } from "../requests/survey.js";
import type { Rule } from "./rule.js";

export const fallbackModelRule: Rule = {
  name: "fallback-model",
  docs: {
    summary: "Finds `fallbacks` that go unnoticed or cannot work.",
    why: "A fallback model's answer is HTTP 200 like any other. Fallbacks do not exist on Bedrock, Vertex or Foundry, or in batches.",
    does: "Reports `fallbacks` where `response.model` is never read, or where the platform lacks them.",
    todo: "Log `response.model`, or remove `fallbacks` where it does not exist.",
    edits: false,
    before: `const response = await client.beta.messages.create({ ...request, fallbacks: "default" });`,
    after:
      'const response = await client.beta.messages.create({ ...request, fallbacks: "default" });\nconsole.info(`Answered by ${response.model}`);',
  },
  check,
};

function check(survey: Survey): Note[] {
  return programRequests(survey).flatMap((request): Note[] => {
    const at = request.at(["fallbacks"]).find(isOn)?.slots.at(-1)?.node;
    const verdict = at && judge(request);
    return verdict ? [{ rule: "fallback-model", at, ...verdict }] : [];
  });
}

function isOn(value: Value): boolean {
  return value.slots.length > 0 && !isNullish(value) && (value.kind !== "array" || elementsOf(value).length > 0);
}

function judge(request: Request): Pick<Note, "status" | "message"> | undefined {
  const { platform, sink } = request;
  if (sink.answer === "batch") {
    const message = "`fallbacks` does not work in a batch. Remove it, and resubmit refused items on another model.";
    return { status: "review", message };
  }
  if (platform !== "anthropic") {
    const message = `\`fallbacks\` does not exist on ${PLATFORM_NAMES[platform]}. Remove it, and use the SDK's client-side fallback.`;
    return { status: "review", message };
  }
  if (sink.answer === "count" || learnsWhoAnswered(request)) return undefined;
  const remedy = request.streams
    ? "Record the final message's `model`, or `to.model` of the last `fallback` block."
    : "Record `response.model`.";
  const isSeen = isFollowedToItsEnd(request);
  return {
    status: isSeen ? "review" : "hint",
    message: `With \`fallbacks\` another model can answer with HTTP 200, and ${isSeen ? "nothing" : "no code that can be followed"} reads which one did. ${remedy}`,
  };
}
