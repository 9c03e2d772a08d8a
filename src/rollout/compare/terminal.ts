import { printable, withoutWorkflowCommands } from "../../reports/escape.js";
import { type Paint, painter, type Screen, wrap } from "../../reports/style.js";
import { type Comparison, hasRise, type ToolSet } from "./comparison.js";
import * as say from "./wording.js";

const MOST_SETS = 10;

function aligned(rows: readonly string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  return rows.map((cells) => `  ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd());
}

/** Two lines for a narrow screen: the values, then their intervals. */
function folded([label = "", ...cells]: string[]): string[][] {
  const parts = cells.map((cell) => cell.split(/ (?=\()/));
  return [
    [label, ...parts.map(([value = ""]) => value)],
    ["", ...parts.map(([, interval = ""]) => interval)],
  ];
}

function table(set: ToolSet, columns: number, paint: Paint): string[] {
  const rows: say.Row[] = [{ cells: say.header(set) }, ...say.rows(set)];
  const texts = rows.map(({ cells }) => cells.map(printable));
  const wide = aligned(texts);
  const height = wide.some((line) => line.length > columns) ? 2 : 1;
  return (height === 1 ? wide : aligned(texts.flatMap(folded))).flatMap((line, index) => {
    if (line === "") return [];
    if (rows[Math.floor(index / height)]?.verdict === "rise") return paint("red", line);
    return index === 0 || index % height === 1 ? paint("dim", line) : line;
  });
}

export function renderTerminal(comparison: Comparison, screen: Screen): string {
  const paint = painter(screen.color);
  const columns = screen.columns || 100;
  const paragraphs = (texts: string[], indent = ""): string[] => texts.flatMap((text) => wrap(text, columns, indent));
  const shown = comparison.sets.slice(0, MOST_SETS);
  const lines = [
    ...paragraphs(say.sources(comparison)),
    ...shown.flatMap((set) => [
      "",
      paint("bold", printable(say.title(set))),
      ...paragraphs(say.traffic(set), "  "),
      ...table(set, screen.columns || Infinity, paint),
      ...set.causes.flatMap((cause) => wrap(cause, columns, "  Likely cause: ", "    ")),
    ]),
    "",
    ...paragraphs([...say.leftOut(comparison, shown.length), say.method(comparison)]).map((line) => paint("dim", line)),
    paint(comparison.sets.some(hasRise) ? "red" : "bold", say.headline(comparison)),
  ];
  return withoutWorkflowCommands(`${lines.join("\n")}\n`);
}
