import { wording } from "./wording.js";

interface Target {
  target: string;
}

/** The upgrade that frees the request, which depends on the provider and its version. */
interface Upgrade {
  step: string;
}

/** Reasons to hold that lie in the AI SDK, Mastra and the versions of packages. */
export const AI_SDK_HOLDS = {
  "cannot-read-thinking": wording({
    rule: "framework",
    why: ({ name, version, target }: Target & { name: string; version: string; to: string }) =>
      `${name} ${version} throws on the thinking blocks that ${target} sends.`,
    step: ({ name, to }) => `Upgrade to ${name}@${to} or later, with the packages that go with it`,
    nextRun: "rerun",
    firm: true,
  }),
  "object-needs-upgrade": wording({
    rule: "framework",
    why: ({ why }: Upgrade & { why: string }) => why,
    step: ({ step }) => step,
    nextRun: "rerun",
    firm: true,
  }),
  "recursive-object": wording({
    rule: "framework",
    why: ({ target }: Target) => `${target} gives objects as structured output, which rejects a recursive schema.`,
    step: () => "Write the schema out to a fixed depth, or get the object from a tool that the prompt asks for",
    nextRun: "rerun",
  }),
  "changing-forced-tool": wording({
    rule: "forced-tool-choice",
    why: ({ provider, target }: Target & Upgrade & { provider: string }) =>
      `${provider} sends this forced tool on, which ${target} rejects. It is not the same on every call, so the other tools cannot be taken away in its place.`,
    step: ({ step }) => step,
    nextRun: "rerun",
    firm: true,
  }),
  "forced-later-step": wording({
    rule: "forced-tool-choice",
    why: ({ target }: Target) =>
      `${target} cannot be forced to call a tool, and the prompt cannot tell it on which step this call is due.`,
    step: () => "Remove this `toolChoice`, ask for the call in a message at that step, and check `steps` for it",
    nextRun: "rerun",
    firm: true,
  }),
  "no-place-for-check": wording({
    rule: "missing-tool-call",
    why: ({ target }: Target) =>
      `${target} can skip this call, and no check for that can be added where the result arrives.`,
    step: () => 'Set `toolChoice` to "auto", ask for the call in the prompt, and throw where a step ends without one',
    nextRun: "rerun",
  }),
  "no-prompt-option": wording({
    rule: "forced-tool-choice",
    why: () => "The call must be asked for in the prompt, and these options take none.",
    step: () => "Ask for the call in the agent's instructions",
    nextRun: "unsafe",
  }),
  "unseen-thinking": wording({
    rule: "thinking",
    why: ({ target }: Target & Upgrade) => `The provider may turn this into a form of thinking that ${target} rejects.`,
    step: ({ step }) => step,
    nextRun: "rerun",
  }),
  "unseen-middleware": wording({
    rule: "framework",
    why: ({ target }: Target & Upgrade) =>
      `This middleware may add settings that ${target} rejects, and the provider would send them on.`,
    step: ({ step }) => step,
    nextRun: "rerun",
  }),
  "provider-tool-version": wording({
    rule: "model",
    why: ({ type, target }: Target & { type: string }) => `${target} rejects the \`${type}\` tool.`,
    step: ({ target }) => `Move to the version of this tool that ${target} takes, on a provider that has it`,
    nextRun: "rerun",
    firm: true,
  }),
  "part-by-position": wording({
    rule: "content-index",
    why: ({ target }: Target) => `This takes a part by its position, and ${target} can put a reasoning part first.`,
    step: () => "Find the part by its `type`",
    nextRun: "rerun",
  }),
  "model-in-unknown-call": wording({
    rule: "framework",
    why: ({ callee, target }: Target & { callee: string }) =>
      `This gives a Claude model to \`${callee}\`, whose requests cannot be seen. ${target} rejects a forced tool and a sampling value.`,
    step: ({ callee }) => `Check that \`${callee}\` sends neither`,
    nextRun: "unsafe",
  }),
  "model-lost": wording({
    rule: "framework",
    why: ({ target }: Target) =>
      `A Claude model cannot be followed from here to its calls. ${target} rejects a forced tool and a sampling value.`,
    step: () => "Check that those calls send neither",
    nextRun: "unsafe",
  }),
  "thread-titles": wording({
    rule: "framework",
    why: ({ target }: Target) => `Mastra asks for a thread's title with \`temperature: 0\`, which ${target} rejects.`,
    step: () => "Give `generateTitle` a model of its own, such as Haiku 4.5",
    nextRun: "rerun",
  }),
};
