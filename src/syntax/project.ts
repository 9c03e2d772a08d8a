import { relativePath } from "../files/paths.js";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import type { Gap } from "./answer.js";
import { Importers } from "./importers.js";
import { Packages } from "./packages.js";
import { Resolver } from "./resolver.js";
import { Search } from "./search.js";
import { parseSource, type Source } from "./source.js";
import { isNamedLikeTest, isTestFile } from "./tests.js";

/** Parses files on demand. */
export class Project {
  readonly packages: Packages;
  readonly resolver: Resolver;
  readonly importers: Importers;
  readonly search: Search;
  /** The sources that may import anything, for all that is known of them. */
  readonly unsearchable: readonly string[];
  /** Why each file that has a text was not parsed. */
  readonly failures = new Map<string, string>();
  private readonly tests = new Map<string, boolean>();
  private readonly sources = new Map<string, Source | undefined>();

  constructor(readonly workspace: Workspace) {
    this.packages = new Packages(workspace);
    this.resolver = new Resolver(workspace, this.packages);
    this.importers = new Importers(workspace, this.packages, this.resolver);
    this.search = new Search(workspace);
    this.unsearchable = workspace.sources.filter((path) => !workspace.isSearchable(path));
  }

  source(path: string): Source | undefined {
    return remember(this.sources, path, () => {
      if (!this.workspace.isSource(path) && !path.endsWith(".json")) return undefined;
      const text = this.workspace.text(path);
      const parsed = text === undefined ? undefined : parseSource(this, path, text);
      if (typeof parsed !== "string") return parsed;
      this.failures.set(path, parsed);
      return undefined;
    });
  }

  /** Why a file of code cannot be used. */
  whyUnread(path: string): string | undefined {
    if (!this.workspace.isSource(path)) return "a template";
    return this.source(path) ? undefined : (this.failures.get(path) ?? this.workspace.whyUnread(path));
  }

  /** The gap that a file leaves if it cannot be used. */
  gapIn(path: string): Gap | undefined {
    const detail = this.whyUnread(path);
    return detail === undefined ? undefined : { kind: "unread-file", at: { path, offset: 0 }, detail };
  }

  /** Whether the file shows itself to be a test, by using a test framework. */
  isTest(path: string): boolean {
    return remember(this.tests, path, () => isTestFile(this.fromRoot(path), this.workspace.raw(path)));
  }

  /** Also takes in what is only named like a test or a test's helper, so it must release nothing. */
  looksLikeTest(path: string): boolean {
    return isNamedLikeTest(this.fromRoot(path)) || this.isTest(path);
  }

  private fromRoot(path: string): string {
    return relativePath(this.workspace.root, path);
  }

  /** Parses those of `paths` whose text matches. */
  sourcesMatching(paths: readonly string[], pattern: RegExp): Source[] {
    return this.sourcesAt(paths.filter((path) => pattern.test(this.workspace.raw(path))));
  }

  /** Those of `paths` that can be parsed. */
  sourcesAt(paths: readonly string[]): Source[] {
    return paths.flatMap((path) => this.source(path) ?? []);
  }

  /** Those of `paths` that can be parsed and are no tests. */
  programAt(paths: readonly string[]): Source[] {
    return this.sourcesAt(paths.filter((path) => !this.isTest(path)));
  }
}
