import type { ts } from "../syntax/compiler.js";
import type { Edit } from "../edits/edit.js";
import type { Request } from "../requests/request.js";
import type { RuleName } from "../model/result.js";
import type { Intent } from "./intent.js";
import type { Note } from "../dialects/note.js";

/** Why a request cannot be migrated. */
export interface Hold {
  rule: RuleName;
  at: ts.Node;
  /** A sentence on what would go wrong. */
  reason: string;
  /** A sentence on the step that frees the request. */
  remedy: string;
  /** `--unsafe` does not override it. */
  firm?: boolean;
  /** The user asked for it, so nobody need act. */
  chosen?: boolean;
  /** What `--unsafe` reports in its place. */
  ifUnsafe?: Pick<Note, "rule" | "message">;
}

/** A remedy, for when the request was migrated all the same. */
export function withoutRerun(remedy: string): string {
  return remedy.replace(/, then run with --unsafe|,? and run again/, "");
}

/** One request, and what the rules have drafted for it. */
export class Job {
  /** `idle` needs nothing or is not selected. */
  status: "active" | "held" | "idle" | "ignored";
  holds: Hold[] = [];
  edits: { rule: RuleName; edit: Edit }[] = [];
  notes: Note[] = [];
  effects: string[] = [];
  /** Settings as the edits leave them, by their path in the body; undefined for one that is removed. */
  settings = new Map<string, unknown>();
  /** The tool literals that become strict, each with the schema objects that are closed. */
  strictTools = new Map<ts.Node, ts.Node[]>();
  /** The reply can start with a thinking block where it could not before. */
  thinksNow = false;

  constructor(
    readonly request: Request,
    readonly intent: Intent | undefined,
    ignored: boolean,
  ) {
    this.status = ignored ? "ignored" : intent ? "active" : "idle";
  }

  /** The intent, as long as it is being carried out. */
  get aim(): Intent | undefined {
    return this.status === "active" ? this.intent : undefined;
  }

  /** The id after the run. */
  get finalId(): string | undefined {
    return this.aim?.newId ?? this.request.id;
  }

  clearDraft(): void {
    this.edits = [];
    this.notes = [];
    this.effects = [];
    this.settings.clear();
    this.strictTools.clear();
    this.thinksNow = false;
  }

  fix(rule: RuleName, at: ts.Node, message: string, edits: readonly Edit[]): void {
    this.edit(rule, edits);
    this.notes.push({ rule, status: "fixed", at, message });
  }

  edit(rule: RuleName, edits: readonly Edit[]): void {
    for (const edit of edits) this.edits.push({ rule, edit });
  }

  hint(rule: RuleName, at: ts.Node, message: string): void {
    this.notes.push({ rule, status: "hint", at, message });
  }

  review(rule: RuleName, at: ts.Node, message: string, marker?: string): void {
    this.notes.push({ rule, status: "review", at, message, marker });
  }

  hold(hold: Hold): void {
    this.holds.push(hold);
  }
}
