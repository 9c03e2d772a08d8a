/** What a held request sends that its own model rejects already. */
import type { Model } from "../claude/models.js";
import type { Field } from "../dialects/dialect.js";
import type { Note } from "../dialects/note.js";
import type { Value } from "../flow/values.js";
import type { RuleName } from "../model/result.js";
import type { Request } from "../requests/request.js";

/** The values that the author's code sends under today's id. What a framework makes of them is not known here. */
export function writtenToday(request: Request, field: Field): Value[] {
  if (request.dialect.framework) return [];
  return request.sent(field).filter(({ slots, frame }) => slots.length > 0 && frame.root.pin?.as === undefined);
}

export function failsToday(rule: RuleName, model: Model, what: string, { slots, node }: Value): Note {
  const message = `${model.id} rejects ${what} already, so this request fails today. Remove it.`;
  return { rule, status: "review", at: slots.at(-1)?.node ?? node, message };
}
