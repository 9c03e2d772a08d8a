import type { Intent } from "../../dialects/intent.js";
import { prefillFlags } from "../../requests/prefill-flag.js";
import { prefillHolds } from "../../rules/prefill.js";
import { contains } from "../../syntax/nodes.js";
import { additionBy } from "../ids/add-row.js";
import type { Job } from "../job.js";

/** A prefill behind a flag of the model's entry stays away only if the run copies that entry, which clears the flag. */
export function provePrefillFlag(job: Job, intent: Intent): void {
  const flags = intent.goal.prefill ? [] : prefillFlags(job.request);
  const rows = flags.length > 0 ? job.edits.flatMap(({ edit }) => additionBy(edit)?.row.node ?? []) : [];
  const isCleared = flags.some((flag) => rows.some((row) => contains(row, flag)));
  if (flags.length > 0 && !isCleared) for (const hold of prefillHolds(job.request, intent)) job.hold(hold);
}
