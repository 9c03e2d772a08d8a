import { wording } from "./wording.js";

interface Setting {
  key: string;
  target: string;
}

/** Reasons to hold that lie in a request's body or its callers. */
export const BODY_HOLDS = {
  prefill: wording({
    rule: "prefill",
    why: ({ target }: { target: string }) => `The messages end with an assistant turn, which ${target} rejects.`,
    step: () => "Ask for the format in the prompt or with `output_config.format`, and remove the prefill",
  }),
  "setting-has-effect": wording({
    rule: "sampling",
    why: ({ key, target }: Setting) =>
      `${target} rejects \`${key}\`, and working out its value changes a variable, which would stop if it were removed.`,
    step: ({ key }) => `Work out \`${key}\` in a statement of its own`,
    nextRun: "rerun",
  }),
  "setting-read": wording({
    rule: "sampling",
    why: ({ key, target }: Setting) =>
      `${target} rejects \`${key}\`, and this code reads it from the request's settings.`,
    step: ({ key }) => `Stop reading \`${key}\` here`,
    nextRun: "rerun",
  }),
  "unseen-keys": wording({
    rule: "sampling",
    why: ({ key, target }: Setting) =>
      `This value may carry \`${key}\`, which ${target} rejects, and its keys cannot be seen.`,
    step: () => "Pass on only the keys that the request needs",
  }),
  "required-by-type": wording({
    rule: "sampling",
    why: ({ key, target }: Setting) => `${target} rejects \`${key}\`, and the project's own type requires it.`,
    step: ({ key }) => `Make \`${key}\` optional in its type`,
    nextRun: "rerun",
  }),
  "entangled-value": wording({
    rule: "thinking",
    why: ({ key, target }: Setting) =>
      `${target} rejects this \`${key}\` value, and other code reads it or is sent in its place, so it cannot be changed alone.`,
    step: ({ key }) => `Write \`${key}\` at the request, apart from what other code reads`,
    nextRun: "rerun",
  }),
  "shared-with-providers": wording({
    rule: "sampling",
    why: ({ key, target }: Setting) =>
      `${target} rejects this \`${key}\`, but the call can be given another provider's model at run time, and no test of the model fits here.`,
    step: ({ key }) => `Write \`${key}\` in one object with \`model\`, where it can be kept for the other providers`,
    nextRun: "rerun",
    firm: true,
  }),
  "no-common-thinking": wording({
    rule: "thinking",
    why: ({ target, old }: { target: string; old?: string }) =>
      `${target} rejects this \`thinking\` value, and no replacement suits ${old ? `${old} too, on which the request can still run` : "it"}.`,
    step: ({ target, old }) =>
      old
        ? `Replace ${old} with ${target}, and send \`thinking: { type: "adaptive" }\``
        : `Send a \`thinking\` value that ${target} takes`,
    nextRun: "rerun",
  }),
  "budget-on-unknown-model": wording({
    rule: "thinking",
    why: () =>
      "The model is chosen at run time. Sonnet and Opus 5.5 reject this thinking budget, and Haiku 4.5 and models before 4.6 reject `adaptive`, which replaces it.",
    step: () => "Check that the model is Sonnet or Opus 4.6 or later",
    nextRun: "unsafe",
  }),
  "no-place": wording({
    rule: "model",
    why: ({ key }: { key: string; value: string }) =>
      `This request needs \`${key}\`, and none of the objects that it is built from can take it.`,
    step: ({ key, value }) => `Set \`${key}\` to \`${value}\``,
    nextRun: "rerun",
  }),
  "no-place-for-instruction": wording({
    rule: "forced-tool-choice",
    why: () =>
      "No place for a sentence that asks for the tool reaches this request alone and stays the same on every turn.",
    step: () => "Ask for the tool by name in the prompt",
    nextRun: "unsafe",
  }),
  "no-effort": wording({
    rule: "thinking",
    why: ({ target }: { target: string }) => `${target} takes no effort.`,
    step: () => "Remove the effort",
    nextRun: "rerun",
  }),
  "hidden-setting": wording({
    rule: "thinking",
    why: ({ what, target }: { what: string; target: string }) =>
      `${what} is known only at run time, and may be something that ${target} rejects.`,
    step: () => "Check that this never forces a tool, disables thinking or sets sampling",
    nextRun: "unsafe",
  }),
  "no-room": wording({
    rule: "thinking",
    why: ({ key }: { key: string; tokens: string }) =>
      `The new model thinks first, which counts against this \`${key}\`, and the limit also serves code that stays as it is.`,
    step: ({ tokens }) => `Give this request a limit of its own, about ${tokens} higher`,
    nextRun: "rerun",
  }),
  "limit-checked": wording({
    rule: "thinking",
    why: ({ key }: { key: string; tokens: string }) =>
      `The new model thinks first, so \`${key}\` must go up, and this check may then refuse the request.`,
    step: ({ tokens }) => `Check that it lets a limit pass that is about ${tokens} higher`,
    nextRun: "unsafe",
  }),
  "limit-capped": wording({
    rule: "thinking",
    why: ({ key }: { key: string; tokens: string }) =>
      `The new model thinks first, and this cap on \`${key}\` may leave no room for the reply.`,
    step: ({ tokens }) => `Raise it by about ${tokens}`,
    nextRun: "rerun",
  }),
  "limit-default": wording({
    rule: "thinking",
    why: ({ key }: { key: string; tokens: string }) =>
      `The new model thinks first, and this default for \`${key}\` may leave no room for the reply.`,
    step: ({ tokens }) => `Raise it by about ${tokens}, with any check of its size`,
    nextRun: "rerun",
  }),
  "body-validated": wording({
    rule: "thinking",
    why: () => "This checks the request against a schema, which may reject the settings that the new model needs.",
    step: () =>
      "Let the schema take `thinking`, `output_config` and a higher `max_tokens`, and require no sampling value",
    nextRun: "unsafe",
  }),
  "lost-value": wording({
    rule: "model",
    why: ({ what, cause }: { what: string; cause: string }) =>
      `${what} cannot be seen, and may be something that the new model rejects: ${cause}.`,
    step: () => "Check that this never forces a tool, disables thinking or sets sampling",
    nextRun: "unsafe",
  }),
  gateway: wording({
    rule: "forced-tool-choice",
    why: () =>
      "This passes on its caller's demand for a tool call, which Sonnet and Opus 5.5 answer with a 400. Turning it into `auto` here would break that promise in silence.",
    step: () =>
      "For Sonnet and Opus 5.5, reject the demand, or send `auto` with an instruction and check that the call came",
    firm: true,
  }),
  "choice-is-read": wording({
    rule: "forced-tool-choice",
    why: () => "This reads the forced choice, and would see something else once it is `auto`.",
    step: () => "Write the choice as one literal, and take the tool's name from elsewhere",
    firm: true,
  }),
  "choice-in-parts": wording({
    rule: "forced-tool-choice",
    why: () => "This forced choice is put together from several parts.",
    step: () => "Write the choice as one literal",
    nextRun: "rerun",
    firm: true,
  }),
  "too-tangled": wording({
    rule: "model",
    why: () => "The model id or the settings of this call pass through more code than can be followed.",
    step: () => "Migrate the requests through this call by hand, and put an ignore comment above it",
    firm: true,
  }),
  crash: wording({
    rule: "model",
    why: ({ error }: { error: string }) => `tool-migrate failed on this request (${error}).`,
    step: () => "Migrate this request by hand, and report the failure",
    firm: true,
  }),
  "edits-clash": wording({
    rule: "model",
    why: () => "The edits for this request clash with others, or would leave code that does not parse.",
    step: () => "Migrate this request by hand, and report the failure",
    firm: true,
  }),
};
