/** The keys and plain values of a JSON, YAML or TOML file, each with its place in the text. */
import type { AST } from "toml-eslint-parser";
import { jsoncLibrary, tomlLibrary, yamlLibrary } from "../libraries.js";
import type { Format } from "./files.js";

export type KeyPath = readonly (string | number)[];

export interface Scalar {
  start: number;
  end: number;
  /** For a key, this ends with the key itself. */
  path: KeyPath;
  isKey: boolean;
  /** The places where YAML repeats it by its anchor. */
  aliases?: KeyPath[];
}

function jsonScalars(text: string): Scalar[] | undefined {
  const scalars: Scalar[] = [];
  let isValid = true;
  jsoncLibrary().visit(
    text,
    {
      onObjectProperty(key, start, length, _line, _column, pathOf) {
        scalars.push({ start, end: start + length, path: [...pathOf(), key], isKey: true });
      },
      onLiteralValue(_value, start, length, _line, _column, pathOf) {
        scalars.push({ start, end: start + length, path: pathOf(), isKey: false });
      },
      onError() {
        isValid = false;
      },
    },
    { allowTrailingComma: true },
  );
  return isValid ? scalars : undefined;
}

function yamlScalars(text: string): Scalar[] | undefined {
  const yaml = yamlLibrary();
  const scalars: Scalar[] = [];
  const aliasesByAnchor = new Map<string, KeyPath[]>();
  const visit = (node: unknown, path: KeyPath, isKey = false): void => {
    if (yaml.isAlias(node)) aliasesByAnchor.get(node.source)?.push(path);
    if (yaml.isScalar(node) && node.range) {
      const aliases: KeyPath[] = [];
      if (node.anchor) aliasesByAnchor.set(node.anchor, aliases);
      scalars.push({ start: node.range[0], end: node.range[1], path, isKey, aliases });
    }
    if (yaml.isSeq(node)) node.items.forEach((item, index) => visit(item, [...path, index]));
    for (const { key, value } of yaml.isMap(node) ? node.items : []) {
      const below = [...path, yaml.isScalar(key) ? String(key.value) : ""];
      visit(key, below, true);
      visit(value, below);
    }
  };
  const documents = yaml.parseAllDocuments(text, { logLevel: "silent", uniqueKeys: false });
  for (const { contents } of documents) visit(contents, []);
  return documents.every(({ errors }) => errors.length === 0) ? scalars : undefined;
}

function tomlScalars(text: string): Scalar[] {
  const scalars: Scalar[] = [];
  const add = ({ range: [start, end] }: AST.TOMLNode, path: KeyPath, isKey: boolean): void => {
    scalars.push({ start, end, path, isKey });
  };
  const visit = (node: AST.TOMLNode, path: KeyPath): void => {
    if (node.type === "TOMLValue") return add(node, path, false);
    if (node.type === "TOMLArray") return node.elements.forEach((item, index) => visit(item, [...path, index]));
    if (node.type === "TOMLKeyValue") {
      const below = [...path, ...node.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value))];
      add(node.key, below, true);
      return visit(node.value, below);
    }
    if (node.type === "TOMLTable") add(node.key, node.resolvedKey, true);
    const inner = node.type === "TOMLTable" ? node.resolvedKey : path;
    for (const child of "body" in node ? node.body : []) visit(child, inner);
  };
  visit(tomlLibrary().parseTOML(text), []);
  return scalars;
}

const PARSERS: Partial<Record<Format, (text: string) => Scalar[] | undefined>> = {
  json: jsonScalars,
  yaml: yamlScalars,
  toml: tomlScalars,
};

/** In the order of the text. Undefined for other formats, and for a file that does not parse, such as a template. */
export function scalarsOf(format: Format, text: string): Scalar[] | undefined {
  // Not every parser takes a byte order mark.
  const shift = text.startsWith("\uFEFF") ? 1 : 0;
  try {
    const scalars = PARSERS[format]?.(text.slice(shift));
    return scalars?.map((it) => ({ ...it, start: it.start + shift, end: it.end + shift }));
  } catch {
    return undefined;
  }
}
