/** Tells which published figure each number of an entry is, in which unit, and writes the new one alike. */
import { MODELS, type Model } from "../../claude/models.js";
import { limitsOf, PRICE_NAMES, pricesOf, REGIONAL_FACTOR, type PriceName, type Prices } from "../../claude/prices.js";

export interface Amount {
  /** As written, such as `25e-6` or `200_000`. */
  text: string;
  /** The name of its field, or nothing where it stands alone or in a tuple. */
  field: string;
  /** The names of the fields and of the table above it. */
  context: string;
}

export interface NewFigure {
  name: string;
  text: string;
  /** The table's own multiple of the published price, where it is in no known unit. */
  factor?: number;
}

/** For each amount its new figure, or nothing where it stays. `unknown` is the first that cannot be answered for. */
export interface Reading {
  figures: (NewFigure | undefined)[];
  unknown?: Amount;
}

/** Dollars per million, thousand and one token; cents likewise; millionths and billionths of a dollar. */
const UNITS = [1, 1e-3, 1e-6, 100, 0.1, 1e-4, 1e6, 1e3].flatMap((unit) => [unit, unit * REGIONAL_FACTOR]);
const MONEY =
  /price|pricing|cost|usd|dollar|cent|credit|bill|charge|fee|eur|multiplier|mtok|million|per_?1?[km](?![a-z])|\$|rates?(?!_?limit)(?![a-z])/i;
const DIRECTION = /^(i|o|in|inp|out|outp|(in|out)_?(tok\w*|per\w*))$|input|output|prompt|completion|cache/i;
const OTHER_MEASURE = /retr|attempt|time|delay|ttl|sec|[rt]p[msd]$|count|concurr|order|priority|rank/i;
const LIMIT = /max|limit|context|window|length|budget|put_?tokens$/i;
/** What customers pay is the owner's decision, even where it has followed the cost so far. */
export const RESALE = /resale|resell|retail|sell|mark_?up|margin|customer|credit|charge/i;
/** Past this a request must stream, so a smaller limit that is sent as `max_tokens` cannot be raised unseen. */
const NON_STREAMING_LIMIT = 21_333;

function valueOf({ text }: Amount): number {
  return Number(text.replaceAll("_", ""));
}

export function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.abs(b) * 1e-9;
}

function pricesSuggestedBy(field: string): readonly PriceName[] {
  if (/batch/i.test(field)) return ["batch input", "batch output"];
  if (/writ|creat/i.test(field)) return ["cache write", "1-hour cache write"];
  if (/read|hit|cached/i.test(field)) return ["cache read"];
  // `5m` and `1h` are how long a cache lasts; `1M` is a million tokens.
  if (/cache|(?:5m|1h)$/i.test(field)) return ["cache read", "cache write", "1-hour cache write"];
  if (/^out(?![a-z])|output|completion/i.test(field)) return ["output", "batch output"];
  return /^in$|input|prompt/i.test(field) ? ["input", "batch input"] : PRICE_NAMES;
}

/** Tables are often a version behind, so the prices of the whole family count, the model's own first. */
function priceListsOf(model: Model): Prices[] {
  const family = MODELS.filter((it) => it.family === model.family && it.version < 5.5);
  return [model, ...family].flatMap((it) => pricesOf(it) ?? []);
}

interface Match {
  unit: number;
  names: (PriceName | undefined)[];
}

function isPair({ names }: Match): boolean {
  return names.includes("input") && names.includes("output");
}

function bestMatch(amounts: readonly Amount[], model: Model, units: readonly number[]): Match {
  const matches = priceListsOf(model).flatMap((prices, age) =>
    units.map((unit) => {
      const nameOf = (amount: Amount): PriceName | undefined =>
        pricesSuggestedBy(amount.field || amount.context).find((name) =>
          isSame(valueOf(amount), (prices[name] ?? NaN) * unit),
        );
      const names = amounts.map(nameOf);
      // Input and output are what a table has first, so they outweigh a chance match of a rarer price.
      const weights = [...new Set(names)].map((name) => (name ? 2 + Number(/^(in|out)put$/.test(name)) : 0));
      const isTrusted = age === 0 || isPair({ unit, names });
      return { unit, names: isTrusted ? names : [], score: isTrusted ? weights.reduce((a, b) => a + b, 0) : 0 };
    }),
  );
  const best = matches.reduce((a, b) => (b.score > a.score ? b : a), { unit: 1, names: [], score: 0 });
  const isAnchored = best.names.some((name) => name === "input" || name === "output");
  const isNamed = amounts.some(({ field, context }) => /cache|batch/i.test(field + context));
  return isAnchored || isNamed ? best : { unit: 1, names: [] };
}

