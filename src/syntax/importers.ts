/** Which files import a file. It goes by their text, so it also knows the files that cannot be parsed. */
import path from "node:path";
import { decode } from "../files/read.js";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import type { Packages } from "./packages.js";
import type { Resolver } from "./resolver.js";

const SPECIFIER =
  /(?:from|import(?:\.meta\.glob)?\s*\(?|require\s*\()\s*(?:\/\*.*?\*\/\s*)?["'`]([^"'`\s][^"'`\n]*)["'`](\s*\+)?/g;
/** What is known only at run time, or stands for many files. */
const OPEN_PART = /\$\{[^}]*\}|\{[^}]*\}|\*+\/?/;
/** Most imports are of these kinds, and end in the name of their file, so they are resolved only when asked for. */
const BY_PATH = /^(?:\.|[@~]\/)/;

/** An import of one of these gives a text or a URL, and nothing that a module exports. */
const ASSET = /\.(?:html?|css|s[ac]ss|less|svg|png|jpe?g|gif|webp|ico|woff2?|txt)(?:\?\w+)?$/;

export interface Import {
  from: string;
  specifier: string;
  /** Of its keyword, in the file's bytes. */
  offset: number;
}

interface Index {
  byLastName: Map<string, Import[]>;
  byTarget: Map<string, Import[]>;
  /** Of bare names that are neither a file nor a dependency, as the aliases in a bundler's config are. */
  unknown: Import[];
  /** Such as `./providers/${name}.js`. */
  computed: Import[];
}

function lastName(specifier: string): string {
  const last = specifier.slice(Math.max(specifier.lastIndexOf("/"), specifier.lastIndexOf("\\")) + 1);
  return (last.split(".", 1)[0] ?? "").toLowerCase();
}

export class Importers {
  private readonly found = new Map<string, Import[]>();
  private built: Index | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly packages: Packages,
    private readonly resolver: Resolver,
  ) {}

  importsOf(file: string): Import[] {
    return remember(this.found, file, () => [
      ...this.namesakes(file).filter(({ specifier, from }) => this.resolver.resolve(specifier, from) === file),
      ...(this.index.byTarget.get(file) ?? []),
    ]);
  }

  filesImporting(file: string): string[] {
    return [...new Set(this.importsOf(file).map(({ from }) => from))];
  }

  /** The imports that lead nowhere, and may mean `file` for all that their specifiers say. */
  strayImports(file: string): (Import & { isNamesake: boolean })[] {
    const { resolver } = this;
    const names = this.lastNamesOf(file);
    const byPath = this.namesakes(file).filter(
      ({ specifier, from }) => !resolver.resolve(specifier, from) && !resolver.isForeign(specifier, from),
    );
    return [...byPath, ...this.index.unknown].map((it) => ({ ...it, isNamesake: names.has(lastName(it.specifier)) }));
  }

  get hasComputedImports(): boolean {
    return this.index.computed.length > 0;
  }

  /** The imports whose path is put together at run time, and can come out as `file`. */
  computedImports(file: string): Import[] {
    return this.index.computed.filter(({ from, specifier }) => {
      const parts = path.join(path.dirname(from), specifier).split(OPEN_PART);
      const stem = (name: string): string => name.replace(/\.\w*$/, "");
      // What loads a whole tree hands it to a framework, which calls it as it would from outside.
      return (
        !specifier.includes("**") &&
        from !== file &&
        file.startsWith(parts[0] ?? "") &&
        stem(file).endsWith(stem(parts.at(-1) ?? ""))
      );
    });
  }

  private namesakes(file: string): Import[] {
    return [...this.lastNamesOf(file)].flatMap((name) => this.index.byLastName.get(name) ?? []);
  }

  /** How a path to this file can end. */
  private lastNamesOf(file: string): Set<string> {
    const links = [...this.workspace.links].flatMap(([link, real]) => (real === file ? link : []));
    const [manifest] = this.packages.manifestsAbove(file);
    const isMain = typeof manifest?.main === "string" && lastName(manifest.main) === lastName(file);
    const directories = [
      ...(lastName(file) === "index" ? [path.dirname(file), ""] : []),
      ...(isMain ? [path.dirname(manifest.path), ""] : []),
    ];
    return new Set([file, ...links, ...directories].map(lastName));
  }

  private get index(): Index {
    if (this.built) return this.built;
    const index: Index = { byLastName: new Map(), byTarget: new Map(), unknown: [], computed: [] };
    for (const from of [...this.workspace.sources, ...this.workspace.templates]) {
      for (const { 0: whole, 1: bytes = "", 2: goesOn, index: offset } of this.workspace
        .raw(from)
        .matchAll(SPECIFIER)) {
        // A path after `from` cannot be computed, so this is text in a template.
        if (whole.startsWith("from") && OPEN_PART.test(bytes)) continue;
        this.add(index, { from, specifier: decode(bytes) + (goesOn ? "*" : ""), offset });
      }
    }
    return (this.built = index);
  }

  private add(index: Index, found: Import): void {
    const { from, specifier } = found;
    if (ASSET.test(specifier)) return;
    if (specifier.startsWith(".") && OPEN_PART.test(specifier)) {
      index.computed.push(found);
      return;
    }
    if (BY_PATH.test(specifier) && !this.isExactAlias(specifier, from)) {
      remember(index.byLastName, lastName(specifier), () => []).push(found);
      return;
    }
    const target = this.resolver.resolve(specifier, from);
    if (target) remember(index.byTarget, target, () => []).push(found);
    else if (!/\s/.test(specifier) && !this.resolver.isForeign(specifier, from)) index.unknown.push(found);
  }

  private isExactAlias(specifier: string, from: string): boolean {
    if (specifier.startsWith(".")) return false;
    return this.packages.compilerConfigs(from).some(({ config }) => config.compilerOptions?.paths?.[specifier]);
  }
}
