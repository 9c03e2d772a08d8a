/** What the ledger has decided so far: its edits, its findings and the ids that move. */
import type { Model } from "../../claude/models.js";
import type { Note } from "../../dialects/note.js";
import type { Edit } from "../../edits/edit.js";
import { lineAbove, lineAfter } from "../../files/mentions.js";
import { remember } from "../../model/remember.js";
import type { TextEdit } from "../../model/text-edit.js";
import { uniqueBy } from "../../model/unique.js";
import type { Survey } from "../../requests/survey.js";
import { spotOf, type Place } from "../../syntax/place.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { isRecordFile } from "./history.js";
import { MARKUP, type Mention } from "./mentions.js";

export const RULE = "leftover-reference";

const IGNORE_COMMENT = /(?:#|\/\/|--|\/\*)\s*tool-migrate-ignore\b/;

/** Edits that are made together or not at all. */
export interface Repair {
  edits?: readonly Edit[];
  textEdits?: readonly TextEdit[];
  figures?: Job["figures"];
  /** What it says of itself. */
  notes?: readonly Note[];
}

export interface Move {
  mention: Mention;
  to: string;
}

export class Book {
  readonly code: Edit[] = [];
  readonly text: TextEdit[] = [];
  readonly figures: Job["figures"] = [];
  /** By the requests' edits and by the ledger's own. */
  readonly moves = new Map<Mention, Move>();
  /** Old ids that code or configuration may still send. */
  readonly staying = new Set<Mention>();
  /** For each default that moved, the requests that may read it. */
  readonly readers = new Map<Mention, readonly Job[]>();
  /** The models that a request or a default is on after the run, or that a list offers. */
  readonly inUse = new Set<Model>();
  /** Comments that were updated, and so need no hint. */
  readonly retold: { path: string; start: number; end: number }[] = [];
  private readonly deferred: (() => void)[] = [];
  private readonly passedOn: Note[] = [];
  private readonly said = new Map<string, Note[]>();

  constructor(
    readonly board: Board,
    readonly survey: Survey,
  ) {}

  /** A file gets each review item and hint once, with a count. */
  get notes(): Note[] {
    const isRetold = ({ status, at }: Note): boolean => {
      const { path, offset } = spotOf(at);
      return status === "hint" && this.retold.some((it) => it.path === path && it.start <= offset && offset < it.end);
    };
    const own = [...this.said.values()].flatMap((all) => {
      const notes = uniqueBy(all, ({ at }) => String(spotOf(at).offset)).filter((note) => !isRetold(note));
      const [first] = notes;
      if (!first || notes.length === 1) return notes;
      return { ...first, message: `${first.message} (${notes.length} times in this file.)` };
    });
    return [...this.passedOn, ...own];
  }

  note(status: "review" | "hint", at: Place, message: string, marker?: string): void {
    if (this.isIgnored(at)) return;
    const key = [spotOf(at).path, status, message].join("\0");
    remember(this.said, key, () => []).push({ rule: RULE, status, at, message, marker });
  }

  /** For lists and types, which wait until it is known what values move. */
  defer(decide: () => void): void {
    this.deferred.push(decide);
  }

  close(): void {
    // What is deferred on the way comes last.
    for (const decide of this.deferred) decide();
  }

  /** Outside the given paths, only what belongs to a request is reported. */
  covers({ path }: Mention): boolean {
    return this.board.project.workspace.includes(path);
  }

  /** In code an ignore comment covers a whole statement; in other text, its own line and the next. */
  isIgnored(at: Place): boolean {
    const { path, offset } = spotOf(at);
    const { workspace } = this.board.project;
    if (!workspace.raw(path).includes("tool-migrate-ignore")) return false;
    if (workspace.isSource(path) && !MARKUP.test(path)) return this.board.isIgnored(at, RULE);
    const text = workspace.text(path) ?? "";
    const isBeside = IGNORE_COMMENT.test(`${lineAbove(text, offset)}\n${lineAfter(text, offset)}`);
    return isBeside || (workspace.isSource(path) && this.board.isIgnored(at, RULE));
  }

  allows({ edits = [], textEdits = [] }: Repair): boolean {
    const places = [...edits.map((edit) => edit.at), ...textEdits.map(({ path, start }) => ({ path, offset: start }))];
    const { workspace } = this.board.project;
    const isAllowed = (place: Place): boolean => workspace.isWritable(spotOf(place).path) && !this.isIgnored(place);
    return this.board.runs(RULE) && places.every(isAllowed);
  }

  /** Makes the repair, unless one of its edits is not allowed. */
  apply(repair: Repair): boolean {
    if (!this.allows(repair)) return false;
    const { edits = [], textEdits = [], figures = [], notes = [] } = repair;
    this.code.push(...edits);
    this.text.push(...textEdits);
    this.figures.push(...figures);
    this.passedOn.push(...notes);
    return true;
  }

  fix(at: Place, message: string, repair: Repair): boolean {
    return this.apply({ notes: [{ rule: RULE, status: "fixed", at, message }], ...repair });
  }

  /** Without a `repair`, only the id itself is replaced. */
  move(mention: Mention, to: string, message: string, repair?: Repair): boolean {
    const { path, offset: start, end } = mention;
    const isMade = this.fix(mention, message, repair ?? { textEdits: [{ path, start, end, text: to }] });
    if (isMade) this.moves.set(mention, { mention, to });
    return isMade;
  }

  /** For a comment or prose. */
  hintAtText(mention: Mention): void {
    const { workspace } = this.board.project;
    if (!mention.model || !this.covers(mention) || isRecordFile(workspace.relative(mention.path))) return;
    this.note("hint", mention, `This text names ${mention.id}. Update it if it describes what is used now.`);
  }

  /** Says why an old id is still there. */
  leave(mention: Mention, status: "review" | "hint", message: string): void {
    this.staying.add(mention);
    this.note(status, mention, message);
  }
}