function newLimit(amount: Amount, from: Model, to: Model): NewFigure | undefined {
  const [before, after] = [limitsOf(from), limitsOf(to)];
  const value = valueOf(amount);
  if (!before || !after || !LIMIT.test(nameOfMeasure(amount))) return undefined;
  const isOutput = value === before["output limit"] && value > NON_STREAMING_LIMIT && !/budget/i.test(amount.field);
  // Many tables give 200,000 for every model.
  const isWindow =
    value === before["context window"] || (value === 200_000 && /context|window/i.test(amount.field || amount.context));
  if (!isOutput && !isWindow) return undefined;
  const name = isOutput ? "output limit" : "context window";
  return { name, text: writtenLike(amount.text, after[name]) };
}

/** A bare `input` or `output` says what it measures only together with the names above it. */
function nameOfMeasure({ field, context }: Amount): string {
  return field && !/^(in|out)(put)?$/i.test(field) ? field : context;
}

function isLimit(amount: Amount): boolean {
  const name = nameOfMeasure(amount);
  const nearest = name.split(" ").slice(0, 2).join(" ");
  return LIMIT.test(name) && !MONEY.test(amount.field ? nearest : name) && valueOf(amount) >= 1000;
}

function soundsLikePrice({ field, context }: Amount): boolean {
  return field ? MONEY.test(field) || (DIRECTION.test(field) && !LIMIT.test(field)) : MONEY.test(context);
}

function mayBePrice(amount: Amount): boolean {
  return !isLimit(amount) && valueOf(amount) !== 0;
}

/** The number by which the model's published input and output prices both give one of the amounts. */
export function factorIn(amounts: readonly Amount[], model: Model): number | undefined {
  const candidates = amounts.filter(mayBePrice);
  const factors = candidates.map((amount) => valueOf(amount) / (pricesOf(model)?.input ?? NaN));
  const match = bestMatch(candidates, model, factors);
  return isPair(match) ? Number(match.unit.toPrecision(12)) : undefined;
}

/** With a `factor`, the amounts are read as that multiple of the published prices, and in no other unit. */
export function readFigures(amounts: readonly Amount[], from: Model, to: Model, factor?: number): Reading {
  const candidates = amounts.filter(mayBePrice);
  const match = bestMatch(candidates, from, factor === undefined ? UNITS : [factor]);
  const { unit, names } = match;
  const claimed = names.filter((_, index) => soundsLikePrice(candidates[index] as Amount));
  // A number that equals a price may as well be a count of retries, unless its neighbours say that it is the missing one.
  const isPartOfPair = ({ field }: Amount, name: PriceName | undefined): boolean =>
    !field || (name !== undefined && !claimed.includes(name) && !OTHER_MEASURE.test(field));
  const reading: Reading = { figures: [] };
  for (const amount of amounts) {
    const isCandidate = candidates.includes(amount);
    const name = names[candidates.indexOf(amount)];
    const isPrice = isCandidate && (soundsLikePrice(amount) || (isPair(match) && isPartOfPair(amount, name)));
    // One figure alone equals a published price by chance as often as not.
    const isByChance = !isPair(match) && RESALE.test(amount.context);
    const price = isPrice && name && !isByChance ? pricesOf(to)?.[name] : undefined;
    const isInDoubt = isCandidate && !amount.field && !Number.isInteger(valueOf(amount));
    if (price === undefined && (isPrice || isInDoubt)) reading.unknown ??= amount;
    reading.figures.push(
      name && price !== undefined
        ? { name, text: writtenLike(amount.text, price * unit), factor }
        : newLimit(amount, from, to),
    );
  }
  return reading;
}

function decimal(value: number, leastDigits = 0): string {
  const rounded = Number(value.toPrecision(12));
  const [mantissa = "", exponent] = rounded.toExponential().split("e");
  const digits = (mantissa.split(".")[1]?.length ?? 0) - Number(exponent);
  return rounded.toFixed(Math.max(leastDigits, Math.min(15, digits)));
}

/** Keeps the exponent, the separators and the padding zeros of `sample`. */
function writtenLike(sample: string, value: number): string {
  const [, mantissa = "", exponent] = /^([^e]*)(e.*)?$/i.exec(sample) ?? [];
  if (exponent) return writtenLike(mantissa, value / Number(`1${exponent}`)) + exponent;
  const fraction = mantissa.split(".")[1] ?? "";
  const isPadded = fraction.endsWith("0");
  const text = decimal(value, isPadded ? fraction.length : 0);
  return sample.includes("_") && !fraction ? text.replace(/\B(?=(\d{3})+$)/g, "_") : text;
}
