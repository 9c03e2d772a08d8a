import { remember } from "../model/remember.js";
import { RULE_NAMES, type RuleName } from "../model/result.js";
import type { Spot } from "../model/spot.js";
import { ts } from "../syntax/compiler.js";
import type { Project } from "../syntax/project.js";
import { sourceOf, type Source } from "../syntax/source.js";

const DIRECTIVE = /^\/[/*]\s*tool-migrate-ignore\b[ [\]]*([\w-]+(?:[ ,]+[\w-]+)*)?/;
const hasDirectives = new WeakMap<Source, boolean>();

/** Whether an ignore comment stands above the node or anything around it. Without `rule`, only one for all rules counts. */
export function isIgnored(node: ts.Node, rule?: RuleName): boolean {
  const source = sourceOf(node);
  const { text } = source;
  if (!remember(hasDirectives, source, () => text.includes("tool-migrate-ignore"))) return false;
  const applies = ({ pos, end }: ts.CommentRange): boolean => {
    const match = DIRECTIVE.exec(text.slice(pos, end));
    const named = match?.[1]?.split(/[ ,]+/).filter((word) => (RULE_NAMES as readonly string[]).includes(word)) ?? [];
    return match !== null && (named.length === 0 || (rule !== undefined && named.includes(rule)));
  };
  const isMarked = (it: ts.Node): boolean =>
    !ts.isSourceFile(it) && (ts.getLeadingCommentRanges(text, it.pos)?.some(applies) ?? false);
  return ts.findAncestor(node, isMarked) !== undefined;
}

/** The engine cannot apply ignore comments to a spot. Only a file that has one is parsed. */
export function isIgnoredAt(project: Project, { path, offset }: Spot, rule: RuleName): boolean {
  const [source] = project.sourcesMatching([path], /tool-migrate-ignore/);
  const innermost = (node: ts.Node): ts.Node =>
    ts.forEachChild(node, (child) => (child.pos <= offset && offset < child.end ? innermost(child) : undefined)) ??
    node;
  return source !== undefined && isIgnored(innermost(source.file), rule);
}
