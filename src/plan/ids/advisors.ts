/** An advisor tool names a model of its own, which must suit the new executor. */
import { defaultTarget, findModel, shortName } from "../../claude/models.js";
import { rejectsAdvisor } from "../../claude/platforms.js";
import { holdOf } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import type { Value } from "../../flow/values.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import { advisorsOf } from "../../requests/tools/tools.js";
import { stringOf } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { applyTo } from "./following.js";
import { planLeftover } from "./leftover.js";

export function moveAdvisors(job: Job, intent: Intent, board: Board): void {
  if (board.options.keepModel) return;
  for (const id of advisorsOf(job.request)) moveAdvisor(job, intent, board, id);
}

function moveAdvisor(job: Job, { goal }: Intent, board: Board, { node }: Value): void {
  const id = stringOf(node);
  const advisor = findModel(id ?? "");
  if (id === undefined || !advisor || !rejectsAdvisor(goal, advisor)) return;
  // An advisor is at least as capable as the model that it advises.
  const successor = goal.family === "opus" ? goal : defaultTarget(advisor, true);
  const to = newIdFor(id, successor, board.options, job.request.sink);
  const senders = [...board.usersOf(node)].filter(({ request }) => request.idValue?.node === node);
  if (senders.length > 0 && senders.every((sender) => sender.finalId === to)) return;
  const plan = planLeftover(board, node, to);
  const canMove =
    senders.length === 0 && plan.kind === "value" && plan.holds.length === 0 && !rejectsAdvisor(goal, successor);
  if (canMove) applyTo(job, plan);
  else job.hold(holdOf("advisor-too-old", node, { advisor: id, to: shortName(goal) }));
}
