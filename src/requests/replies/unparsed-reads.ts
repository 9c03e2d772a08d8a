/** Reads of a first block that are no code to the parser. */
import type { Place } from "../../syntax/place.js";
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
export function unparsedReads(project: Project, addition: Addition): { at: Place }[] {
  const { workspace } = project;
  const pattern = FIRST_BLOCK[addition];
  const paths = project.search.filesMatching(pattern).filter((path) => !project.isTest(path));
  return paths.flatMap((path) => {
    const source = project.source(path);
    const text = source?.text ?? workspace.raw(path);
    const match = [...text.matchAll(pattern)].find(
      (it) => !isBundled(text, it.index) && (!source || isHidden(source, it)),
    );
    if (!match) return [];
    const string = source && stringAt(source, match.index);
    return { at: string && !/\s/.test(string.text) ? string : { path, offset: match.index } };
  });
}

function isBundled(text: string, offset: number): boolean {
  const end = text.indexOf("\n", offset);
  return (end < 0 ? text.length : end) - text.lastIndexOf("\n", offset) > MAX_LINE;
}

function stringAt({ strings }: Source, offset: number): Source["strings"][number] | undefined {
  return strings.find(({ pos, end }) => pos <= offset && offset < end);
}

function isHidden(source: Source, { 0: read, index }: RegExpExecArray): boolean {
  const { file } = source;
  if (!file.text.startsWith(read, index)) return true;
  const string = stringAt(source, index);
  const isPath = string !== undefined && !/\s/.test(string.text);
  return (
    isPath ||
    (string !== undefined && file.text.lastIndexOf("<script", index) > file.text.lastIndexOf("/script>", index))
  );
}
