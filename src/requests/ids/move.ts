import type { Model } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import { ts } from "../../syntax/compiler.js";
import { descendants } from "../../syntax/nodes.js";

/** A string before and after the run: an id, or something that is made from one. */
export interface Texts {
  from: string;
  to: string;
}

/** An id that moves, as it is spelled where it is written. */
export interface Move extends Texts {
  model: Model;
  goal: Model;
}

export function namesLaterModel(code: ts.Node, { family, version }: Model): boolean {
  const models = descendants(code, ts.isStringLiteralLike).flatMap(({ text }) => modelMeantBy(text) ?? []);
  return models.some((it) => it.family === family && it.version > version);
}
