/** Libraries that few runs need. The build makes each a file of its own, which is loaded by the first call. */
import { loadBundle } from "./bundles.js";

export function jsoncLibrary(): typeof import("jsonc-parser") {
  return loadBundle("#libraries/jsonc-parser");
}

export function tomlLibrary(): typeof import("toml-eslint-parser") {
  return loadBundle("#libraries/toml-eslint-parser");
}

export function yamlLibrary(): typeof import("yaml") {
  return loadBundle("#libraries/yaml");
}

export function htmlLibrary(): typeof import("htmlparser2") {
  return loadBundle("#libraries/htmlparser2");
}

/** Prettier's core, with its parser and printer for JavaScript and TypeScript. */
export interface Prettier {
  core: typeof import("prettier/standalone");
  plugins: import("prettier").Plugin[];
}

export function prettierLibrary(): Prettier {
  const plugins: Prettier["plugins"] = [
    loadBundle("#libraries/prettier/plugins/babel"),
    loadBundle("#libraries/prettier/plugins/estree"),
  ];
  return { core: loadBundle("#libraries/prettier/standalone"), plugins };
}

/** The last release that gives each member of a broken union its own line. */
export function olderPrettierLibrary(): Prettier {
  const plugins: Prettier["plugins"] = [
    loadBundle("#libraries/prettier-3.8/plugins/babel"),
    loadBundle("#libraries/prettier-3.8/plugins/estree"),
  ];
  return { core: loadBundle("#libraries/prettier-3.8/standalone"), plugins };
}
