import type { Change, Literal } from "../dialects/change.js";
import type { Hold } from "../dialects/hold.js";
import type { Intent } from "../dialects/intent.js";
import type { Note } from "../dialects/note.js";
import type { Edit } from "../edits/edit.js";
import type { Figure, NextStep, RuleName } from "../model/result.js";
import type { TextEdit } from "../model/text-edit.js";
import type { Request } from "../requests/request.js";
import type { ts } from "../syntax/compiler.js";
import type { Place } from "../syntax/place.js";
import type { Translation } from "./forcing/translate.js";
import type { Work } from "./intent.js";
import type { Proven } from "./proof/prove.js";

/** One request, and what the rules have drafted for it. */
export class Job {
  /** `idle` needs nothing or is not selected. */
  status: "active" | "held" | "idle" | "ignored";
  holds: Hold[] = [];
  edits: { rule: RuleName; edit: Edit }[] = [];
  textEdits: { rule: RuleName; edit: TextEdit }[] = [];
  nextSteps: NextStep[] = [];
  /** Published figures that the edits write, each at the row that it stands beside. */
  figures: (Omit<Figure, "file" | "line" | "column"> & { at: Place })[] = [];
  notes: Note[] = [];
  effects: string[] = [];
  /** The sentence that was added to ask for the call, if it is the same on every run. */
  instruction: string | undefined;
  /** Settings as the edits leave them, by their path in the body; undefined for one that is removed. */
  settings = new Map<string, unknown>();
  /** The tool literals that become strict, each with the schema objects that are closed. */
  strictTools = new Map<ts.Node, ts.Node[]>();
  /** The reply can start with a thinking block where it could not before. */
  thinksNow = false;
  /** Set where the forced choice stays in the code and is sent as `auto`. */
  translation: Translation | undefined;
  /** Its tool became an output format. */
  hasFormat = false;
  /** The only source of edits that are written. A hold or a new draft takes it away. */
  proven: Proven | undefined;
  readonly intent: Intent | undefined;
  readonly changes: readonly Change[];

  constructor(
    readonly request: Request,
    readonly work: Work | undefined,
    ignored: boolean,
  ) {
    this.intent = work?.intent;
    this.changes = work?.changes ?? [];
    this.status = work ? "active" : "idle";
    if (ignored) this.status = "ignored";
  }

  /** The intent, as long as it is being carried out. */
  get aim(): Intent | undefined {
    return this.status === "active" ? this.intent : undefined;
  }

  /** The id after the run. */
  get finalId(): string | undefined {
    return this.aim?.newId ?? this.request.id;
  }

  /** The id that a test of the model compares with. For a picker's entry, it is that of the entry to be added. */
  get testedId(): string | undefined {
    return this.aim?.addedId ?? this.finalId;
  }

  clearDraft(): void {
    this.proven = undefined;
    this.edits = [];
    this.textEdits = [];
    this.nextSteps = [];
    this.figures = [];
    this.notes = [];
    this.effects = [];
    this.translation = undefined;
    this.instruction = undefined;
    this.settings.clear();
    this.strictTools.clear();
    this.thinksNow = false;
    this.hasFormat = false;
  }

  /** Runs `draft`. If that holds the request, it takes back all that was drafted, and returns the holds. */
  attempt(draft: () => void): Hold[] {
    const [edits, notes, holds] = [this.edits.length, this.notes.length, this.holds.length];
    draft();
    const added = this.holds.splice(holds);
    if (added.length > 0) [this.edits.length, this.notes.length] = [edits, notes];
    return added;
  }

  fix(rule: RuleName, at: Place, message: string, edits: readonly Edit[]): void {
    this.edit(rule, edits);
    this.notes.push({ rule, status: "fixed", at, message });
  }

  edit(rule: RuleName, edits: readonly Edit[]): void {
    for (const edit of edits) this.edits.push({ rule, edit });
  }

  /** Records a key of the body as the edits leave it. */
  noteSetting(path: readonly string[], value: Literal): void {
    const [key = "", ...inner] = path;
    const nested = value === undefined ? undefined : inner.reduceRight<Literal>((it, name) => ({ [name]: it }), value);
    this.settings.set(value === undefined ? path.join(".") : key, nested);
  }

  editText(rule: RuleName, edits: readonly TextEdit[]): void {
    for (const edit of edits) this.textEdits.push({ rule, edit });
  }

  hint(rule: RuleName, at: Place, message: string): void {
    this.notes.push({ rule, status: "hint", at, message });
  }

  review(rule: RuleName, at: Place, message: string, marker?: string): void {
    this.notes.push({ rule, status: "review", at, message, marker });
  }

  /** One place is one cause, however many fields it hides. */
  hold(hold: Hold): void {
    this.proven = undefined;
    if (!this.holds.some(({ at, firm }) => at === hold.at && (firm || !hold.firm))) this.holds.push(hold);
  }
}
