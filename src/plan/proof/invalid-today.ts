import type { ThinkingType } from "../../claude/models.js";
import { thinkingType } from "../../dialects/common/thinking-values.js";
import { SAMPLING_FIELDS } from "../../dialects/dialect.js";
import type { Note } from "../../dialects/note.js";
import type { Value } from "../../flow/values.js";
import type { RuleName } from "../../model/result.js";
import type { Request } from "../../requests/request.js";

/** What a held request sends that its own model rejects already. */
export function invalidToday(request: Request): Note[] {
  const { model } = request;
  if (!model || request.dialect.framework) return [];
  const note = (rule: RuleName, what: string, { slots, node }: Value): Note => ({
    rule,
    status: "review",
    at: slots.at(-1)?.node ?? node,
    message: `${model.id} rejects ${what} already, so this request fails today. Remove it.`,
  });
  const isWritten = ({ slots, frame }: Value): boolean => slots.length > 0 && frame.root.pin?.as === undefined;
  const sampling = (model.sampling ? [] : SAMPLING_FIELDS).flatMap((field) =>
    request
      .sent(field)
      .filter(isWritten)
      .map((value) => note("sampling", `\`${request.keyOf(field).path.at(-1)}\``, value)),
  );
  const thinking = request
    .sent("thinking")
    .filter(isWritten)
    .flatMap((value) => {
      const type = thinkingType(value) as ThinkingType | undefined;
      return type === undefined || model.thinking.includes(type) ? [] : note("thinking", `\`${type}\` thinking`, value);
    });
  return [...sampling, ...thinking];
}
