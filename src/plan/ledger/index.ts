/** The second net: it goes by the text of the project, so its blind spots are not those of the analysis. */
import type { Note } from "../../dialects/note.js";
import type { Survey } from "../../requests/survey.js";
import type { Board } from "../board.js";
import type { Edits } from "../changes.js";
import { leftoverReference } from "./ids.js";

/** What the ledger adds to a plan. */
export interface Leftovers {
  edits: Edits;
  notes: Note[];
}

/** Accounts for each hit. Where it gives an active job a hold, the plan is drafted again and it is asked anew. */
export function ledger(_board: Board, survey: Survey): Leftovers {
  return { edits: { code: [], text: [] }, notes: leftoverReference(survey) };
}
