/** Streams an outcome log, one checked line at a time. */
import { createReadStream } from "node:fs";
import { messageOf, UsageError } from "../../model/errors.js";
import { type Fields, fields, parseFields } from "../observe/json.js";
import { FORMAT_VERSION, type Outcome, OUTCOME_KINDS } from "../observe/outcome.js";

export const MAX_LINE_LENGTH = 1_000_000;

const KINDS = new Set<unknown>(OUTCOME_KINDS);

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const isName = (value: unknown): boolean => typeof value === "string";
const isNameOrNull = (value: unknown): boolean => value === null || isName(value);

/** Checks each field that a comparison reads. */
function isOutcome(line: Fields): line is Fields & Outcome {
  const { input, output, cache_read, cache_write } = fields(line.tokens);
  return (
    line.v === FORMAT_VERSION &&
    KINDS.has(line.outcome) &&
    isName(line.model) &&
    Array.isArray(line.tools) &&
    line.tools.every(isName) &&
    [line.tool_choice, line.stop_reason, line.refusal_category].every(isNameOrNull) &&
    [line.results, line.unanswered, line.status ?? 0].every(isCount) &&
    typeof line.fallback === "boolean" &&
    (line.tokens === null || [input, output, cache_read, cache_write].every(isCount))
  );
}

/** Not `readline`, which would hold a file without line breaks in memory. */
async function* lineBatches(file: string): AsyncGenerator<string[]> {
  let rest = "";
  try {
    for await (const chunk of createReadStream(file, "utf8") as AsyncIterable<string>) {
      const lines = (rest + chunk).split("\n");
      if ((lines[0]?.length ?? 0) > MAX_LINE_LENGTH) {
        throw new Error(`a line is over the limit of ${MAX_LINE_LENGTH.toLocaleString("en-US")} characters`);
      }
      rest = lines.pop() ?? "";
      yield lines;
    }
  } catch (error) {
    throw new UsageError(`cannot read ${file}: ${messageOf(error)}`);
  }
  yield [rest];
}

/** Returns how many lines were torn, or otherwise no outcome. */
export async function readLog(file: string, visit: (outcome: Outcome) => void): Promise<number> {
  let skipped = 0;
  for await (const lines of lineBatches(file)) {
    for (const raw of lines) {
      // Takes off a carriage return and a byte order mark too.
      const json = raw.trim();
      if (json === "") continue;
      const line = parseFields(json);
      if (isOutcome(line)) visit(line);
      else if (typeof line.v === "number" && line.v > FORMAT_VERSION && "outcome" in line) {
        throw new UsageError(`${file} is in version ${line.v} of the outcome format. Upgrade tool-migrate to read it.`);
      } else skipped++;
    }
  }
  return skipped;
}
