import { unknownIdMessage } from "../claude/model-names.js";
import { defaultTarget, findMisdated, findModel, respell, shortName, type Model } from "../claude/models.js";
import { rejectsAdvisor, rejectsTool } from "../claude/platforms.js";
import { modelMeantBy } from "../claude/retell.js";
import { holdOf } from "../dialects/hold.js";
import type { Target } from "../dialects/intent.js";
import type { Note } from "../dialects/note.js";
import { stringIn } from "../flow/values.js";
import { originsOf } from "../requests/ids/origins.js";
import type { Request } from "../requests/request.js";
import { advisorsOf, toolTypesOf } from "../requests/tools/tools.js";
import type { Fate, Rule, Ruling } from "./rule.js";

export const modelRule: Rule = {
  name: "model",
  docs: {
    summary: "Moves the model id where it is written.",
    why: "A request on a retired model fails. Newer models accept other settings, so the id has to move together with the rest of the request.",
    does: "Moves Sonnet, Opus and retired Haiku ids to their own family at 5.5, or to `--to`, in the spelling of the platform or router. Haiku 4.5 moves only under `--from` or `--to`. Tables, allow-lists and pickers gain an entry for the new id, and a condition on the id keeps its outcome.",
    todo: "Where the id comes from the environment or a database, change it there. Check the prices that were written against your contract.",
    edits: true,
    before: `model: "claude-sonnet-4-6",`,
    after: `model: "claude-sonnet-5-5",`,
  },
  run,
  remark,
};

function run(request: Request, { goal, keepsModel }: Target): Ruling {
  if (keepsModel) return {};
  const rejected = toolTypesOf(request).filter(({ type }) => rejectsTool(goal, type, request.platform));
  return {
    needs: { namesOldModel: hasOldAdvisor(request, goal) || isMadeFromOldId(request) },
    holds: rejected.map(({ at, type }) => holdOf("tool-version", at, { type, to: shortName(goal) })),
  };
}

function hasOldAdvisor(request: Request, goal: Model): boolean {
  const advisors = advisorsOf(request).flatMap((id) => findModel(stringIn([id]) ?? "") ?? []);
  return advisors.some((advisor) => rejectsAdvisor(goal, advisor));
}

function isMadeFromOldId({ runtimeIds, idValue }: Request): boolean {
  const origins = runtimeIds.filter((source) => source !== idValue).flatMap(originsOf);
  return origins.flatMap(({ id }) => modelMeantBy(id) ?? []).some((model) => defaultTarget(model, false) !== model);
}

/** Says what there is to know about the model of a request that this run leaves alone. */
function remark(request: Request, { intent, isHeld }: Fate): Note[] {
  if (intent || isHeld) return [];
  const { id, idValue, runtimeIds, sink } = request;
  if (id !== undefined && idValue) return remarkOnId(request, id, idValue.node);
  const [source] = runtimeIds;
  if (!source || sink.shared) return [];
  const message =
    "The model is set at run time, and no id for it is written here. Move the stored value to a 5.5 model; these think unless told not to, which counts against `max_tokens`.";
  return [{ rule: "model", status: "hint", at: source.slots[0]?.node ?? sink.call, message }];
}

function remarkOnId({ model, isFromMenu, isOtherProviders }: Request, id: string, at: Note["at"]): Note[] {
  const say = (status: Note["status"], message: string): Note[] => [{ rule: "model", status, at, message }];
  if (!model) return isOtherProviders ? [] : say("review", unknownIdMessage(id));
  if (findMisdated(id))
    return say("review", `${id} never existed, so this request fails. Write ${respell(id, model)}.`);
  if (model.id !== "claude-haiku-4-5" || isFromMenu) return [];
  return say("hint", `${id} has no end date and stays. To move it, run with --from ${model.id}.`);
}
