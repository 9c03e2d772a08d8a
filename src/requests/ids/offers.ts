/** Whether a request can be given a Sonnet or an Opus at run time, whatever its default. */
import { ANY_NEW_MODEL } from "../../claude/goal.js";
import { findModel } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import { stringIn, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf } from "../../syntax/source.js";
import type { Request } from "../request.js";
import { isOpenEnded } from "./configured.js";
import { wordsOfFamily } from "./mentions.js";
import { rowAround, textOfKey, type Row } from "./rows.js";

const pickers = new WeakMap<Project, boolean>();

/** An entry of a list to choose from, as opposed to a row that is looked up. */
export function isOffer({ kind, node }: Row): boolean {
  return kind === "option" || ts.isArrayLiteralExpression(node.parent);
}

/**
 * Whether the call's only default is a Haiku, and a list offers users a model that should move. A list anywhere in the
 * program counts: what they pick comes back through storage or a request's body.
 */
export function mayBeGivenAPick({ runtimeIds, sink }: Request, ids: readonly Value[]): boolean {
  const stays = (id: Value): boolean => findModel(stringIn([id]) ?? "")?.id === "claude-haiku-4-5";
  if (ids.length === 0 || !ids.every(stays) || !isOpenEnded(runtimeIds)) return false;
  return hasPicker(sourceOf(sink.call).project);
}

/** Whether the program has a list that offers a Sonnet or an Opus. */
export function hasPicker(project: Project): boolean {
  const isOffered = (word: ts.Node): boolean => {
    const row = modelMeantBy(textOfKey(word)) && rowAround(word);
    return row !== undefined && isOffer(row) && !project.isTest(sourceOf(word).path);
  };
  return remember(pickers, project, () =>
    ANY_NEW_MODEL.some((family) => wordsOfFamily(project, family).some(isOffered)),
  );
}
