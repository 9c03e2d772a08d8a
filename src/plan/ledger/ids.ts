import { basename } from "node:path";
import { sourceOf } from "../../syntax/source.js";
import { stringIn } from "../../flow/values.js";
import { defaultTarget, findModel, type Model } from "../../claude/models.js";
import { isGenerated } from "../../files/classify.js";
import { SOURCE_FILE } from "../../files/list.js";
import type { Note } from "../../dialects/note.js";
import { remember } from "../../model/remember.js";
import { filesOf } from "../../requests/program.js";
import { isIgnoredAt } from "../../requests/ignore.js";
import { assertedChoices, testsOf, timesOf } from "./tests.js";
import { lineBefore, roleAt, type Role } from "../../files/mentions.js";
import { DISPLAY_NAME, MODEL_ID, modelIn } from "../../claude/model-names.js";
import type { Outcome, Survey } from "../../requests/survey.js";
import { listOf } from "../../model/names.js";

/** A file that names this many models is a price table or a picker, and rightly keeps old ones. */
const CATALOG_SIZE = 4;
/** For each model and status. The last one counts the files that are left out. */
const MAX_FILES = 20;
/** Records of the past and samples, which configure nothing. */
const RECORD = /(?:^|\/)(?:docs?|archived?|logs?|results?|reports?|baselines?|snapshots?|data)\//i;

interface Mention {
  offset: number;
  name: string;
  model: Model | undefined;
  role: Role;
  isLabel: boolean;
  /** It is spelled for a platform or a gateway, which sets its own dates and names. */
  isHosted: boolean;
}

interface Move {
  to: Model;
  outcomes: Outcome[];
  /** No request is left on the old model, and none had it as one choice of several. */
  isComplete: boolean;
  files: Set<string>;
  tests?: Set<string>;
}

interface File {
  path: string;
  text: string;
  kind: "test" | "env" | "config" | "source";
  isRecord: boolean;
  isCatalog: boolean;
}

type Verdict = Pick<Note, "status" | "message">;

export function leftoverReference(survey: Survey): Note[] {
  const { workspace } = survey.project;
  const moves = movesOf(survey);
  const own = ownIds(survey);
  // A label need not say "Claude", so it can stand in a file that is no candidate.
  const clue = moves.size > 0 ? /claude-|(?:Sonnet|Opus|Haiku|Claude) \d/ : /claude-/;
  const paths = [...(moves.size > 0 ? workspace.sources : survey.candidates), ...workspace.configs];
  const byModel = new Map<string, Note[]>();
  for (const path of paths.filter((it) => clue.test(workspace.raw(it)))) {
    for (const [key, note] of notesIn(survey, path, moves, own.get(path) ?? [])) {
      remember(byModel, `${note.status} ${key}`, () => []).push(note);
    }
  }
  return [...[...byModel.values()].flatMap(capped), ...assertedChoices(survey)];
}

function capped(notes: Note[]): Note[] {
  const last = notes[MAX_FILES - 1];
  if (!last || notes.length === MAX_FILES) return notes;
  const message = `${last.message} The same goes for ${notes.length - MAX_FILES} more files, which are not listed.`;
  return [...notes.slice(0, MAX_FILES - 1), { ...last, message }];
}

function movesOf({ outcomes }: Survey): Map<Model, Move> {
  const moves = new Map<Model, Move>();
  const inUse = new Set(outcomes.map(({ id }) => findModel(id ?? "")));
  for (const outcome of outcomes) {
    const { model } = outcome.request;
    const to = findModel(outcome.id ?? "");
    if (!model || !to || to === model) continue;
    const move = remember(moves, model, (): Move => ({
      to,
      outcomes: [],
      isComplete: !inUse.has(model),
      files: new Set(),
    }));
    move.outcomes.push(outcome);
    if (new Set(outcome.request.field("model").map((id) => stringIn([id]))).size > 2) move.isComplete = false;
    for (const file of filesOf(outcome.request)) move.files.add(file);
  }
  return moves;
}

/** The ranges, by file, at which requests have their ids. The `model` rule speaks of those. */
function ownIds({ outcomes }: Survey): Map<string, { pos: number; end: number }[]> {
  const ranges = new Map<string, { pos: number; end: number }[]>();
  for (const node of new Set(outcomes.flatMap(({ request }) => request.idValue?.node ?? []))) {
    remember(ranges, sourceOf(node).path, () => []).push({ pos: node.getStart(), end: node.end });
  }
  return ranges;
}

function mentionsIn(text: string, withLabels: boolean): Mention[] {
  const matches = [...text.matchAll(MODEL_ID), ...(withLabels ? text.matchAll(DISPLAY_NAME) : [])];
  return matches.map(({ 0: name, index: offset }) => ({
    offset,
    name,
    model: modelIn(name),
    role: roleAt(text, offset),
    isLabel: name.includes(" "),
    isHosted: /[.@]|-v\d/.test(name) || /[./-]/.test(text[offset - 1] ?? ""),
  }));
}

function kindOf(survey: Survey, path: string): File["kind"] {
  if (basename(path).startsWith(".env")) return "env";
  if (survey.project.isTest(path)) return "test";
  return SOURCE_FILE.test(path) ? "source" : "config";
}

