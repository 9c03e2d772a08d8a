import type { Change } from "../dialects/change.js";
import type { Hold } from "../dialects/hold.js";
import type { Intent, Needs, Target } from "../dialects/intent.js";
import type { Note } from "../dialects/note.js";
import type { RuleName } from "../model/result.js";
import type { RuleDocs } from "../model/rule-docs.js";
import type { Request } from "../requests/request.js";
import type { Survey } from "../requests/survey.js";

/** What one rule asks of one request. Where each change goes, the plan decides. */
export interface Ruling {
  /** A framework builds the body itself, so its dialect works out the changes from these. */
  needs?: Partial<Needs>;
  changes?: readonly Change[];
  holds?: readonly Hold[];
}

/** How the run leaves a request. */
export interface Fate {
  /** Undefined if it is not selected, or fine as it is. */
  intent: Intent | undefined;
  isHeld: boolean;
}

export interface Rule {
  name: RuleName;
  /** For `explain`, SARIF help, the HTML report and docs/rules.md. */
  docs: RuleDocs;
  run?: (request: Request, target: Target) => Ruling;
  /** Speaks of what the run leaves in a request. */
  remark?: (request: Request, fate: Fate) => Note[];
  /** Looks at the finished plan. The engine drops what is ignored, skipped or outside the given paths. */
  check?: (survey: Survey) => Note[];
}
