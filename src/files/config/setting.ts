/** What a word in a configuration file or a script is the value of. */
import { countBefore } from "../../model/search.js";
import { isCommentedOut, lineBefore } from "../mentions.js";
import type { Format } from "./files.js";
import { scalarsOf, type KeyPath, type Scalar } from "./scalars.js";

export interface Setting {
  /** `entry`: the key of a table's row, or an item of a list. */
  role: "value" | "entry" | "comment" | "prose";
  /** The keys that lead to it, outermost first. The last one is its name. */
  keys: string[];
  /** The other keys of the object that it is in. */
  siblings: string[];
  /** The names of the keys that repeat it by a YAML anchor. */
  aliases?: string[];
}

export interface StoredNumber {
  /** Those that lead to it from the object that was asked for. */
  keys: string[];
  text: string;
  start: number;
}

/** `KEY=`, `"key": "`, `${KEY:-`, `ENV KEY ` or `--key `, up to the value. */
const ASSIGNMENTS = [
  /([A-Za-z_][\w.-]*)\\?["']?\s*(?::-|[:?]?=|:)\s*\\?["']?$/,
  /^\s*(?:ENV|ARG)\s+(\w+)\s+["']?$/,
  /--([\w-]+)\s+["']?$/,
];
const ASSIGNED_NUMBER = /\b(\w+)["']?[ \t]*[:=][ \t]*["']?(\d+)/g;
const NUMBER_LINE = /^[ \t]*(?:export +)?(\w+)[ \t]*=[ \t]*["']?(\d[\d.]*(?:e-?\d+)?)(?![\w.])/gm;
/** The start of a Terraform or Bicep input. */
const INPUT = /^\s*(?:variable\s+"|param\s+)([\w-]+)/gm;
/** Keys that say nothing, so that the name is the one above or beside them. */
const NAMELESS = /^(?:default|value)$/i;

export class ConfigFile {
  private readonly scalars: Scalar[] | undefined;
  private readonly valuesByParent = new Map<string, Scalar[]>();

  constructor(
    private readonly format: Format,
    private readonly text: string,
  ) {
    this.scalars = scalarsOf(format, text);
    for (const scalar of this.scalars ?? []) {
      if (scalar.isKey) continue;
      const values = this.valuesBeside(scalar.path);
      values.push(scalar);
      this.valuesByParent.set(parentOf(scalar.path), values);
    }
  }

  settingAt(start: number, end: number): Setting {
    const scalar = this.scalarAt(start);
    if (scalar) return this.inScalar(scalar, start, end);
    const keys = this.assignedKeys(start);
    const isComment = this.scalars !== undefined || isCommentedOut(this.text, start);
    return { role: isComment ? "comment" : "value", keys, siblings: [] };
  }

  /** The numbers that may be read with a value: all but those in another object with a value of the same name. */
  numbersGoingWith(offset: number): [key: string, value: number][] {
    const { text, scalars } = this;
    const own = this.scalarAt(offset);
    if (!own || !scalars) return [...text.matchAll(ASSIGNED_NUMBER)].map(([, key = "", value]) => [key, Number(value)]);
    const name = own.path.at(-1);
    const owners = new Set(scalars.filter(({ path }) => path.at(-1) === name).map(({ path }) => parentOf(path)));
    const ownerOf = (path: KeyPath): string | undefined => parentsOf(path).findLast((it) => owners.has(it));
    const above = new Set([undefined, ...parentsOf(own.path)]);
    return scalars.flatMap(({ start, end, path, isKey }) => {
      const digits = isKey ? undefined : /^["']?(\d+)["']?$/.exec(text.slice(start, end))?.[1];
      return digits && above.has(ownerOf(path)) ? [[String(path.at(-1)), Number(digits)]] : [];
    });
  }

  /** The object that holds a value, or the whole of a file that has none, with its numbers at any depth. */
  objectAround(offset: number): { start: number; end: number; numbers: StoredNumber[] } {
    const { text, scalars } = this;
    const own = this.scalarAt(offset);
    if (!own || !scalars) {
      const numbers = [...text.matchAll(NUMBER_LINE)].map(({ 0: line, 1: key = "", 2: digits = "", index }) => ({
        keys: [key],
        text: digits,
        start: index + line.length - digits.length,
      }));
      return { start: 0, end: text.length, numbers };
    }
    const top = own.path.slice(0, -1);
    const inner = scalars.filter(({ path, isKey }) => !isKey && top.every((key, index) => path[index] === key));
    const numbers = inner.flatMap(({ start, end, path }) => {
      const [, quote = "", digits] = /^(["']?)(\d[\d_.]*(?:e-?\d+)?)\1$/.exec(text.slice(start, end)) ?? [];
      return digits ? { keys: path.slice(top.length).map(String), text: digits, start: start + quote.length } : [];
    });
    return { start: (inner[0] ?? own).start, end: (inner.at(-1) ?? own).end, numbers };
  }

  private scalarAt(offset: number): Scalar | undefined {
    const scalar = this.scalars?.[countBefore(this.scalars, (it) => it.end <= offset)];
    return scalar && scalar.start <= offset ? scalar : undefined;
  }

  private inScalar(scalar: Scalar, start: number, end: number): Setting {
    const keys = scalar.path.filter((key) => typeof key === "string");
    if (scalar.isKey) return { role: "entry", keys: keys.slice(0, -1), siblings: [] };
    const around = this.text.slice(scalar.start, start) + this.text.slice(end, scalar.end);
    if (/^["']*$/.test(around)) {
      const isItem = typeof scalar.path.at(-1) === "number";
      const siblings = isItem ? [] : this.valuesBeside(scalar.path).map(({ path }) => String(path.at(-1)));
      const aliases = scalar.aliases?.map((path) => String(path.at(-1)));
      return { role: isItem ? "entry" : "value", keys: this.named(keys, scalar.path), siblings, aliases };
    }
    // A script, a command line or `KEY=value` inside a string.
    if (isCommentedOut(this.text, start)) return { role: "comment", keys, siblings: [] };
    const inner = this.assignedKeys(start, scalar.start);
    const isSentence = /^["']?[A-Z][a-z]+(?: [a-z]+){2}/.test(around);
    // Lines that are escaped into one string are a document or a sample of code.
    const isDocument = this.format === "json" && around.includes("\\n");
    const isProse = isDocument || isSentence || (/\s/.test(around) && !/model/i.test(inner.at(-1) ?? ""));
    return { role: isProse ? "prose" : "value", keys: [...keys, ...inner], siblings: [] };
  }

  private valuesBeside(path: KeyPath): Scalar[] {
    return this.valuesByParent.get(parentOf(path)) ?? [];
  }

  /** `MODEL: { default: … }` and `{ name: MODEL, value: … }` both set `MODEL`. */
  private named(keys: string[], path: KeyPath): string[] {
    if (!NAMELESS.test(keys.at(-1) ?? "")) return keys;
    const name = this.valuesBeside(path).find((it) => /^(?:name|key)$/i.test(String(it.path.at(-1))));
    const label = name ? [this.text.slice(name.start, name.end).replace(/["']/g, "")] : [];
    return [...keys.slice(0, -1), ...label];
  }

  private assignedKeys(offset: number, from = 0): string[] {
    const line = lineBefore(this.text, offset).slice(Math.min(0, from - offset));
    const key = ASSIGNMENTS.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
    if (key === undefined) return [];
    const isInput = NAMELESS.test(key) || line.startsWith("param ");
    const input = isInput ? [...this.text.slice(0, offset).matchAll(INPUT)].at(-1)?.[1] : undefined;
    return [input ?? key];
  }
}

function parentOf(path: KeyPath): string {
  return JSON.stringify(path.slice(0, -1));
}

function parentsOf(path: KeyPath): string[] {
  return path.map((_, index) => parentOf(path.slice(0, index + 1)));
}
