import type { Note } from "../dialects/note.js";
import type { RuleName } from "../model/result.js";
import type { RuleDocs } from "../model/rule-docs.js";
import type { Survey } from "../requests/survey.js";

/** A rule that edits has no `check`: its changes come from each dialect, and the plan places them. */
export interface Rule {
  name: RuleName;
  /** For `explain`, SARIF help, the HTML report and docs/rules.md. */
  docs: RuleDocs;
  /** Looks at the finished plan. The engine drops what is ignored, skipped or outside the given paths. */
  check?: (survey: Survey) => Note[];
}
