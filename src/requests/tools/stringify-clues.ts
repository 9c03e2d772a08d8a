/** A test on the text alone, which spares most projects the following of every tool input. */
import { lineBefore } from "../../files/mentions.js";

export const SEARCH_METHODS = "includes|indexOf|lastIndexOf|startsWith|endsWith|match|matchAll|search";

const STRINGIFY = /JSON\.stringify\(\s*([\w$.?!]+)[^()\n]{0,80}\)/g;
/** Method calls that end in a search. */
const SEARCH_CHAIN = String.raw`\s*\??\.(?:[^;]{0,200}?\.)?(?:${SEARCH_METHODS})\(`;
const SEARCHED_AT_ONCE = new RegExp(String.raw`^(?:\}[^;\n]{0,80}?\x60)?${SEARCH_CHAIN}`);
const PLAIN_CALL = String.raw`(?<![.\w])\w+\(`;
const HANDED_ON = new RegExp(String.raw`(?:\breturn|=>|${PLAIN_CALL})\s*$`);
/** How far on a variable's uses are looked for. */
const REACH = 4000;

/** The offsets of the `JSON.stringify` calls whose result may be searched, in this file or, if it `hasBlocks`, elsewhere. */
export function searchedStringifies(code: string, hasBlocks: boolean): number[] {
  return [...code.matchAll(STRINGIFY)].flatMap(({ 0: call, 1: argument = "", index }) => {
    const before = lineBefore(code, index);
    const after = code.slice(index + call.length, index + call.length + REACH);
    const variable = /(\w+)(?:: string)?\s*\+?=[^=>]*$/.exec(before)?.[1];
    const isSearched =
      (hasBlocks && /input$/i.test(argument) && HANDED_ON.test(before)) ||
      /\.(?:test|exec)\([^()]*$/.test(before) ||
      SEARCHED_AT_ONCE.test(after) ||
      (variable !== undefined && usesOf(variable).test(after));
    return isSearched ? index : [];
  });
}

function usesOf(variable: string): RegExp {
  return new RegExp(String.raw`\b${variable}${SEARCH_CHAIN}|(?:\.test\(|\.exec\(|${PLAIN_CALL})${variable}\b`);
}
