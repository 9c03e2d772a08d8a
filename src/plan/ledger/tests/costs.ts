/** A cost that a test worked out by hand is wrong once the prices behind it have changed in place. */
import { findModel, MODELS } from "../../../claude/models.js";
import type { Edit } from "../../../edits/edit.js";
import { spotOf } from "../../../syntax/place.js";
import { sourceOf, type Source } from "../../../syntax/source.js";
import type { Book } from "../book.js";
import { distanceTo } from "../reach.js";
import { assertionsIn, testAround, type Assertion } from "./assertions.js";

export const COST = /cost|price|pricing|usd|cents/i;
const AMOUNT = /^["'`]?\$?[0_.]*[1-9][\d_.]*(?:e-?\d+)?["'`]?$/;
const OTHER_SERVICE = /gpt|gemini|openai|llama|mistral|deepseek|image|audio|embedding/i;
const NOT_FOR_TOKENS = /tokens$|search|tool|storage/i;
/** Further off, a test is about something else, and its costs are mocked or not looked at. */
const MAX_DISTANCE = 2;

/** A file in which prices were overwritten, and the family that they are of. */
export interface Repriced {
  path: string;
  family: string;
}

export function repricedIn({ board, code, figures }: Book): Repriced[] {
  const isOverwrite = (edit: Edit): boolean =>
    edit.kind === "splice" && AMOUNT.test(sourceOf(edit.at).text.slice(edit.start, edit.end));
  const edits = [
    ...board.jobs.flatMap((job) => job.edits.filter(({ rule }) => rule === "model").map(({ edit }) => edit)),
    ...code,
  ];
  const paths = new Set(edits.filter(isOverwrite).map(({ at }) => sourceOf(at).path));
  return [...board.jobs.flatMap((job) => job.figures), ...figures]
    .filter(({ at, name }) => name === "input" && paths.has(spotOf(at).path))
    .map(({ at, model }) => ({ path: spotOf(at).path, family: findModel(model)?.family ?? "" }));
}

export function reportCosts(book: Book, source: Source, repriced: readonly Repriced[]): void {
  const near = repriced.filter(({ path }) => distanceTo(book.board.project, source.path, [path]) <= MAX_DISTANCE);
  const isStale = ({ subject, expected, isNegated, matcher, call }: Assertion): boolean => {
    const isAmount =
      !isNegated && !/greater|less|length|times/i.test(matcher) && AMOUNT.test(expected[0]?.getText() ?? "");
    if (!isAmount || !COST.test(subject.getText()) || NOT_FOR_TOKENS.test(subject.getText())) return false;
    const code = testAround(call).getText();
    const named: string[] = MODELS.map(({ family }) => family).filter((family) => code.toLowerCase().includes(family));
    return named.length > 0 ? near.some(({ family }) => named.includes(family)) : !OTHER_SERVICE.test(code);
  };
  for (const { expected } of near.length > 0 ? assertionsIn(source).filter(isStale) : []) {
    const message = "This test expects a cost at the old model's prices, which have changed. Work it out again.";
    book.note("review", expected[0] ?? source.file, message);
  }
}
