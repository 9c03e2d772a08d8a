/** Prices that stand with an id in a configuration file, and that would go on being the old model's. */
import { quoted } from "../../model/names.js";
import type { Move } from "../../requests/ids/move.js";
import { readFigures } from "../ids/figures.js";
import { fixed, following, type Following } from "../ids/following.js";
import { NOT_THIS_MODEL } from "../ids/loose-prices.js";
import type { Stored } from "./defaults.js";

const PRICE_KEY = /^(?=.*(?:price|pricing|cost|usd))(?=.*(?:input|output|prompt|completion|cache|token|1k|million))/i;
const LIMIT_KEY = /max|limit|budget/i;

/** The edits that give them the new figures, or why the id must stay with them. */
export function pricesBeside({ mention, config, file }: Stored, { model, goal, to }: Move): Following | string {
  const { numbers, start, end } = config.objectAround(mention.offset);
  const prices = numbers.filter(({ keys }) => {
    const name = keys.join(" ");
    return PRICE_KEY.test(name) && !LIMIT_KEY.test(name) && !NOT_THIS_MODEL.test(name);
  });
  const [first] = prices;
  if (!first) return following();
  const amounts = prices.map(({ keys, text }) => ({ text, field: keys.at(-1) ?? "", context: keys.join(" ") }));
  const { figures, unknown } = readFigures(amounts, model, goal);
  const ids = file.mentions.filter(({ offset }) => start <= offset && offset < end);
  if (unknown || ids.length > 1) {
    const key = quoted(unknown?.field ?? first.keys.join("."));
    return `${key} beside this id may be the old model's. Change the id to ${to}, and its prices with it.`;
  }
  const { path } = mention;
  const textEdits = prices.flatMap(({ start: from, text: old }, index) => {
    const text = figures[index]?.text ?? old;
    return text === old ? [] : { path, start: from, end: from + old.length, text };
  });
  if (textEdits.length === 0) return following();
  const written = { model: goal, figures: figures.filter((it) => it !== undefined) };
  return {
    ...fixed({ path, offset: first.start }, `These prices are now those of ${goal.id}.`, [], written),
    textEdits,
  };
}
