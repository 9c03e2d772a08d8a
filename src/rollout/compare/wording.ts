/** The sentences and table cells that every format shares. All are plain text, to be escaped by the format. */
import { PRICES_AS_OF } from "../../claude/prices.js";
import { firstFew } from "../../model/first-few.js";
import { plural } from "../../reports/wording.js";
import { type Comparison, hasRise, MARGIN, type Rate, type TokenUse, type ToolSet } from "./comparison.js";
import { ALPHA, type Estimate } from "./statistics.js";

const MOST_NAMES = 6;
const ABSENT = "n/a";

export interface Row {
  cells: string[];
  verdict?: Rate["verdict"];
}

function whole(value: number): string {
  return Math.round(value).toLocaleString("en-US");
}

/** Two digits of a rare failure, so that it never reads as none. */
export function hundredths(share: number): string {
  const value = share * 100;
  return value !== 0 && Math.abs(value) < 0.1 ? String(Number(value.toPrecision(2))) : value.toFixed(1);
}

function signed(share: number): string {
  return (share > 0 ? "+" : "") + hundredths(share);
}

function ranged({ value, low, high }: Estimate, format: (value: number) => string, unit = ""): string {
  return `${format(value)}${unit} (${format(low)} to ${format(high)})`;
}

export function rateText(rate: Rate["logs"][number]): string {
  return rate ? `${whole(rate.count)}/${whole(rate.of)} = ${ranged(rate, hundredths, "%")}` : ABSENT;
}

function rateRow({ label, logs, difference, verdict }: Rate): Row {
  const change = logs.length > 1 ? [difference ? ranged(difference, signed, " pts") : ABSENT] : [];
  return { cells: [label, ...logs.map(rateText), ...change, verdict === "measured" ? "" : verdict], verdict };
}

function dollars(amount: number): string {
  return `$${amount.toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 })}`;
}

function tokenCount(mean: number, interval: Estimate | null): string {
  return interval ? ranged(interval, whole) : whole(mean);
}

function direction(ratio: Estimate | null): string {
  if (ratio && ratio.low > 1) return "higher";
  return ratio && ratio.high < 1 ? "lower" : "";
}

function meanRow({ label, logs, ratio }: TokenUse, format: (mean: number, interval: Estimate | null) => string): Row {
  const means = logs.map((log) => (log ? format(log.mean, log.interval) : ABSENT));
  const change = ratio ? ranged(ratio, (value) => signed(value - 1), "%") : ABSENT;
  return { cells: [label, ...means, ...(logs.length > 1 ? [change] : []), direction(ratio)] };
}

export function sideNames(logs: readonly unknown[]): string[] {
  return logs.length > 1 ? ["Before", "After"] : ["Logged"];
}

export function header({ logs }: ToolSet): string[] {
  return ["Measure", ...sideNames(logs), ...(logs.length > 1 ? ["Change"] : []), "Verdict"];
}

export function rows({ rates, tokens, cost }: ToolSet): Row[] {
  return [...rates.map(rateRow), ...tokens.map((use) => meanRow(use, tokenCount)), meanRow(cost, dollars)];
}

export function title({ tools, structured }: ToolSet): string {
  if (structured) return `Structured output${tools.length > 0 ? `, in place of ${firstFew(tools, MOST_NAMES)}` : ""}`;
  return tools.length > 0 ? `Tools: ${firstFew(tools, MOST_NAMES)}` : "No tools";
}

export function traffic({ logs }: ToolSet): string[] {
  return logs.map(({ requests, unfinished, models }, index) => {
    const to = requests > 0 ? ` to ${firstFew(models, MOST_NAMES)}` : "";
    const lost = unfinished > 0 ? `; ${whole(unfinished)} aborted, throttled or failed in transit` : "";
    return `${sideNames(logs)[index]}: ${plural(requests, "request")}${to}${lost}.`;
  });
}

export function headline({ logs, sets }: Comparison): string {
  const among = (count: number): string => `${whole(count)} of ${plural(sets.length, "tool set")}`;
  const risen = sets.filter(hasRise).length;
  const unsure = sets.filter((set) => set.verdict === "too little data").length;
  if (risen > 0) return `Failures rose by more than chance explains in ${among(risen)}.`;
  const doubt = unsure > 0 ? ` Too little data to judge ${among(unsure)}.` : "";
  if (logs.length === 1) return `Outcomes for ${plural(sets.length, "tool set")}.${doubt}`;
  return unsure === sets.length ? "Too little data to tell whether failures rose." : `No rise beyond chance.${doubt}`;
}

export function sources({ logs }: Comparison): string[] {
  return logs.map(({ file, requests, skippedLines }, index) => {
    const skipped = skippedLines > 0 ? `; skipped ${plural(skippedLines, "torn or unreadable line")}` : "";
    return `${sideNames(logs)[index]}: ${file}, ${plural(requests, "request")}${skipped}.`;
  });
}

export function method({ logs, tests }: Comparison): string {
  const rise =
    logs.length > 1
      ? ` A rise is a one-sided exact test at ${ALPHA * 100}%, corrected for ${plural(tests, "comparison")}. Tokens and cost never count as a rise.`
      : "";
  return `Ranges are 95% confidence intervals.${rise} Too little data: a rate ${MARGIN * 100} points higher cannot be ruled out. Cost is at the Claude API's list prices of ${PRICES_AS_OF}.`;
}

export function leftOut({ sets }: Comparison, shown: number): string[] {
  const count = sets.length - shown;
  return count > 0 ? [`Left out: ${plural(count, "more tool set")}. A .json report has all of them.`] : [];
}
