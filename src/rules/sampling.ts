import type { Model } from "../claude/models.js";
import { samplingChanges } from "../dialects/common/sampling.js";
import { SAMPLING_FIELDS, type Field } from "../dialects/dialect.js";
import type { Target } from "../dialects/intent.js";
import type { Note } from "../dialects/note.js";
import type { Request } from "../requests/request.js";
import { failsToday, writtenToday } from "./fails-today.js";
import type { Fate, Rule, Ruling } from "./rule.js";

export const samplingRule: Rule = {
  name: "sampling",
  docs: {
    summary: "Removes sampling parameters that the target rejects.",
    why: "Opus 4.7 and every later model answer a non-default `temperature`, `top_p` or `top_k` with HTTP 400.",
    does: "Removes them from requests that move to such a model. A request on another model that shares the code keeps them, behind a test of the id.",
    todo: "If you relied on them for steady or varied output, ask for that in the prompt and check the results.",
    edits: true,
    before: "max_tokens: 1024,\ntemperature: 0.2,",
    after: "max_tokens: 1024,",
  },
  run,
  remark,
};

function run(request: Request, { goal }: Target): Ruling {
  const dropSampling = goal.sampling ? [] : SAMPLING_FIELDS.filter((field) => sends(request, field, goal));
  const changes = request.dialect.framework ? [] : samplingChanges(request, { goal, dropSampling });
  return { needs: { dropSampling }, changes };
}

/** With no id to move, keys that cannot be seen are the caller's affair. */
function sends(request: Request, field: Field, goal: Model): boolean {
  const isMoved = request.model !== undefined && request.model !== goal && !request.isFromMenu;
  return request.sent(field).some(({ slots }) => isMoved || slots.length > 0);
}

function remark(request: Request, { isHeld }: Fate): Note[] {
  const { model } = request;
  if (!isHeld || !model || model.sampling) return [];
  return SAMPLING_FIELDS.flatMap((field) => {
    const what = `\`${request.keyOf(field).path.at(-1)}\``;
    return writtenToday(request, field).map((value) => failsToday("sampling", model, what, value));
  });
}
