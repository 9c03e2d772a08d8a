import { isFullyKnown, toJson } from "../flow/json.js";
import { allMembers } from "../flow/keys.js";
import type { Value } from "../flow/values.js";
import type { Job } from "./job.js";

/** The body as the edits leave it, less the prompt; undefined unless all of it is known. */
export function settingsOf(job: Job): Record<string, unknown> | undefined {
  const { request } = job;
  const members =
    request.dialect.isMessagesBody && request.runtimeIds.length === 0 ? allMembers(request.body) : undefined;
  if (!members || job.finalId === undefined) return undefined;
  const origins = new Map<object, Value>();
  const entries = [...members].filter(([key]) => !/^(messages|system|model|metadata)$/.test(key));
  const body: Record<string, unknown> = Object.fromEntries(
    entries.map(([key, values]) => [key, toJson(values, origins)]),
  );
  const closed = new Set([...job.strictTools.values()].flat());
  for (const [json, { node }] of origins) {
    if (job.strictTools.has(node)) Object.assign(json, { strict: true });
    if (closed.has(node)) Object.assign(json, { additionalProperties: false });
  }
  for (const [key, value] of job.settings) {
    const keepsRest =
      (key === "output_config" || key === "tool_choice") && typeof body[key] === "object" && value !== undefined;
    body[key] = keepsRest ? { ...(body[key] as object), name: undefined, ...(value as object) } : value;
  }
  return isFullyKnown(body)
    ? (JSON.parse(JSON.stringify({ ...body, model: job.finalId })) as Record<string, unknown>)
    : undefined;
}
