/** What a rule is for. Plain text; backticks mark code. */
export interface RuleDocs {
  summary: string;
  why: string;
  does: string;
  /** What is left for a person. */
  todo: string;
  /** Whether the tool writes `after` itself. */
  edits: boolean;
  before: string;
  after: string;
}
