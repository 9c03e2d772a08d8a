import path from "node:path";
import { createPathsMatcher } from "get-tsconfig";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import type { CompilerConfig, Manifest, Packages } from "./packages.js";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts"];
const SPECIFIER = /(?:from|import|require)[ (]\s*["']([^"'\n]+)["']/g;
/** Aliases that frameworks set up in generated or bundler config, and the directories they stand for. */
const CONVENTIONS: [alias: RegExp, directories: string[]][] = [
  [/^(?:@{1,2}|~{1,2})\//, ["src", ".", "app"]],
  [/^\$lib\/?/, ["src/lib"]],
  [/^#/, ["."]],
];

/** Which file an import names, and which files import a file. It reads text only, and parses no source. */
export class Resolver {
  private readonly files: ReadonlySet<string>;
  private readonly resolved = new Map<string, string | undefined>();
  private readonly matchers = new Map<CompilerConfig, ((specifier: string) => string[]) | null>();
  private readonly importers = new Map<string, string[]>();
  private importsByLastName: Map<string, [file: string, specifier: string][]> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly packages: Packages,
  ) {
    this.files = new Set(workspace.sources);
  }

  /** Undefined for a module from outside the project. */
  resolve(specifier: string, from: string): string | undefined {
    const directory = path.dirname(from);
    return remember(this.resolved, `${directory}\0${specifier}`, () => {
      const candidates = specifier.startsWith(".")
        ? [path.resolve(directory, specifier)]
        : this.aliased(specifier, from);
      return candidates.map((candidate) => this.fileAt(candidate)).find(Boolean);
    });
  }

  importersOf(file: string): string[] {
    return remember(this.importers, file, () => {
      const index = (this.importsByLastName ??= this.indexImports());
      const imports = [...this.lastNamesOf(file)].flatMap((name) => index.get(name) ?? []);
      return [...new Set(imports.flatMap(([from, specifier]) => (this.resolve(specifier, from) === file ? from : [])))];
    });
  }

  private indexImports(): Map<string, [string, string][]> {
    const index = new Map<string, [string, string][]>();
    for (const file of this.workspace.sources) {
      for (const [, bytes = ""] of this.workspace.raw(file).matchAll(SPECIFIER)) {
        const specifier = /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;
        remember(index, lastName(specifier), () => []).push([file, specifier]);
      }
    }
    return index;
  }

  /** How a specifier of this file can end; only such imports need resolving. */
  private lastNamesOf(file: string): Set<string> {
    const own = lastName(file);
    const manifests = this.packages.manifestsAbove(file);
    const aliases = [
      ...this.packages.compilerConfigs(file).flatMap(({ config }) => Object.keys(config.compilerOptions?.paths ?? {})),
      ...manifests.flatMap(({ name, exports, imports }) => [
        name ?? "",
        ...keysOf(exports).map((key) => name + key.slice(1)),
        ...keysOf(imports),
      ]),
    ];
    const directory = own === "index" ? [path.basename(path.dirname(file)), "", "$lib"] : [];
    const leadsHere = (alias: string): boolean => /\w$/.test(alias) && this.resolve(alias, file) === file;
    return new Set([own, ...[...directory, ...aliases.filter(leadsHere)].map(lastName)]);
  }

  private aliased(specifier: string, from: string): string[] {
    // In a framework's own repository too, what its users give it is the framework's business.
    if (this.packages.isFramework(specifier)) return [];
    const manifests = this.packages.manifestsAbove(from);
    const home = manifests[0] ? path.dirname(manifests[0].path) : this.workspace.root;
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const sibling = this.packages.named(name);
    return [
      ...this.packages.compilerConfigs(from).flatMap((config) => this.matcher(config)?.(specifier) ?? []),
      ...manifests.slice(0, 1).flatMap((manifest) => targetsIn(manifest, manifest.imports, specifier)),
      ...(sibling ? entriesOf(sibling, subpath) : []),
      ...CONVENTIONS.flatMap(([alias, directories]) =>
        alias.test(specifier) ? directories.map((base) => path.join(home, base, specifier.replace(alias, ""))) : [],
      ),
    ];
  }

  private matcher(config: CompilerConfig): ((specifier: string) => string[]) | null {
    return remember(this.matchers, config, () => {
      // The compiler resolves `paths` from the config's directory when there is no `baseUrl`.
      const { baseUrl, paths } = config.config.compilerOptions ?? {};
      const compilerOptions = { paths, baseUrl: baseUrl ?? (paths && ".") };
      return createPathsMatcher({ path: config.path, config: { compilerOptions } });
    });
  }

  private fileAt(target: string): string | undefined {
    if (this.files.has(target)) return target;
    const stem = path.normalize(target).replace(/\.[cm]?jsx?$/, "");
    return [stem, path.join(stem, "index")]
      .flatMap((base) => EXTENSIONS.map((extension) => base + extension))
      .find((candidate) => this.files.has(candidate));
  }
}

function lastName(specifier: string): string {
  const last = specifier.slice(Math.max(specifier.lastIndexOf("/"), specifier.lastIndexOf("\\")) + 1);
  return last.split(".", 1)[0] ?? "";
}

function keysOf(map: unknown): string[] {
  return typeof map === "object" && map ? Object.keys(map) : [];
}

function leavesOf(target: unknown): string[] {
  if (typeof target === "string") return [target];
  return typeof target === "object" && target ? Object.values(target).flatMap(leavesOf) : [];
}

/** What an `exports` or `imports` map gives for `key`, with the sources of built files first. */
function targetsIn(manifest: Manifest, map: unknown, key: string): string[] {
  return keysOf(map)
    .flatMap((pattern) => {
      const [head = "", tail] = pattern.split("*");
      const matches = tail === undefined ? key === head : key.startsWith(head) && key.endsWith(tail);
      const middle = key.slice(head.length, key.length - (tail?.length ?? 0));
      return matches ? leavesOf((map as Record<string, unknown>)[pattern]).map((to) => to.replace("*", middle)) : [];
    })
    .flatMap((target) => [target.replace(/^(\.\/)?(dist|build|lib|out)\//, "src/"), target])
    .map((target) => path.join(path.dirname(manifest.path), target));
}

function entriesOf(manifest: Manifest, subpath: string): string[] {
  const { exports, main } = manifest;
  const map = keysOf(exports)[0]?.startsWith(".") ? exports : { ".": exports ?? main };
  const directory = path.dirname(manifest.path);
  const guesses = [path.join(directory, "src", subpath), path.join(directory, subpath)];
  return [...targetsIn(manifest, map, `.${subpath}`), ...guesses];
}

/** The npm name in a specifier, also in Deno's `npm:` and URL forms, and the version that it pins. */
export function packageOf(specifier: string): { name: string; version: string | undefined } {
  const bare = specifier.replace(/^(?:npm:|jsr:|https?:\/\/[^/]+\/(?:npm\/|v\d+\/)?)/, "");
  const [, name = bare, version] = /^((?:@[^/]+\/)?[^/@?]+)(?:@[~^]?(\d[\d.]*))?/.exec(bare) ?? [];
  return { name, version };
}
