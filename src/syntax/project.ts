import type { Workspace } from "../files/workspace.js";

import { remember } from "../model/remember.js";
import { Packages } from "./packages.js";
import { Resolver } from "./resolver.js";
import { parseSource, type Source } from "./source.js";

const TEST_FILE = /(?:^|\/)(?:__\w+__|tests?|e2e|fixtures?|mocks?)\/|\.(?:test|spec|e2e|test-d|stories)\.\w+$/;

/** Parses files on demand. With `overlay`, it sees those texts in place of the ones on disk. */
export class Project {
  readonly packages: Packages;
  readonly resolver: Resolver;
  /** Why each unusable file is unusable. */
  readonly failures = new Map<string, string>();
  private readonly tests = new Map<string, boolean>();
  private readonly sources = new Map<string, Source | undefined>();

  constructor(
    readonly workspace: Workspace,
    private readonly overlay?: { texts: ReadonlyMap<string, string>; of: Project },
  ) {
    this.packages = overlay?.of.packages ?? new Packages(workspace);
    this.resolver = overlay?.of.resolver ?? new Resolver(workspace, this.packages);
  }

  source(path: string): Source | undefined {
    return remember(this.sources, path, () => {
      const text = this.overlay?.texts.get(path) ?? this.workspace.text(path);
      const parsed = text === undefined ? undefined : parseSource(this, path, text);
      if (typeof parsed !== "string") return parsed;
      this.failures.set(path, parsed);
      return undefined;
    });
  }

  isTest(path: string): boolean {
    return remember(this.tests, path, () => TEST_FILE.test(this.workspace.relative(path)));
  }

  /** Parses those of `paths` whose text matches. */
  sourcesMatching(paths: readonly string[], pattern: RegExp): Source[] {
    return paths.filter((path) => pattern.test(this.workspace.raw(path))).flatMap((path) => this.source(path) ?? []);
  }
}
