import { ts } from "../../syntax/compiler.js";
import type { Slot } from "../../flow/values.js";
import { styleAt } from "../../edits/style.js";
import { append, prepend, type Edit } from "../../edits/edit.js";
import { removeSlot } from "../../edits/typed.js";
import type { Board } from "../board.js";
import type { Intent } from "../intent.js";
import type { Job } from "../job.js";
import type { Field } from "../../dialects/dialect.js";
import { modelGate, removableSlots } from "./places.js";

/** Removes `temperature`, `top_p` and `top_k` where the target rejects them. */
export function sampling(job: Job, intent: Intent, board: Board): void {
  for (const field of intent.dropSampling) {
    const key = job.request.dialect.paths[field].at(-1) as string;
    for (const value of job.request.sent(field)) {
      const [outermost] = value.slots;
      if (!outermost) {
        if (job.holds.some(({ at }) => at === value.node)) continue;
        job.hold({
          rule: "sampling",
          at: value.node,
          reason: `This value may carry \`${key}\`, which ${intent.goal.id} rejects, and its keys cannot be seen.`,
          remedy: "Pass on only the keys that the request needs.",
        });
        continue;
      }
      const keeper = (slot: Slot): Job | undefined =>
        board.dissenter(slot.node, "drops sampling", (user) => !needs(user, field));
      const free = removableSlots(value, board).find((slot) => !keeper(slot) && removeSlot(slot));
      const edits = free ? removeSlot(free) : keepForOthers(job, board, outermost, field);
      const other = keeper(outermost);
      if (edits) {
        const how = free ? `Removed \`${key}\`` : `\`${key}\` is now sent only to the models that take it`;
        job.fix(
          "sampling",
          (free ?? outermost).node,
          `${how}: ${intent.goal.id} rejects it. Steer the output with the prompt instead.`,
          edits,
        );
        job.settings.set(key, undefined);
        job.effects.push(
          "Sampling parameters are gone, so answers can vary more than they did at a low `temperature`.",
        );
      } else if (other) {
        board.holdFor(job, other, "sampling", outermost.node, `\`${key}\``);
      } else {
        job.hold({
          rule: "sampling",
          at: outermost.node,
          reason: `${intent.goal.id} rejects \`${key}\`, and the project's own type requires it.`,
          remedy: `Make \`${key}\` optional in its type, and run again.`,
        });
      }
    }
  }
}

function needs(user: Job, field: Field): boolean {
  return user.request.sent(field).length > 0 && !user.aim?.dropSampling.includes(field);
}

function keepForOthers(job: Job, board: Board, { node, guard }: Slot, field: Field): Edit[] | undefined {
  const gate = modelGate(job, board, node, field, (user) => needs(user, field));
  if (!gate) return undefined;
  const { condition, edits } = gate;
  const whole = guard ?? node;
  const { pad } = styleAt(node);
  if (ts.isSpreadAssignment(whole))
    return [...edits, prepend(whole.expression, `(${condition} && `), append(whole.expression, ")")];
  if (ts.isIfStatement(whole)) return [...edits, prepend(whole.expression, `${condition} && `)];
  if (!ts.isObjectLiteralElement(whole)) return [...edits, prepend(whole, `if (${condition}) `)];
  return [...edits, prepend(whole, `...(${condition} && {${pad}`), append(whole, `${pad}})`)];
}
