import type { Options, RequestState } from "../model/result.js";
import type { Project } from "../syntax/project.js";
import type { Request } from "./request.js";

export interface Outcome {
  request: Request;
  state: RequestState;
  /** The id after the run, if it is written in the code. */
  id: string | undefined;
  /** Its forced choice became `auto`. */
  unforced: boolean;
  /** Its tool became an output format. */
  hasFormat: boolean;
}

/** The project as it was read, and what the run does to it. */
export interface Survey {
  project: Project;
  options: Options;
  /** The source files that mention Claude or tool use. */
  candidates: readonly string[];
  outcomes: readonly Outcome[];
  /** Whether an edit replaces the text at this offset, or inserts some there. */
  isEdited(path: string, offset: number): boolean;
}
