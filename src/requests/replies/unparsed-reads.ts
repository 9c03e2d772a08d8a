/** Reads of a first block that are no code to the parser. */
import type { Spot } from "../../model/spot.js";
import type { Project } from "../../syntax/project.js";
import type { Source } from "../../syntax/source.js";
import type { Addition } from "./specimens.js";

const FIRST_BLOCK: Record<Addition, RegExp> = {
  thinking: /\bcontent[?!]?\.?\[0\][?!]?\.(text|input|type|toolUse)\b|["'`]content\.0\b/g,
  prose: /\bcontent[?!]?\.?\[0\][?!]?\.(input|toolUse)\b|["'`]content\.0\b/g,
};
/** A longer line was written by a bundler, from sources that are read in their own right. */
const MAX_LINE = 1000;

/** The first in each file: in markup, in a page or a path that is written as a string, or in a file that does not parse. */
export function unparsedReads(project: Project, addition: Addition): { at: Spot }[] {
  const { workspace } = project;
  const pattern = FIRST_BLOCK[addition];
  const paths = project.search.filesMatching(pattern).filter((path) => !project.isTest(path));
  return paths.flatMap((path) => {
    const source = project.source(path);
    const text = source?.text ?? workspace.raw(path);
    const match = [...text.matchAll(pattern)].find(
      (it) => !isBundled(text, it.index) && (!source || isHidden(source, it)),
    );
    return match ? { at: { path, offset: match.index } } : [];
  });
}

function isBundled(text: string, offset: number): boolean {
  const end = text.indexOf("\n", offset);
  return (end < 0 ? text.length : end) - text.lastIndexOf("\n", offset) > MAX_LINE;
}

function isHidden({ file, strings }: Source, { 0: read, index }: RegExpExecArray): boolean {
  if (!file.text.startsWith(read, index)) return true;
  const string = strings.find(({ pos, end }) => pos <= index && index < end);
  const isPath = string !== undefined && !/\s/.test(string.text);
  return (
    isPath ||
    (string !== undefined && file.text.lastIndexOf("<script", index) > file.text.lastIndexOf("/script>", index))
  );
}
