/** A client for many providers is ours only where a Claude id reaches it, so the search starts from the ids. */
import { findModel } from "../../claude/models.js";
import type { Workspace } from "../../files/workspace.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { follow, type Holder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import type { Project } from "../../syntax/project.js";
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
  const searched = new WeakSet<Source>();
  /** For each project, how many of the files that ids reach were searched. */
  const counts = new WeakMap<Project, number>();
  const findOnce = (source: Source): Sink[] => {
    if (searched.has(source)) return [];
    searched.add(source);
    return find(source);
  };
  const isInUse = (workspace: Workspace): boolean =>
    remember(usesClient, workspace, () => workspace.sources.some((path) => hasClient(workspace.raw(path))));
  return {
    mayHaveSink: (raw, isTest, workspace) => hasClient(raw) || (!isTest && CLAUDE_ID.test(raw) && isInUse(workspace)),
    find(source) {
      const reached = reachedFrom(source);
      const fresh = reached.slice(counts.get(source.project) ?? 0);
      counts.set(source.project, reached.length);
      return [source, ...fresh].flatMap(findOnce);
    },
  };
}

interface Reached {
  /** In the order in which they were reached, and with repeats. */
  sources: Source[];
  /** By the paths under which an id was there. The ids of one project mostly take the same ways. */
  passed: Map<ts.Node, Set<string>>;
}

const reachedByProject = new WeakMap<Project, Reached>();

/** The files that the ids of this file, or of one that was asked about earlier, reach. */
function reachedFrom({ strings, project }: Source): readonly Source[] {
  const { sources, passed } = remember(reachedByProject, project, (): Reached => ({
    sources: [],
    passed: new Map(),
  }));
  const anywhere = anywhereIn(project);
  const isKnown = ({ node, frame, path }: Holder): boolean => {
    if (frame !== anywhere) return false;
    const paths = remember(passed, node, () => new Set<string>());
    return paths.size === paths.add(path.join()).size;
  };
  const ids = strings.filter((it) => ts.isStringLiteralLike(it) && findModel(it.text));
  const { escapes } = follow(
    ids.map((node) => ({ node, frame: anywhere })),
    { hasty: true, stopsAt: isKnown },
  );
  for (const { node } of escapes) sources.push(sourceOf(node));
  return sources;
}
