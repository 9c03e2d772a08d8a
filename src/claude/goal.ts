import type { Options } from "../model/result.js";
import { defaultTarget, findModel, type Model } from "./models.js";

export const ANY_NEW_MODEL = ["claude-sonnet-5-5", "claude-opus-5-5"].flatMap((id) => findModel(id) ?? []);

/** Where the options send a model, or one that is not known. Undefined if `--from` leaves it out. */
export function goalOf(model: Model | undefined, { to, from = [] }: Options): Model | undefined {
  if (from.length > 0 && !from.some((id) => findModel(id) === model)) return undefined;
  return findModel(to ?? "") ?? (model ? defaultTarget(model, from.length > 0) : ANY_NEW_MODEL[0]);
}
