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

export function prettierLibrary(): typeof import("prettier/standalone") {
  return load("#libraries/prettier/standalone");
}

/** Prettier's parser and printer for JavaScript and TypeScript. */
export function prettierPlugins(): import("prettier").Plugin[] {
  return [load("#libraries/prettier/plugins/babel"), load("#libraries/prettier/plugins/estree")];
}
