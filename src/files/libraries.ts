/** Libraries that few runs need. The build makes each a file of its own, which is loaded by the first call. */
import { createRequire } from "node:module";

const load = createRequire(import.meta.url);

export function jsoncLibrary(): typeof import("jsonc-parser") {
  return load("#libraries/jsonc-parser");
}

export function tomlLibrary(): typeof import("toml-eslint-parser") {
  return load("#libraries/toml-eslint-parser");
}

export function yamlLibrary(): typeof import("yaml") {
  return load("#libraries/yaml");
}

export function htmlLibrary(): typeof import("htmlparser2") {
  return load("#libraries/htmlparser2");
}

/** Prettier's core, with its parser and printer for JavaScript and TypeScript. */
export interface Prettier {
  core: typeof import("prettier/standalone");
  plugins: import("prettier").Plugin[];
}

export function prettierLibrary(): Prettier {
  const plugins = [load("#libraries/prettier/plugins/babel"), load("#libraries/prettier/plugins/estree")];
  return { core: load("#libraries/prettier/standalone"), plugins };
}

/** The last release that gives each member of a broken union its own line. */
export function olderPrettierLibrary(): Prettier {
  const plugins = [load("#libraries/prettier-3.8/plugins/babel"), load("#libraries/prettier-3.8/plugins/estree")];
  return { core: load("#libraries/prettier-3.8/standalone"), plugins };
}
