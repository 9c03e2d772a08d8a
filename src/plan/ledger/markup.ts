/** Old ids in HTML and in the templates of components. */
import type { Model } from "../../claude/models.js";
import { modelsNamedIn, retell } from "../../claude/retell.js";
import { lineBefore } from "../../files/mentions.js";
import { remember } from "../../model/remember.js";
import type { TextEdit } from "../../model/text-edit.js";
import { ts } from "../../syntax/compiler.js";
import { following } from "../ids/following.js";
import type { Leftover } from "../ids/leftover.js";
import { RULE, type Book } from "./book.js";
import { elementsIn, isComplete, type Element } from "./elements.js";
import { settleEntry } from "./entries.js";
import type { Mention, MentioningFile } from "./mentions.js";
import { goalFor, reportUnreached } from "./readers.js";

const SHOWN = /\b(?:placeholder|title|alt|content|aria-\w+)=["'][^"']*$/;
const CHOSEN = /\s(?:selected|checked)(?:=["']\w*["'])?(?=[\s/>])/;

/** One choice of a picker: an option, or a radio button with the label around it. */
interface Choice {
  mention: Mention;
  element: Element;
}

const choicesByFile = new WeakMap<MentioningFile, Choice[]>();

function choicesIn(file: MentioningFile): Choice[] {
  return remember(choicesByFile, file, () => {
    const isChoice = ({ tag, attributes }: Element): boolean =>
      /option|item|radio/.test(tag) || attributes["type"] === "radio";
    const elements = elementsIn(file.text).filter(isChoice);
    return file.mentions.flatMap((mention) => {
      const { id, offset } = mention;
      const own = elements.find((it) => it.start < offset && offset < it.headEnd && it.attributes["value"] === id);
      return own ? { mention, element: own.parent?.tag === "label" ? own.parent : own } : [];
    });
  });
}

const pagesByString = new WeakMap<ts.Node, MentioningFile>();

/** The file with nothing in it but the string, if that is HTML in which the id belongs to a choice. */
export function pageWith(file: MentioningFile, string: ts.Node, { offset }: Mention): MentioningFile | undefined {
  const whole = ts.isStringLiteralLike(string) ? string : (ts.findAncestor(string, ts.isTemplateExpression) ?? string);
  if (!whole.getText().includes("value=")) return undefined;
  const page = remember(pagesByString, whole, () => ({ ...file, text: whole.getText().padStart(whole.end) }));
  return choiceAt(page, offset) && page;
}

function choiceAt(file: MentioningFile, offset: number): Choice | undefined {
  return choicesIn(file).find(({ element }) => element.start < offset && offset < element.end);
}

export function accountForMarkup(book: Book, file: MentioningFile, mention: Mention): void {
  const goal = goalFor(book.board, mention);
  if (!goal || !book.covers(mention)) return;
  const { offset } = mention;
  const choice = choiceAt(file, offset);
  if (choice) return settleEntry(book, mention, goal, (to) => newChoice(file, choice, mention, goal, to));
  const before = lineBefore(file.text, offset);
  const isValue = /["'`]$/.test(before) && !SHOWN.test(before);
  if (isValue) reportUnreached(book, mention, goal);
  else book.hintAtText(mention);
}

/** A copy of the family's first choice, before it. It takes over `selected`, as the first of a list does by itself. */
function newChoice(file: MentioningFile, own: Choice, at: Mention, goal: Model, to: string): Leftover | undefined {
  const { path, text } = file;
  const { element, mention } = own;
  const isKin = (it: Choice): boolean =>
    it.element.parent === element.parent && it.mention.model?.family === goal.family;
  const kin = choicesIn(file).filter(isKin);
  const plan: Leftover = { ...following(), kind: "entry", isSettled: kin[0]?.mention !== at };
  if (plan.isSettled) return plan;

  const code = text.slice(element.start, element.end);
  // A price, code, or an `id` that a label elsewhere refers to, cannot be copied.
  if (!mention.model || !isComplete(element, text) || /\$[\d{]|\sid=/.test(code)) return undefined;
  const chosen = kin.flatMap((it) => chosenMark(file, it.element) ?? []);
  const copy = toldApart(
    retell(code.replace(CHOSEN, ""), mention.model, goal, () => to),
    goal,
    to,
  );
  const marked = copy.replace(new RegExp(`${to}["']`), (value) => value + (chosen[0]?.text ?? ""));
  const indent = lineBefore(text, element.start);
  const gap = indent.trim() === "" ? (text.includes("\r\n") ? "\r\n" : "\n") + indent : "";
  const added = { path, start: element.start, end: element.start, text: marked + gap };
  return {
    ...plan,
    textEdits: [added, ...chosen.map((mark) => ({ ...mark, text: "" }))],
    notes: [{ rule: RULE, status: "fixed", at, message: `Added ${to} to this list.` }],
  };
}

function chosenMark({ path, text }: MentioningFile, element: Element): TextEdit | undefined {
  const mark = CHOSEN.exec(text.slice(element.start, element.end));
  if (!mark) return undefined;
  const start = element.start + mark.index;
  return { path, start, end: start + mark[0].length, text: mark[0] };
}

/** A label that gives no version would be the same on both choices. */
function toldApart(copy: string, goal: Model, to: string): string {
  const [named] = modelsNamedIn(copy.replace(to, ""));
  // A label is often a version off the id beside it.
  if (named) return named.family === goal.family && named !== goal ? retell(copy, named, goal) : copy;
  return copy.replace(new RegExp(`(?<![\\w-])${goal.family}(?![\\w-])`, "i"), `$& ${goal.version}`);
}
