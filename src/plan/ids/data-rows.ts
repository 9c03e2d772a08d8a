/** Gives a table or a list in a YAML or TOML file an entry for the new model, made from the lines of the old one's. */
import { modelMeantBy, modelsNamedIn, retell } from "../../claude/retell.js";
import { applySplices } from "../../edits/splices.js";
import { formatOf, isPrivate } from "../../files/config/files.js";
import { scalarsOf, type KeyPath, type Scalar } from "../../files/config/scalars.js";
import { lineAfter, lineBefore } from "../../files/mentions.js";
import type { Splice } from "../../model/result.js";
import type { Spot } from "../../model/spot.js";
import type { TextEdit } from "../../model/text-edit.js";
import type { Move } from "../../requests/ids/move.js";
import type { Board } from "../board.js";
import { SETTING_FIELD } from "./add-row.js";
import { OUTDATED_LIST } from "./extend.js";
import { readFigures, type Amount, type NewFigure } from "./figures.js";
import { fixed, type Following } from "./following.js";

interface Entry {
  /** Its key or the item itself, and all below. */
  scalars: Scalar[];
  start: number;
  end: number;
  /** What parts it from a copy: its line break, or a comma where it shares a line with other items. */
  gap: string;
}

/** Undefined where the entry cannot be copied, or the copy may be wrong. `at` is within the old id. */
export function addDataRow(board: Board, at: Spot, move: Move): Following | undefined {
  const { workspace } = board.project;
  const { path } = at;
  const format = formatOf(path);
  if ((format !== "yaml" && format !== "toml") || !workspace.isWritable(path) || isPrivate(workspace, path))
    return undefined;
  const text = workspace.text(path) ?? "";
  const all = scalarsOf(format, text) ?? [];
  const entry = entryAt(text, all, at.offset);
  const copy = entry && copyOf(text, entry, move);
  if (!entry || !copy) return undefined;

  const start = aboveRemark(text, entry.start);
  const edit: TextEdit = { path, start, end: start, text: copy.text + entry.gap };
  const isIntact = scalarsOf(format, applySplices(text, [edit]))?.length === all.length + entry.scalars.length;
  const message = `Added an entry for ${move.to}; the one for ${move.from} stays.`;
  if (!isIntact) return undefined;
  // A table gains each new id once, whichever of several old ones asks first.
  const table = entry.scalars[0]?.path.slice(0, -1).join();
  return board.once(board, `entry ${path} ${table} ${move.to}`, () => ({
    ...fixed(at, message, [], { model: move.goal, figures: copy.figures }),
    textEdits: [edit],
  }));
}

/** A comment that names a model stays with its entry. */
function aboveRemark(text: string, start: number): number {
  if (text[start - 1] !== "\n") return start;
  const above = lineBefore(text, start - 1);
  return above.trimStart().startsWith("#") && modelsNamedIn(above).length > 0 ? start - 1 - above.length : start;
}

function isBelow(path: KeyPath, top: KeyPath): boolean {
  return top.every((key, index) => path[index] === key);
}

function entryAt(text: string, all: readonly Scalar[], offset: number): Entry | undefined {
  const own = all.find(({ start, end }) => start <= offset && offset < end);
  const isItem = typeof own?.path.at(-1) === "number";
  if (!own || !(own.isKey || isItem) || OUTDATED_LIST.test(own.path.join(" "))) return undefined;
  const scalars = all.filter(({ path }) => isBelow(path, own.path));
  const last = scalars.at(-1) as Scalar;
  const [start, end] = [own.start - lineBefore(text, own.start).length, last.end + lineAfter(text, last.end).length];
  const sharesLines = all.some((it) => it.start >= start && it.end <= end && !scalars.includes(it));
  if (sharesLines) return isItem ? { scalars, start: own.start, end: own.end, gap: ", " } : undefined;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const isTomlTable = own.isKey && lineBefore(text, own.start).trim() === "[";
  return { scalars, start, end, gap: isTomlTable ? eol + eol : eol };
}

function copyOf(text: string, entry: Entry, move: Move): { text: string; figures: NewFigure[] } | undefined {
  const { scalars, start, end } = entry;
  const depth = scalars[0]?.path.length ?? 0;
  const textOf = (scalar: Scalar): string => text.slice(scalar.start, scalar.end);
  const numbers = scalars.filter((it) => !it.isKey && /^["']?\d[\d_.e-]*["']?$/.test(textOf(it)));
  const amountOf = (scalar: Scalar): Amount => ({
    text: textOf(scalar).replace(/["']/g, ""),
    field: scalar.path.slice(depth).findLast((key) => typeof key === "string") ?? "",
    context: scalar.path.join(" "),
  });
  const { figures, unknown } = readFigures(numbers.map(amountOf), move.model, move.goal);
  const isDoubtful = (scalar: Scalar): boolean =>
    SETTING_FIELD.test(scalar.path.slice(depth).join()) ||
    textOf(scalar).includes("$") ||
    (modelMeantBy(textOf(scalar).replace(/["']/g, "")) ?? move.model) !== move.model;
  if (unknown || scalars.some(isDoubtful)) return undefined;

  const splices = scalars.flatMap((scalar, index): Splice[] => {
    const figure = figures[numbers.indexOf(scalar)];
    const old = textOf(scalar);
    const renewed = figure
      ? old.replace(amountOf(scalar).text, figure.text)
      : retell(old.replace(move.from, move.to), move.model, move.goal);
    const next = scalars[index + 1]?.start ?? end;
    // Comments speak of the old model, and a second anchor of one name would hide the first.
    const after = text.slice(scalar.end, next).replace(/\s+#.*| &\S+/g, "");
    return [{ start: scalar.start - start, end: next - start, text: renewed + after }];
  });
  return { text: applySplices(text.slice(start, end), splices), figures: figures.filter((it) => it !== undefined) };
}
