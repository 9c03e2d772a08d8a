import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseTsconfig, type TsConfigJsonResolved } from "get-tsconfig";
import { FRAMEWORK_PACKAGE } from "../claude/framework-packages.js";
import { lockfileFinder, type Lockfile } from "../files/lockfiles.js";
import { ancestors } from "../files/paths.js";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import { ts } from "./compiler.js";
import { dependencyOf, rangeOf, type Dependency } from "./dependencies.js";

/** With none of these beside it, a package called `ai` is the project's own. */
const FRAMEWORK_CORES = ["@ai-sdk/provider", "@langchain/core"];
const COMPILER_CONFIG = /[\\/][jt]sconfig(?:\.[\w.-]+)?\.json$/;
const IMPORT_MAPS = ["deno.json", "deno.jsonc", "import_map.json"];

export interface Manifest {
  path: string;
  name?: string;
  version?: string;
  main?: unknown;
  module?: unknown;
  prettier?: unknown;
  exports?: unknown;
  imports?: Record<string, unknown>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

interface ImportMap {
  path: string;
  imports: Record<string, string>;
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
  private readonly configFiles = new Map<string, string[]>();
  private readonly versions = new Map<string, string | undefined>();
  private readonly installs = new Map<string, string | undefined>();
  private readonly dependencies = new Map<string, Dependency>();
  private readonly lockfilesOf: (directory: string) => Lockfile[];
  private readonly tsconfigCache = new Map<string, string>();
  private readonly above = new Map<string, Manifest[]>();
  private readonly declared = new Map<string, boolean>();
  private readonly importMaps = new Map<string, ImportMap | undefined>();
  private all: Manifest[] | undefined;
  private byName: Map<string | undefined, Manifest> | undefined;

  constructor(private readonly workspace: Workspace) {
    this.known = new Set(workspace.configs);
    const configs = workspace.configs.filter((file) => COMPILER_CONFIG.test(file));
    // `tsconfig.json` comes before `tsconfig.app.json`.
    for (const file of configs.sort((a, b) => a.length - b.length))
      remember(this.configFiles, path.dirname(file), () => []).push(file);
    this.lockfilesOf = lockfileFinder(workspace.root);
  }

  /** From the nearest outwards. */
  manifestsAbove(file: string): Manifest[] {
    const directory = path.dirname(file);
    return remember(this.above, directory, () => ancestors(directory).flatMap((it) => this.manifestIn(it) ?? []));
  }

  manifestIn(directory: string): Manifest | undefined {
    const file = path.join(directory, "package.json");
    return this.known.has(file) ? this.manifest(file) : undefined;
  }

  /** The project's own package of that name. */
  named(name: string): Manifest | undefined {
    this.byName ??= new Map(this.allManifests().map((manifest) => [manifest.name, manifest]));
    return this.byName.get(name);
  }

  /** Whether it is a framework's package whose source lies in the workspace. It stays a library all the same. */
  isFrameworkSource(name: string): boolean {
    return FRAMEWORK_PACKAGE.test(name) && FRAMEWORK_CORES.some((core) => this.named(core));
  }

  isInFrameworkSource(file: string): boolean {
    return this.isFrameworkSource(this.manifestsAbove(file)[0]?.name ?? "");
  }

  /** Whether any package of the project declares it. */
  isDependency(name: string): boolean {
    return remember(this.declared, name, () => this.allManifests().some((it) => rangeOf(it, name) !== undefined));
  }

  /** The nearest of Deno's import maps. */
  importMap(file: string): ImportMap | undefined {
    const directory = path.dirname(file);
    return remember(this.importMaps, directory, () => {
      const own = IMPORT_MAPS.map((name) => path.join(directory, name))
        .filter((candidate) => this.known.has(candidate))
        .map((candidate) => ({ ...this.lenientJson<Partial<ImportMap>>(candidate), path: candidate }))
        .find((map): map is ImportMap => typeof map.imports === "object" && map.imports !== null);
      return own ?? (directory === this.workspace.root || directory === file ? undefined : this.importMap(directory));
    });
  }

  /** What an import map makes of a specifier: an absolute path, or another specifier. */
  mappedImport(specifier: string, from: string): string | undefined {
    const map = this.importMap(from);
    if (!map) return undefined;
    const keys = Object.keys(map.imports).filter((key) => `${specifier}/`.startsWith(key.replace(/\/?$/, "/")));
    const [key] = keys.sort((a, b) => b.length - a.length);
    if (key === undefined) return undefined;
    const mapped = map.imports[key] + specifier.slice(key.length);
    return mapped.startsWith(".") ? path.join(path.dirname(map.path), mapped) : mapped;
  }

  /** The nearest directory's configs: a solution-style `tsconfig.json` keeps its options in the ones beside it. */
  compilerConfigs(file: string): CompilerConfig[] {
    const directory = path.dirname(file);
    return remember(this.configs, directory, () => {
      const own = (this.configFiles.get(directory) ?? []).flatMap((it) => this.compilerConfig(it) ?? []);
      const atTop = directory === this.workspace.root || directory === file;
      return own.length > 0 || atTop ? own : this.compilerConfigs(directory);
    });
  }

  /** The `package.json` of a dependency as `file` resolves it. */
  installed(dependency: string, file: string): string | undefined {
    const directory = path.dirname(file);
    return remember(this.installs, `${dependency}\0${directory}`, () => {
      const candidate = path.join(directory, "node_modules", dependency, "package.json");
      if (existsSync(candidate)) return candidate;
      return path.dirname(directory) === directory ? undefined : this.installed(dependency, directory);
    });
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

  private allManifests(): Manifest[] {
    return (this.all ??= this.workspace.configs
      .filter((file) => path.basename(file) === "package.json")
      .flatMap((file) => this.manifest(file) ?? []));
  }

  private lenientJson<T>(file: string): T | undefined {
    return ts.parseConfigFileTextToJson(file, this.workspace.text(file) ?? "").config as T | undefined;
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
      const { compilerOptions } = this.lenientJson<TsConfigJsonResolved>(file) ?? {};
      return { path: file, config: { compilerOptions } };
    }
  }
}
