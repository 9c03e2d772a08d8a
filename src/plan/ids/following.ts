import type { Model } from "../../claude/models.js";
import { PRICES_AS_OF, PRICES_SOURCE, priceCaveat } from "../../claude/prices.js";
import type { Hold } from "../../dialects/hold.js";
import type { Note } from "../../dialects/note.js";
import type { Edit } from "../../edits/edit.js";
import type { TextEdit } from "../../model/text-edit.js";
import type { ts } from "../../syntax/compiler.js";
import { stringOf } from "../../syntax/nodes.js";
import type { Place } from "../../syntax/place.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import type { NewFigure } from "./figures.js";

/** What it takes for some code to follow an id. With a hold, none of the rest may be applied. */
export interface Following {
  edits: Edit[];
  textEdits: TextEdit[];
  figures: Job["figures"];
  notes: Note[];
  holds: Hold[];
  /** The entries and tests that now treat the new id as they do the old. */
  carried: ts.Node[];
}

export function following(parts: Partial<Following> = {}): Following {
  return { edits: [], textEdits: [], figures: [], notes: [], holds: [], carried: [], ...parts };
}

export function joined(all: readonly Following[]): Following {
  const parts = [...new Set(all)];
  return {
    edits: parts.flatMap(({ edits }) => edits),
    textEdits: parts.flatMap(({ textEdits }) => textEdits),
    figures: parts.flatMap(({ figures }) => figures),
    notes: parts.flatMap(({ notes }) => notes),
    holds: parts.flatMap(({ holds }) => holds),
    carried: parts.flatMap(({ carried }) => carried),
  };
}

export function fixed(
  at: Place,
  message: string,
  edits: Edit[],
  written?: { model: Model; figures: NewFigure[] },
): Following {
  const { model, figures = [] } = written ?? {};
  const caveat = model && figures.some(({ name }) => name === "input") ? priceCaveat(model) : undefined;
  const factor = figures.find((figure) => figure.factor !== undefined)?.factor;
  const scaled = factor === undefined ? "" : `, times ${factor} as in the old entry. Check that this rate still holds`;
  const dated =
    figures.length > 0 ? `${message} Its figures are those published on ${PRICES_AS_OF}${scaled}.` : message;
  const notes: Note[] = [{ rule: "model", status: "fixed", at, message: dated }];
  if (caveat)
    notes.push({ rule: "model", status: "hint", at, message: `${caveat} Allow for that if prompts can be so long.` });
  return following({
    edits,
    figures: figures.map(({ name, text }) => ({
      at,
      model: model?.id ?? "",
      name,
      value: text,
      asOf: PRICES_AS_OF,
      source: PRICES_SOURCE,
    })),
    notes,
  });
}

export function applyTo(job: Job, { edits, textEdits, figures, notes }: Following): void {
  job.editText("model", textEdits);
  job.edit("model", edits);
  job.figures.push(...figures);
  job.notes.push(...notes);
}

/** What a literal says after the run. */
export function finalIdOf(board: Board, literal: ts.Node): string | undefined {
  const user = [...board.usersOf(literal)].find(({ request }) => request.idValue?.node === literal);
  return user?.finalId ?? stringOf(literal);
}
