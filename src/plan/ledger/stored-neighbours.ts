/** What goes with a stored id outside the code that is analysed: programs in other languages, and layers of settings. */
import { basename, dirname } from "node:path";
import { configFiles, formatOf, isPrivate } from "../../files/config/files.js";
import { scalarsOf } from "../../files/config/scalars.js";
import { quoted } from "../../model/names.js";
import type { Board } from "../board.js";
import type { Book } from "./book.js";
import { reads, VARIABLE, type Stored } from "./defaults.js";
import { hidesSettings } from "./readers.js";

const OTHER_LANGUAGE = /\.(?:py|ipynb|go|rb|java|kt|scala|rs|php|cs|swift|exs?|dart)$/;
const SAMPLING_KEY = /^(?:temperature|top_[pk])$/;

/** Why the id stays, if a program that is not analysed may send it too. */
export function otherProgramReading(board: Board, { file, keys }: Stored, to: string): string | undefined {
  const { workspace } = board.project;
  const programs = board.once(board, "other programs", () => {
    const all = workspace.others.filter((path) => OTHER_LANGUAGE.test(path));
    return all.some((path) => /anthropic|claude/i.test(workspace.raw(path))) ? all : [];
  });
  const key = keys.at(-1) ?? "";
  const name = VARIABLE.test(key) ? key : basename(file.path);
  const names = (path: string): boolean =>
    [`"`, `'`, "/"].some((before) => workspace.raw(path).includes(before + name));
  const reader = programs.find(names);
  const step = `Make its requests suit ${to}, then change this id.`;
  return (
    reader &&
    `${workspace.relative(reader)} reads ${quoted(name)} too, and is in a language that is not migrated. ${step}`
  );
}

/** A request that spreads stored settings sends those of every layer, such as `production.json` over `default.json`. */
export function reportStoredSampling(book: Book, stored: Stored): void {
  const { project, jobs } = book.board;
  const { mention, file, keys, role } = stored;
  const { model } = mention;
  if (!model || model.sampling || role !== "value" || !file.format) return;
  if (!jobs.some((job) => hidesSettings(job, model) && reads(project, job.request, stored))) return;
  const { workspace } = project;
  const isLayer = (path: string): boolean =>
    dirname(path) === dirname(file.path) && formatOf(path) === file.format && !isPrivate(workspace, path);
  for (const path of configFiles(workspace).filter(isLayer)) {
    const text = workspace.text(path) ?? "";
    const scalars = (scalarsOf(file.format, text) ?? []).filter(({ isKey }) => !isKey);
    const beside = scalars.filter((it) => it.path.slice(0, -1).join() === keys.slice(0, -1).join());
    const hasOwnModel = path !== file.path && beside.some((it) => it.path.at(-1) === keys.at(-1));
    for (const { start, path: keysTo } of hasOwnModel ? [] : beside) {
      const key = String(keysTo.at(-1));
      const message = `${quoted(key)} is spread into a request to ${model.id}, which rejects it. Remove it.`;
      if (SAMPLING_KEY.test(key)) book.note("review", { path, offset: start }, message);
    }
  }
}
