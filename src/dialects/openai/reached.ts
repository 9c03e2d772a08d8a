/** A client for many providers is ours only where a Claude id reaches it, so the search starts from the ids. */
import { findModel } from "../../claude/models.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { follow, type Holder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import type { Project } from "../../syntax/project.js";
import type { Search } from "../../syntax/search.js";
import { sourceOf, type Source } from "../../syntax/source.js";
import type { Finder, Sink } from "../sink.js";

const CLAUDE_ID = /claude-(?:\d|sonnet|opus|haiku|fable|mythos)/;

/** Runs `find` on the files that name Claude and have the client, and on those that their ids reach. */
export function fromIds(filesWithClient: (search: Search) => readonly string[], find: Finder["find"]): Finder {
  const searched = new WeakSet<Source>();
  /** For each project, how many of the files that ids reach were searched. */
  const counts = new WeakMap<Project, number>();
  const findOnce = (source: Source): Sink[] => {
    if (searched.has(source)) return [];
    searched.add(source);
    return find(source);
  };
  return {
    among(candidates, project) {
      const clients = new Set(filesWithClient(project.search));
      const hasIds = (path: string): boolean => CLAUDE_ID.test(project.workspace.raw(path)) && !project.isTest(path);
      return clients.size > 0 ? candidates.filter((path) => clients.has(path) || hasIds(path)) : [];
    },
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
