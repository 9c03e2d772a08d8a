/** Rewrites what a text says of one model, so that it says it of another in the same style. */
import { findMisdated, findModel, MODELS, respell, type Model } from "./models.js";

const FAMILY = [...new Set(MODELS.map(({ family }) => family))].join("|");
const ANY_FAMILY = new RegExp(FAMILY, "i");
const WHOLE_ID = /(?:[a-z][\w-]*[/:.])*claude-[a-z\d]+(?:[-.@:][a-z\d]+)*/g;
/** A minor version is one digit, so that a date is not taken for one. */
const VERSION = String.raw`(?<major>\d)(?:(?<point>[-._]?)(?<minor>\d))?(?!\d|\.\d)`;
const TAIL = String.raw`(?:[-_ ]v\d(?![\d.])|[-_]latest|[-_@]\d{8}| \((?:\d{4}-?\d\d-?\d\d|[a-z]{3,9}\.? \d{4})\))*`;
const FAMILY_FIRST = new RegExp(`(?<family>${FAMILY})(?<gap>[-_ ]?)${VERSION}${TAIL}`, "gi");
const VERSION_FIRST = new RegExp(
  String.raw`(?<![\d.$])${VERSION}(?<gap>[-_ ]?)(?<family>${FAMILY})(?![-_ ]?\d(?![\d,]))${TAIL}`,
  "gi",
);
const TELLS_MORE =
  /\b(?:previous\w*|former\w*|was|were|until|since|retired|deprecated|than|instead|not|yet|tuned|tested|measured|20\d\d-\d\d)\b|n['’]t\b|[$€£%]|\d[kKM]\b/i;

interface Name {
  family: string;
  gap: string;
  major: string;
  point?: string;
  minor?: string;
}

/** The model that an id stands for, even with a made-up date. */
export function modelMeantBy(id: string): Model | undefined {
  return findModel(id) ?? findMisdated(id);
}

function modelOfName({ family, major, minor = "0" }: Name): Model | undefined {
  const version = Number(`${major}.${minor}`);
  return MODELS.find((model) => model.family === family.toLowerCase() && model.version === version);
}

/** The models that a text names by family and version: in ids, parts of ids, labels or identifiers. */
export function modelsNamedIn(text: string): Model[] {
  if (!ANY_FAMILY.test(text)) return [];
  const matches = [FAMILY_FIRST, VERSION_FIRST].flatMap((pattern) => [...text.matchAll(pattern)]);
  return matches.flatMap(({ groups }) => modelOfName(groups as unknown as Name) ?? []);
}

function inCaseOf(sample: string, word: string): string {
  if (sample === sample.toUpperCase()) return word.toUpperCase();
  return sample === sample.toLowerCase() ? word : word.charAt(0).toUpperCase() + word.slice(1);
}

function versionIn({ gap, point }: Name, to: Model): string {
  return String(to.version).replace(".", point ?? (gap === " " ? "." : gap));
}

/** Ids, labels such as `Claude 3.5 Sonnet`, and names such as `SONNET_4_6`. */
export function retell(text: string, from: Model, to: Model, newId = (id: string): string => respell(id, to)): string {
  const renamed =
    (isVersionFirst: boolean) =>
    (match: string, ...rest: unknown[]): string => {
      const name = rest.at(-1) as Name;
      if (modelOfName(name) !== from) return match;
      const parts = [inCaseOf(name.family, to.family), versionIn(name, to)];
      // Up to 3.7 the version came first in Anthropic's own names; later it does only by the author's choice.
      const keepsOrder = isVersionFirst && from.version >= 4 && name.gap !== "-";
      return (keepsOrder ? parts.reverse() : parts).join(name.gap);
    };
  return text
    .replace(WHOLE_ID, (id) => (modelMeantBy(id) === from ? newId(id) : id))
    .replace(FAMILY_FIRST, renamed(false))
    .replace(VERSION_FIRST, renamed(true));
}

/** A comment that tells of the past, compares or gives figures would be false with another name in it. */
export function tellsMore(comment: string): boolean {
  return TELLS_MORE.test(comment);
}
