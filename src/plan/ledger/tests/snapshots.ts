/** Snapshots of a request's body, as Jest and Vitest print them: one key to a line, sorted, two spaces to a level. */
import type { Splice } from "../../../model/result.js";
import type { Job } from "../../job.js";
import type { Book } from "../book.js";
import { ADDED_KEYS, hadLimit } from "./repairers.js";
import { agreed, type TestFile } from "./subjects.js";

/** A key with all the lines of its value. */
interface Member {
  key: string;
  start: number;
  end: number;
}

const LIMIT = /^( +)"max_tokens": (\d+),\r?$/gm;

/** `text` is that of a snapshot file, or of a test file with inline snapshots. */
export function repairSnapshots(book: Book, file: TestFile, path: string, text: string): void {
  for (const { 1: indent = "", 2: tokens, index } of text.matchAll(LIMIT)) {
    const members = membersAround(text, index, indent);
    const body = text.slice(members[0]?.start, members.at(-1)?.end);
    const isSame = (job: Job): boolean =>
      hadLimit(job, Number(tokens)) &&
      (job.request.id === undefined || !body.includes('"model"') || body.includes(job.request.id));
    const jobs = file.jobs.filter(isSame);
    const editsOf = (job: Job): Splice[] => (job.aim ? bodyEdits(job, text, members, indent) : []);
    if (jobs.every((job) => editsOf(job).length === 0)) continue;
    const at = { path, offset: index + indent.length };
    const textEdits = agreed(jobs, editsOf)?.map((edit) => ({ ...edit, path }));
    const isFixed = textEdits && book.fix(at, "This snapshot now has the request's new settings.", { textEdits });
    const hasStrictTools = body.includes('"input_schema"') && jobs.some(({ strictTools }) => strictTools.size > 0);
    if (isFixed && !hasStrictTools) continue;
    book.note(
      "review",
      at,
      "This snapshot is of a request that has changed. Run the tests with -u, and read the diff.",
    );
  }
}

function membersAround(text: string, offset: number, indent: string): Member[] {
  const outer = indent.slice(2);
  const opening = [...text.slice(0, offset).matchAll(new RegExp(String.raw`^${outer}\S.*\{\r?\n`, "gm"))].at(-1);
  const start = opening ? opening.index + opening[0].length : offset;
  const end = offset + text.slice(offset).search(new RegExp(String.raw`^${outer}\}`, "m"));
  if (end < offset) return [];
  const keys = [...text.slice(start, end).matchAll(new RegExp(String.raw`^${indent}"(\w+)": `, "gm"))];
  return keys.map(({ 1: key = "", index }, position) => {
    const next = keys[position + 1];
    return { key, start: start + index, end: next ? start + next.index : end };
  });
}

function bodyEdits(job: Job, text: string, members: readonly Member[], indent: string): Splice[] {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const values = new Map([...job.settings].filter(([key]) => key !== "model" && !key.includes(".")));
  const system = members.find(({ key }) => key === "system");
  if (job.instruction !== undefined && !system) values.set("system", job.instruction.trim());

  const edits = [...values]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([key, value]): Splice[] => {
      const member = members.find((it) => it.key === key);
      const lines = value === undefined ? "" : printed(key, value, indent).join(eol) + eol;
      if (member) return [{ start: member.start, end: member.end, text: lines }];
      const start = members.find((it) => it.key > key)?.start ?? members.at(-1)?.end;
      return start !== undefined && lines && [...ADDED_KEYS, "system"].includes(key)
        ? [{ start, end: start, text: lines }]
        : [];
    });
  if (job.instruction === undefined || !system) return edits;
  const own = text.slice(system.start, system.end).trimEnd();
  const close = system.start + own.length - '",'.length;
  // An inline snapshot indents every line, those within a string too.
  const margin =
    /^( *)\S.*\r?\n(?= *\S)/.exec(text.slice(text.lastIndexOf("`", system.start) + 1).replace(/^\r?\n/, ""))?.[1] ?? "";
  const sentence = job.instruction
    .replaceAll("`", "\\`")
    .replace(/\n(?!\n)/g, `\n${margin}`)
    .replaceAll("\n", eol);
  return own.endsWith('",') ? [...edits, { start: close, end: close, text: sentence }] : edits;
}

function printed(key: string, value: unknown, indent: string): string[] {
  if (typeof value === "string") return [`${indent}"${key}": "${value.replaceAll("`", "\\`")}",`];
  if (typeof value !== "object" || value === null) return [`${indent}"${key}": ${String(value)},`];
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    `${indent}"${key}": {`,
    ...entries.flatMap(([name, inner]) => printed(name, inner, `${indent}  `)),
    `${indent}},`,
  ];
}
