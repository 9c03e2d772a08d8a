/** What the markup of a component or page does with the names that its scripts declare. It is searched, not parsed. */
import { remember } from "../model/remember.js";
import type { Gap } from "./answer.js";
import { blank, type Markup, type Range } from "./scripts.js";
import type { Source } from "./source.js";

interface Searchable {
  /** The file with its scripts blanked. */
  text: string;
  code: Range[];
}

/** What stands before a name that is neither a member nor the end of a longer one. */
const WORD_START = /(?:^|[^\w$.]|\.\.\.)\$?$/;
const BINDING = /(?:\bbind:(?:\w+=["']?\{\s*)?|\bv-model(?:\.\w+)*=["'])\$?$/;

const searchables = new WeakMap<Source, Searchable>();

/** The outermost pairs of braces. One that never closes runs to the end. */
function bracesIn(text: string): Range[] {
  const ranges: Range[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (brace === "{" && depth++ === 0) start = index;
    if (brace === "}" && depth > 0 && --depth === 0) ranges.push({ start, end: index + 1 });
  }
  return depth > 0 ? [...ranges, { start, end: text.length }] : ranges;
}

function rangesOf(text: string, pattern: RegExp): Range[] {
  return [...text.matchAll(pattern)].map(({ 0: match, index }) => ({ start: index, end: index + match.length }));
}

function searchableOf(source: Source, { scripts, attributes }: Markup): Searchable {
  return remember(searchables, source, () => {
    let text = source.text;
    for (const { start, end } of scripts) text = text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end);
    const code = /\.(?:svelte|astro)$/.test(source.path)
      ? [...bracesIn(text.replace(/<style\b[^]*?<\/style/g, blank)), ...rangesOf(text, /\b(?:bind|use):[\w$]+(?!=)/g)]
      : [...attributes, ...rangesOf(text, /\{\{[^]*?\}\}/g)];
    return { text, code };
  });
}

/** Each place where `name` stands as a word of its own, or as Svelte's `$name`. */
export function wordsIn(text: string, name: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + 1)) {
    const isWhole = WORD_START.test(text.slice(Math.max(0, at - 4), at)) && !/[\w$]/.test(text[at + name.length] ?? "");
    if (isWhole) offsets.push(at);
  }
  return offsets;
}

/** Whether the markup may need the name in any way, so that its declaration has to stay. */
export function isInMarkup(source: Source, name: string): boolean {
  if (!source.markup) return false;
  const { text } = searchableOf(source, source.markup);
  const kebab = name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
  return wordsIn(text, name).length > 0 || text.includes(`<${kebab}`);
}

/** Whether a form control, or a parent component, can give the variable a value. */
export function isSetByMarkup(source: Source, name: string): boolean {
  if (!source.markup) return false;
  const { text } = searchableOf(source, source.markup);
  const isProp =
    source.path.endsWith(".svelte") && wordsIn(source.text, name).some((at) => source.text.endsWith("export let ", at));
  return isProp || wordsIn(text, name).some((offset) => isBindingAt(text, offset));
}

/** Whether the name at the offset is tied to a form control. */
export function isBindingAt(text: string, offset: number): boolean {
  return BINDING.test(text.slice(Math.max(0, offset - 40), offset));
}

/** Whether the use at `offset` can do more than show the value that lies `path` keys inside the name. */
function reaches(text: string, offset: number, name: string, path: readonly string[]): boolean {
  const rest = text.slice(offset + name.length, offset + name.length + 200);
  const members = /^(?:\??\.[\w$]+)*/.exec(rest)?.[0] ?? "";
  const keys = members.split(/\??\./).slice(1);
  const [first] = path;
  const isOtherMember = first !== undefined && /^\D/.test(first) && first !== "*" && keys[0] && keys[0] !== first;
  const before = text.slice(Math.max(0, offset - 40), offset);
  const isInText = /(?:^|[^={\s])\s*\{\{?\s*$/.test(before) && !/<[^<>]*$/.test(before.replace(/<\/?\w+>/g, ""));
  const isShown = isInText && /^\s*\}/.test(rest.slice(members.length)) && keys.join() === path.join();
  return !isOtherMember && !isShown && !/\bv-$/.test(before);
}

/** Where code in the markup gets at the value that lies `path` keys inside a name. */
export function usesInMarkup(source: Source, name: string, path: readonly string[]): Gap[] {
  if (!source.markup) return [];
  const { text, code } = searchableOf(source, source.markup);
  return wordsIn(text, name)
    .filter((offset) => code.some(({ start, end }) => start <= offset && offset < end))
    .filter((offset) => reaches(text, offset, name, path))
    .map((offset) => ({ kind: "markup", at: { path: source.path, offset }, detail: name }));
}