/** One note for each model that the file names and should not, or one for the whole of a catalog. */
function notesIn(
  survey: Survey,
  path: string,
  moves: ReadonlyMap<Model, Move>,
  own: readonly { pos: number; end: number }[],
): [key: string, note: Note][] {
  const { workspace } = survey.project;
  const kind = kindOf(survey, path);
  const text = kind === "test" && moves.size === 0 ? undefined : workspace.text(path);
  if (text === undefined || isGenerated(workspace.relative(path), text)) return [];
  const all = mentionsIn(text, moves.size > 0);
  const named = new Set(all.flatMap(({ model, role }) => (role === "comment" ? [] : (model ?? []))));
  const isCatalog = kind !== "env" && named.size >= CATALOG_SIZE;
  const file: File = { path, text, kind, isCatalog, isRecord: RECORD.test(workspace.relative(path)) };

  const groups = new Map<Model | string, Mention[]>();
  for (const mention of all) {
    const { model, offset, role, isLabel, name } = mention;
    const isStale = kind !== "test" && role !== "comment" && !isLabel && (model?.retired ?? true);
    if (!isStale && !(model && moves.has(model))) continue;
    // A type gains the new id right behind the old one.
    const isWidened = survey.isEdited(path, offset + name.length + 1) && !isLabel;
    if (survey.isEdited(path, offset) || isWidened || own.some(({ pos, end }) => pos <= offset && offset < end))
      continue;
    if (!isSilenced(survey, file, offset)) remember(groups, model ?? name, () => []).push(mention);
  }
  const verdicts = [...groups].map(([key, mentions]) => {
    const move = typeof key === "string" ? undefined : moves.get(key);
    const [mention, verdict] = judge(survey, file, mentions, move);
    const note: Note = { rule: "leftover-reference", at: { path, offset: mention.offset }, ...verdict };
    return { key: typeof key === "string" ? key : key.id, note };
  });
  const listed = verdicts.filter(({ note }) => isCatalog && note.status === "hint");
  const rest = verdicts.filter((it) => !listed.includes(it)).map(({ key, note }): [string, Note] => [key, note]);
  if (!listed[0]) return rest;
  const message = `This file lists ${listOf(listed.map(({ key }) => key))}: retired, unknown or just moved away from. Keep what records the past, stop offering the rest, and check that the new ids are listed.`;
  return [...rest, ["catalog", { ...listed[0].note, message }]];
}

/** A line that names several models compares them, and stays true. */
function isComparison({ text }: File, { offset }: Mention): boolean {
  const line = lineBefore(text, offset) + text.slice(offset, offset + 200).split("\n")[0];
  return new Set(line.match(DISPLAY_NAME)).size > 1;
}

/** In source an ignore comment covers a whole statement. YAML, TOML and env files have `#` and lines. */
function isSilenced({ project }: Survey, { path, text }: File, offset: number): boolean {
  if (lineBefore(text, offset).includes("TODO(tool-migrate)")) return true;
  if (!project.workspace.raw(path).includes("tool-migrate-ignore")) return false;
  const previous = lineBefore(text, Math.max(0, offset - lineBefore(text, offset).length - 1));
  return SOURCE_FILE.test(path)
    ? isIgnoredAt(project, { path, offset }, "leftover-reference")
    : /^\s*#\s*tool-migrate-ignore\b/.test(previous);
}

/** Whether the mention decides which model is called. In a catalog, only a default does. */
function configures({ text, kind, isCatalog, isRecord }: File, { role, offset, isLabel }: Mention): boolean {
  if (isLabel || role === "comment") return false;
  if (kind === "env") return true;
  return role === "setting" && !isRecord && (!isCatalog || /default/i.test(lineBefore(text, offset)));
}

/** The mention that matters most, and what to say about it. */
function judge(survey: Survey, file: File, mentions: Mention[], move: Move | undefined): [Mention, Verdict] {
  const first = mentions[0] as Mention;
  const times = timesOf(mentions.length);
  const review = (at: Mention, message: string): [Mention, Verdict] => [at, { status: "review", message }];
  const hint = (message: string): [Mention, Verdict] => [first, { status: "hint", message }];
  const setting = file.kind === "test" ? undefined : mentions.find((mention) => configures(file, mention));
  const { model, name } = first;

  if (!model) {
    const message = `${name}${times} matches no Claude model that this tool knows, so a request for it may fail with HTTP 404. Check the spelling.`;
    return setting && !setting.isHosted ? review(setting, message) : hint(message);
  }
  if (!move) {
    const successor = defaultTarget(model, true).id;
    if (setting && !setting.isHosted) {
      return review(
        setting,
        `${setting.name}${times} is retired, so a request for it fails. Move it to ${successor}, with the settings that it is sent with.`,
      );
    }
    return hint(
      `${name}${times} is retired on the Claude API; other platforms set their own dates. If it is still sent, move it to ${successor}.`,
    );
  }

  const moved = `requests on it moved to ${move.to.id}`;
  if (file.kind === "test") {
    // A test that also supplies the id may only be expecting it back.
    const expected = mentions.filter(({ role }) => role !== "comment");
    const [assertion] = expected.every(({ role }) => role === "assertion") ? expected : [];
    if (assertion && (move.tests ??= testsOf(survey, move.outcomes)).has(file.path)) {
      return review(
        assertion,
        `This test expects ${assertion.name}${times}, but ${moved}, so it will fail. Expect the new id.`,
      );
    }
  } else if (setting && file.kind !== "source") {
    return review(
      setting,
      `This sets ${setting.name}${times}, but ${moved}, and their new settings may not suit the old model. Change it here and wherever it is deployed.`,
    );
  } else if (move.isComplete && !file.isCatalog && !file.isRecord && file.kind === "source") {
    // A label beside the old id still describes that id.
    const label =
      mentions.every((it) => it.isLabel && !isComparison(file, it)) && mentions.find(({ role }) => role !== "comment");
    const misleading = label || (move.files.has(file.path) && !setting?.isHosted ? setting : undefined);
    if (misleading) {
      return review(
        misleading,
        `This still says ${misleading.name}${times}, but all ${moved}, so it now misleads. Update it.`,
      );
    }
  }
  return hint(`This still names ${name}${times}, and ${moved}. Update it if it describes them.`);
}
