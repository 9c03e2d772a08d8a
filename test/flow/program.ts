/** Asks the analysis about small programs, in which `probe(…)` marks the expression in question. */
import { anywhereAt } from "../../src/flow/anywhere.js";
import { evaluate } from "../../src/flow/evaluate.js";
import type { Frame } from "../../src/flow/frames.js";
import type { Value } from "../../src/flow/values.js";
import type { ts } from "../../src/syntax/compiler.js";
import type { Source } from "../../src/syntax/source.js";
import { openProject } from "../syntax/project.js";

export interface Probe {
  node: ts.Expression;
  frame: Frame;
  source: Source;
  values: Value[];
}

export function sourceWith(code: string, others: Record<string, string> = {}): Source {
  const { project, sandbox } = openProject({ "package.json": "{}", "main.ts": code, ...others });
  return project.source(sandbox.path("main.ts")) as Source;
}

export function probe(code: string, others?: Record<string, string>): Probe {
  const source = sourceWith(`${code}\nfunction probe(value) {}`, others);
  const node = source.calls.find((call) => call.expression.getText() === "probe")?.arguments?.[0] as ts.Expression;
  const frame = anywhereAt(node);
  return { node, frame, source, values: evaluate(node, frame) };
}

function described(value: Value): unknown {
  if (value.kind === "literal") return value.value;
  return value.kind === "unknown" && value.gap ? `gap: ${value.gap.kind}` : `<${value.kind}>`;
}

/** Each distinct literal, kind or gap. */
export function setOf(values: readonly Value[]): Set<unknown> {
  return new Set(values.map(described));
}
