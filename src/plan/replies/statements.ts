/** Statements laid out as a formatter would, `depth` levels in from `place`. */
import { fits, styleAt } from "../../edits/style.js";
import type { ts } from "../../syntax/compiler.js";

export function indented(code: string): string {
  return `\t${code.replaceAll("\n", "\n\t")}`;
}

export function fitsAt(line: string, place: ts.Node, depth: number): boolean {
  return fits("\t".repeat(depth) + line, place);
}

export function callStatement(callee: string, args: readonly string[], place: ts.Node, depth: number): string {
  const { semi, trailingCommas } = styleAt(place);
  const line = `${callee}(${args.join(", ")})${semi}`;
  if (fitsAt(line, place, depth)) return line;
  return `${callee}(\n${indented(args.join(",\n"))}${trailingCommas ? "," : ""}\n)${semi}`;
}

/** The body runs if all of `all` and any of `any` hold. */
export function ifStatement(
  { all = [], any = [] }: { all?: readonly string[]; any?: readonly string[] },
  body: string,
  place: ts.Node,
  depth = 0,
): string {
  const either = (gap: string): string[] => {
    const joined = any.join(` ||${gap}`);
    return all.length > 0 && any.length > 1 ? [`(${joined})`] : [joined].filter(Boolean);
  };
  const oneLine = `if (${[...all, ...either(" ")].join(" && ")}) {`;
  const grouped =
    fitsAt(either(" ").join(), place, depth + 1) && all.length > 0
      ? either(" ")
      : either(all.length > 0 ? "\n\t" : "\n");
  const head = fitsAt(oneLine, place, depth) ? oneLine : `if (\n${indented([...all, ...grouped].join(" &&\n"))}\n) {`;
  return `${head}\n${indented(body)}\n}`;
}
