import { isSchema, type Schema } from "../claude/strict.js";
import type { Note } from "../dialects/note.js";
import { textsOf } from "../flow/evaluate.js";
import { membersOf } from "../flow/objects.js";
import { isNullish } from "../flow/values.js";
import { listOf, quoted } from "../model/names.js";
import type { Survey } from "../requests/survey.js";
import { toolsOf, type Tool } from "../requests/tools/tools.js";
import type { Rule } from "./rule.js";

/** In Latin letters: less cannot say both what a tool does and when to call it. */
const MIN_LENGTH = 40;
/** Each of these says about as much as three Latin letters. */
const DENSE_CHARACTER = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
/** Three quoted words in a row, or three words between bars: the punctuation is the same in any language. */
const CHOICES = /(?:["'`「][\p{L}\d_-]+["'`」][^"'`「.]{0,8}){3}|\| ?[\p{L}\d_-]+ ?\||\bone of:? [\w-]+, /iu;
const EXAMPLES = /\b(?:e\.?g\b|i\.e\b|etc\b|such as|like\b|example|exemple|ejemplo|z\. ?B\.|p\. ?e[jx])|[例예…]|\.{3}/i;
const DRAWS_REFUSAL = /^(reasoning|thinking|trace)$/i;

export const toolDescriptionRule: Rule = {
  name: "tool-description",
  docs: {
    summary: "Finds tools that give the model too little reason to call them.",
    why: "Without forcing, the description decides whether a tool is called. A field named `reasoning`, `thinking` or `trace` can also draw a refusal.",
    does: "Gives a hint for a missing or very short description, fields without one, choices listed in prose with no `enum`, and those field names.",
    todo: "Say what the tool does and when to call it. Editing a tool empties the prompt cache once.",
    edits: false,
    before: `description: "Search",`,
    after: `description: "Searches the help centre. Call it before answering any product question.",`,
  },
  check,
};

function check(survey: Survey): Note[] {
  return toolsOf(survey).flatMap((tool): Note[] => {
    const advice = tool.builtIn === undefined ? [...onDescription(tool), ...onFields(tool)] : [];
    if (advice.length === 0) return [];
    const message = `${tool.title}: ${advice.join("; ")}. Editing a tool empties the prompt cache once.`;
    return [{ rule: "tool-description", status: "hint", at: tool.value.node, message }];
  });
}

function onDescription({ value }: Tool): string[] {
  const descriptions = membersOf([value], "description");
  const isShort = (text: string): boolean =>
    !text.includes("\0") && text.trim().replace(DENSE_CHARACTER, "...").length < MIN_LENGTH;
  const remedy = "so the model may not call it: say what it does and when to call it";
  if (descriptions.every(isNullish)) return [`it has no description, ${remedy}`];
  return descriptions.flatMap((it) => textsOf(it)).every(isShort) ? [`its description is very short, ${remedy}`] : [];
}

function onFields({ schemas }: Tool): string[] {
  const fields = schemas.flatMap(({ properties }) => (isSchema(properties) ? Object.entries(properties) : []));
  const advise = (applies: (field: Schema, name: string) => boolean, advice: (names: string) => string): string[] => {
    const names = new Set(fields.flatMap(([name, field]) => (isSchema(field) && applies(field, name) ? name : [])));
    return names.size > 0 ? [advice(listOf([...names].map(quoted)))] : [];
  };
  return [
    ...advise(
      (field) => !["description", "enum", "const", "$ref", "properties", "items"].some((key) => key in field),
      (names) => `describe ${names}, or the model goes by the name alone`,
    ),
    ...advise(listsChoices, (names) => `put the choices of ${names} in an \`enum\`, as prose does not enforce them`),
    ...advise(
      (_, name) => DRAWS_REFUSAL.test(name),
      (names) =>
        `a field named ${names} can draw a \`reasoning_extraction\` refusal: remove it or ask for a short explanation`,
    ),
  ];
}

function listsChoices({ type, description, enum: choices }: Schema): boolean {
  if (type !== "string" || choices !== undefined || typeof description !== "string") return false;
  return CHOICES.test(description) && !EXAMPLES.test(description);
}
