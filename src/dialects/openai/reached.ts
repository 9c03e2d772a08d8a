/** A client for many providers is ours only where a Claude id reaches it, so the search starts from the ids. */
import { findModel } from "../../claude/models.js";
import type { Workspace } from "../../files/workspace.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { sourceOf, type Source } from "../../syntax/source.js";
import type { Sink } from "../sink.js";

const CLAUDE_ID = /claude-(?:\d|sonnet|opus|haiku|fable|mythos)/;

interface Search {
  mayHaveSink(raw: string, isTest: boolean, workspace: Workspace): boolean;
  find(source: Source): Sink[];
}

/** Runs `find` on the files that name Claude and pass `hasClient`, and on those that their ids reach. */
export function fromIds(hasClient: (raw: string) => boolean, find: (source: Source) => Sink[]): Search {
  const usesClient = new WeakMap<Workspace, boolean>();
  const sinksBySource = new WeakMap<Source, Sink[]>();
  const isInUse = (workspace: Workspace): boolean =>
    remember(usesClient, workspace, () => workspace.sources.some((path) => hasClient(workspace.raw(path))));
  return {
    mayHaveSink: (raw, isTest, workspace) => hasClient(raw) || (!isTest && CLAUDE_ID.test(raw) && isInUse(workspace)),
    find: (source) =>
      [...new Set([source, ...reachedFrom(source)])].flatMap((it) => remember(sinksBySource, it, () => find(it))),
  };
}

function reachedFrom({ strings, project }: Source): Source[] {
  const frame = anywhereIn(project);
  const ids = strings.filter((it) => ts.isStringLiteralLike(it) && findModel(it.text));
  return follow(ids.map((node) => ({ node, frame }))).escapes.map(({ node }) => sourceOf(node));
}
