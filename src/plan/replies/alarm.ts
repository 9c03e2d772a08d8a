/** The statements that report a reply which lacks what was asked for. */
import type { Dialect } from "../../dialects/dialect.js";
import { freeName, globalCode, stringCode, type Part } from "../../edits/code.js";
import { styleAt } from "../../edits/style.js";
import type { ts } from "../../syntax/compiler.js";
import { callStatement, fitsAt, indented } from "./statements.js";

export type Alarm = "throw new Error" | "console.warn";

export interface Subject {
  dialect: Dialect;
  /** The variable that has the reply. */
  reply: string;
  place: ts.Node;
  /** How many levels in from `place` the statements stand. */
  depth: number;
}

/** A copy without the blocks names the model and why it stopped, whatever the types know, and quotes no user's data. */
export function alarmCode(alarm: Alarm, opening: readonly Part[], subject: Subject): string {
  const { dialect, reply, place, depth } = subject;
  const saying = (...rest: Part[]): string => stringCode([...opening, ...rest], place);
  const [callee, stringify] = [globalCode(alarm, place), globalCode("JSON.stringify", place)];
  if (dialect.facts.length === 0)
    return callStatement(callee, [saying(": ", { code: `${reply}.${dialect.stopReason}` })], place, depth);
  if (alarm === "console.warn") return withFacts(`${callee}(${saying(":")}, `, subject);

  const inPlace = callStatement(callee, [saying(": ", { code: `${stringify}(${factsCode(subject)})` })], place, depth);
  if (!inPlace.includes("\n")) return inPlace;
  const why = freeName(["why", "facts"], place);
  return [
    withFacts(`const ${why} = ${stringify}(`, subject),
    callStatement(callee, [saying(": ", { code: why })], place, depth),
  ].join("\n");
}

function membersOfFacts({ reply }: Subject): string[] {
  return [`...${reply}`, "content: undefined"];
}

function factsCode(subject: Subject): string {
  const { pad } = styleAt(subject.place);
  return `{${pad}${membersOfFacts(subject).join(", ")}${pad}}`;
}

/** Ends a call with the facts as its last argument. */
function withFacts(start: string, subject: Subject): string {
  const { place, depth } = subject;
  const { semi, trailingCommas } = styleAt(place);
  const line = `${start}${factsCode(subject)})${semi}`;
  if (fitsAt(line, place, depth)) return line;
  return `${start}{\n${indented(membersOfFacts(subject).join(",\n"))}${trailingCommas ? "," : ""}\n})${semi}`;
}
