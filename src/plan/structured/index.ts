/** `--structured-output`: a forced extraction gets an output format, where no call can be skipped. */
import { judgeStrict, isSchema } from "../../claude/strict.js";
import { textsOf } from "../../flow/evaluate.js";
import { toJson } from "../../flow/json.js";
import { membersOf } from "../../flow/objects.js";
import { stringIn, type Value } from "../../flow/values.js";
import { Misfit } from "../../requests/extraction.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { RULE, type Conversion } from "./conversion.js";
import { convertedIn, decisionsOf } from "./decide.js";
import { guardEdits } from "./guard.js";

export { keepToolsBesideGuards } from "./decide.js";

export function suitsStructuredOutput(job: Job, board: Board): boolean {
  const decision = job.aim?.unforce ? decisionsOf(board).get(job) : undefined;
  return decision !== undefined && !(decision instanceof Misfit);
}

/** The conversion that the run makes of the request. Where it makes none, a hint says why. */
export function conversionFor(job: Job, board: Board): Conversion | undefined {
  const [forcing] = job.request.forcings;
  if (!board.options.structuredOutput || !job.aim?.unforce || !forcing) return undefined;
  const decision = decisionsOf(board).get(job) ?? new Misfit("it is not written for the Messages API itself");
  if (!(decision instanceof Misfit)) return decision;
  const message = `This request keeps its tool and gets no output format: ${decision.why}.`;
  job.hint(RULE, decision.at ?? job.request.outermostCall, message);
  return undefined;
}

/** Comes after the request's other changes, as it takes in the effort that they set. */
export function convert(job: Job, { extraction, body, guard, reads, readerEdits }: Conversion, board: Board): void {
  job.hasFormat = true;
  body.takeEffort(job);
  const at = job.request.forcings[0]?.value.node ?? extraction.choice;
  job.fix(RULE, at, "The tool's schema is now the output format, so there is no call to skip.", body.edits);
  job.edit(RULE, readerEdits);
  for (const { node } of reads.inputs) job.fix(RULE, node, "Parses the reply's text, which is now the JSON.", []);
  const guards = board.once(board.project, "stop guards", () =>
    [...convertedIn(decisionsOf(board)).values()].map((it) => it.guard),
  );
  const message = "Throws if the model refuses or is cut off.";
  if (guard.isNeeded) job.fix("missing-tool-call", guard.site.holder.node, message, guardEdits(guard, guards));
  job.effects.push(
    "Some requests now get JSON as text in place of a tool call. That empties their prompt cache once, and each schema is compiled on its first use.",
  );
  hintAtPrompt(job, extraction.tool);
  const effort = job.settings.get("output_config") as object | undefined;
  job.settings.set("output_config", {
    ...effort,
    format: { type: "json_schema", schema: sentSchema(extraction.tool) },
  });
  for (const key of ["tools", "tool_choice"]) job.settings.set(key, undefined);
}

function hintAtPrompt(job: Job, tool: Value): void {
  const { request } = job;
  const name = stringIn(membersOf([tool], "name"));
  const prompts = [...request.sent("system"), ...membersOf(request.turns, "content")];
  const word = new RegExp(String.raw`\b${name?.replace(/\W/g, "\\$&")}\b`);
  const namesTool = (text: string): boolean => word.test(text) && /_|\btool\b/.test(`${name} ${text}`);
  const prompt = name === undefined ? undefined : prompts.find((it) => textsOf(it).some(namesTool));
  if (prompt)
    job.hint(RULE, prompt.node, `This prompt names \`${name}\`, which is no longer sent. Ask for the data instead.`);
}

/** The schema as the edits leave it. */
function sentSchema(tool: Value): unknown {
  const own = [{ ...tool, when: [] }];
  const schema = toJson(membersOf(own, "input_schema"));
  for (const object of judgeStrict(schema, false).open) object.additionalProperties = false;
  const description = stringIn(membersOf(own, "description"));
  if (!isSchema(schema) || description === undefined) return schema;
  return { ...schema, description: [description, stringOrNone(schema.description)].flat().join("\n\n") };
}

function stringOrNone(value: unknown): string[] {
  return typeof value === "string" ? [value] : [];
}
