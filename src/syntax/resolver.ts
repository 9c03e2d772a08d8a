import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { createPathsMatcher } from "get-tsconfig";
import { isWithin, relativePath } from "../files/paths.js";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import { entriesOf, targetsIn, withSources } from "./entry-points.js";
import type { CompilerConfig, Packages } from "./packages.js";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue"];
/** TypeScript's sources are imported under the names that they are compiled to. */
const COMPILED_FROM: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".jsx", ".d.ts"],
  ".jsx": [".tsx"],
  ".mjs": [".mts", ".ts"],
  ".cjs": [".cts", ".ts"],
};
/** Aliases that frameworks set up in generated or bundler config, and the directories they stand for. */
const CONVENTIONS: [alias: RegExp, directories: string[]][] = [
  [/^(?:@{1,2}|~{1,2})\//, ["src", ".", "app"]],
  [/^\$lib(?:\/|$)/, ["src/lib"]],
  [/^#/, ["."]],
  [/^\//, [".", "public"]],
];
/** Modules that a runtime, a bundler or a framework provides. */
const PROVIDED = /^(?:[a-z]+:|\$(?:app|env|service-worker)\b|#(?:app|imports|components|build)\b|~icons\/)/;
const ASSET =
  /\.(?:json[c5]?|ya?ml|toml|txt|mdx?|html|[sp]?css|less|svg|png|jpe?g|gif|webp|wasm|node|sql|csv|g(?:raph)?ql)$|\?/;
/** A page's `?v=2` names the same module, and a bundler's `?raw` does not. */
const CACHE_BUSTER = /\?\w+=.*/;

/** Which file an import names. It parses no source. */
export class Resolver {
  private readonly resolved = new Map<string, string | undefined>();
  private readonly scopes = new Map<string, string>();
  private readonly matchers = new Map<CompilerConfig, ((specifier: string) => string[]) | null>();
  private byLowerCase: Map<string, string> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly packages: Packages,
  ) {}

  /** Undefined for a module from outside the project, and for one that is not found. */
  resolve(specifier: string, from: string): string | undefined {
    const isRelative = specifier.startsWith(".");
    const directory = path.dirname(from);
    return remember(this.resolved, `${isRelative ? directory : this.scopeOf(from)}\0${specifier}`, () => {
      const targets = isRelative ? [path.join(directory, specifier)] : this.aliased(specifier, from);
      const exact = targets.map((it) => (isRelative ? this.moduleOrSourceAt(it) : this.moduleAt(it))).find(Boolean);
      return exact ?? targets.map((it) => this.inOtherCase(it)).find(Boolean);
    });
  }

  /** macOS and Windows find a file whatever the case of its name, so code that was written there may rely on that. */
  private inOtherCase(target: string): string | undefined {
    const byLowerCase = (this.byLowerCase ??= new Map(this.workspace.sources.map((it) => [it.toLowerCase(), it])));
    const names = [...namesFor(target), ...namesFor(path.join(target, "index"))];
    return names.map((name) => byLowerCase.get(name.toLowerCase())).find(Boolean);
  }

  /** For an import that does not resolve: whether it is known to be no code of the project's. */
  isForeign(specifier: string, from: string): boolean {
    const mapped = this.packages.mappedImport(specifier, from) ?? specifier;
    if (PROVIDED.test(mapped) || isBuiltin(mapped)) return true;
    if (specifier.startsWith(".")) {
      const target = path.join(path.dirname(from), specifier.replace(/\?.*/, ""));
      return ASSET.test(specifier) ? existsSync(target) : existsSync(`${target}.json`);
    }
    const { name } = packageOf(specifier);
    if (this.packages.isFrameworkSource(name)) return true;
    return ASSET.test(specifier) || (!this.packages.named(name) && this.packages.isDependency(name));
  }

  /** For an import that is not foreign: whether it is written like an alias, and not like a package left undeclared. */
  mayBeOwn(specifier: string, from: string): boolean {
    const { name } = packageOf(specifier);
    if (specifier.startsWith(".") || CONVENTIONS.some(([alias]) => alias.test(specifier))) return true;
    if (this.packages.named(name)) return true;
    if (this.packages.installed(name, from) || !specifier.includes("/")) return false;
    const tail = path.sep + path.normalize(specifier.replace(/^\W/, "").replace(/\.\w+$/, ""));
    return this.workspace.sources.some(
      (file) => file.includes(`${tail}.`) || file.includes(`${tail + path.sep}index.`),
    );
  }

  /** The same for all files whose aliases are the same. */
  private scopeOf(file: string): string {
    return remember(this.scopes, path.dirname(file), () => {
      const { packages } = this;
      const deciding = [packages.manifestsAbove(file)[0], packages.compilerConfigs(file)[0], packages.importMap(file)];
      return deciding.map((config) => config?.path).join("\0");
    });
  }

  private aliased(specifier: string, from: string): string[] {
    if (this.packages.isFrameworkSource(packageOf(specifier).name)) return [];
    const mapped = this.packages.mappedImport(specifier, from);
    if (mapped !== undefined) return [mapped];
    const [manifest] = this.packages.manifestsAbove(from);
    const home = manifest ? path.dirname(manifest.path) : this.workspace.root;
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const sibling = this.packages.named(name);
    return [
      ...this.packages.compilerConfigs(from).flatMap((config) => this.matcher(config)?.(specifier) ?? []),
      ...(manifest ? targetsIn(manifest, manifest.imports, specifier) : []),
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

  /** A script may import what the build makes of a source, which git ignores. */
  private moduleOrSourceAt(target: string): string | undefined {
    const own = this.moduleAt(target);
    const manifest = own ? undefined : this.packages.manifestsAbove(target)[0];
    if (!manifest) return own;
    const home = path.dirname(manifest.path);
    const [source = ""] = withSources(relativePath(home, target));
    return this.moduleAt(path.join(home, source));
  }

  /** A path that ends in a slash names a directory only. */
  private moduleAt(written: string): string | undefined {
    const target = this.throughLinks(path.normalize(written.replace(CACHE_BUSTER, "")));
    const file = target.endsWith(path.sep) ? undefined : this.fileAt(target);
    if (file) return file;
    const manifest = this.packages.manifestIn(target);
    const main = typeof manifest?.main === "string" ? [path.join(target, manifest.main)] : [];
    return [...main, path.join(target, "index")].map((entry) => this.fileAt(entry)).find(Boolean);
  }

  private fileAt(target: string): string | undefined {
    const { workspace } = this;
    for (const name of namesFor(target)) {
      const file = workspace.links.get(name) ?? name;
      if (workspace.isSource(file)) return file;
    }
    return undefined;
  }

  private throughLinks(target: string): string {
    for (const [link, real] of this.workspace.links)
      if (isWithin(link, target)) return real + target.slice(link.length);
    return target;
  }
}

/** The files that a path can stand for, the likeliest first. */
function namesFor(target: string): string[] {
  const extension = path.extname(target);
  const stem = target.slice(0, target.length - extension.length);
  const names = COMPILED_FROM[extension]?.map((it) => stem + it) ?? EXTENSIONS.map((it) => target + it);
  return extension ? [target, ...names] : [...names, target];
}

/** The npm name in a specifier, also in Deno's `npm:` and URL forms, and the version that it pins. */
export function packageOf(specifier: string): { name: string; version: string | undefined } {
  const bare = specifier.replace(/^(?:npm:|jsr:|https?:\/\/[^/]+\/(?:npm\/|v\d+\/)?)/, "");
  const [, name = bare, version] = /^((?:@[^/]+\/)?[^/@?]+)(?:@[~^]?(\d[\d.]*))?/.exec(bare) ?? [];
  return { name, version };
}
