import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseTsconfig, type TsConfigJsonResolved } from "get-tsconfig";
import { ts } from "./compiler.js";
import { FRAMEWORK_PACKAGE } from "../claude/framework-packages.js";
import { dependencyOf, type Dependency } from "./dependencies.js";
import { lockfileFinder, type Lockfile } from "../files/lockfiles.js";
import { ancestors } from "../files/paths.js";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";

const FRAMEWORK_CORES = ["@ai-sdk/provider", "@langchain/core", "@inngest/agent-kit"];

export interface Manifest {
  path: string;
  name?: string;
  version?: string;
  main?: unknown;
  exports?: unknown;
  imports?: Record<string, unknown>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export interface CompilerConfig {
  path: string;
  config: TsConfigJsonResolved;
}

/** The `package.json` and `tsconfig.json` files that govern each source file. */
export class Packages {
  private readonly known: ReadonlySet<string>;
  private readonly manifests = new Map<string, Manifest | undefined>();
  private readonly configs = new Map<string, CompilerConfig[]>();
  private readonly versions = new Map<string, string | undefined>();
  private readonly dependencies = new Map<string, Dependency>();
  private readonly lockfilesOf: (directory: string) => Lockfile[];
  private readonly tsconfigCache = new Map<string, string>();
  private byName: Map<string | undefined, Manifest> | undefined;

  constructor(private readonly workspace: Workspace) {
    this.known = new Set(workspace.configs);
    this.lockfilesOf = lockfileFinder(workspace.root);
  }

  /** From the nearest outwards. */
  manifestsAbove(file: string): Manifest[] {
    return ancestors(path.dirname(file))
      .map((directory) => path.join(directory, "package.json"))
      .flatMap((candidate) => (this.known.has(candidate) ? (this.manifest(candidate) ?? []) : []));
  }

  /** The project's own package of that name. */
  named(name: string): Manifest | undefined {
    this.byName ??= new Map(
      this.workspace.configs
        .filter((file) => path.basename(file) === "package.json")
        .flatMap((file) => this.manifest(file) ?? [])
        .map((manifest) => [manifest.name, manifest]),
    );
    return this.byName.get(name);
  }

  /** Whether the name is of a framework's package, and this project is that framework's own repository. */
  isFramework(name: string): boolean {
    return FRAMEWORK_PACKAGE.test(name) && FRAMEWORK_CORES.some((core) => this.named(core));
  }

  isInFramework(file: string): boolean {
    return this.isFramework(this.manifestsAbove(file)[0]?.name ?? "");
  }

  /** The nearest directory's configs: a solution-style `tsconfig.json` keeps its options in the ones beside it. */
  compilerConfigs(file: string): CompilerConfig[] {
    const directory = path.dirname(file);
    return remember(this.configs, directory, () => {
      const own = ["tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.node.json", "tsconfig.base.json"]
        .map((name) => path.join(directory, name))
        .filter((candidate) => this.known.has(candidate))
        .flatMap((candidate) => this.compilerConfig(candidate) ?? []);
      const atTop = directory === this.workspace.root || directory === file;
      return own.length > 0 || atTop ? own : this.compilerConfigs(directory);
    });
  }

  /** The `package.json` of a dependency as `file` resolves it. */
  installed(dependency: string, file: string): string | undefined {
    return ancestors(path.dirname(file))
      .map((directory) => path.join(directory, "node_modules", dependency, "package.json"))
      .find((candidate) => existsSync(candidate));
  }

  /** What is known of a dependency as `file` gets it. */
  dependency(name: string, file: string): Dependency {
    const manifests = this.manifestsAbove(file);
    const installedAt = this.installed(name, file);
    return remember(this.dependencies, [name, manifests[0]?.path, installedAt].join("\0"), () => {
      const installed = installedAt && this.manifest(installedAt)?.version;
      return dependencyOf(this.workspace, name, { manifests, installed, lockfilesOf: this.lockfilesOf });
    });
  }

  /** `dependency().version`, without a pre-release tag. */
  versionOf(name: string, file: string): string | undefined {
    return remember(this.versions, `${name}\0${path.dirname(file)}`, () => {
      return this.dependency(name, file).version?.match(/\d+(\.\d+){0,2}/)?.[0];
    });
  }

  private manifest(file: string): Manifest | undefined {
    return remember(this.manifests, file, () => {
      try {
        return { ...(JSON.parse(new TextDecoder().decode(readFileSync(file))) as object), path: file };
      } catch {
        this.workspace.skip(file, "not valid JSON");
        return undefined;
      }
    });
  }

  private compilerConfig(file: string): CompilerConfig | undefined {
    try {
      return { path: file, config: parseTsconfig(file, this.tsconfigCache) };
    } catch {
      // What it extends is generated or not installed; its own aliases still count.
      const { compilerOptions } = ownOptions(file, this.workspace.text(file) ?? "");
      return { path: file, config: { compilerOptions } };
    }
  }
}

function ownOptions(file: string, text: string): TsConfigJsonResolved {
  return (ts.parseConfigFileTextToJson(file, text).config as TsConfigJsonResolved | undefined) ?? {};
}

export { rangeOf } from "./dependencies.js";
