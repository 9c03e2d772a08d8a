/** Claude's ids and display names as they stand in any text, gateways' spellings included. */
import { findModel, MODELS, type Model } from "./models.js";

const FAMILY = [...new Set(MODELS.map(({ family }) => family))].join("|");
const VERSION = String.raw`\d(?:[-.]\d{1,2})?(?!\d)`;
/** Nothing but a family, a version, a date and a revision, so a match cannot run on into a secret. */
const ID = String.raw`claude-(?:(?:${FAMILY})-${VERSION}|${VERSION}-(?:${FAMILY}))(?:-latest|(?:-v2)?[-@]\d{8})?(?:-v\d(?::\d)?)?`;
const CAPITALISED = FAMILY.replace(/\b\w/g, (letter) => letter.toUpperCase());

export const MODEL_ID: RegExp = new RegExp(String.raw`\b${ID}(?!\w)`, "g");
export const DISPLAY_NAME: RegExp = new RegExp(
  String.raw`\b(?:(?:${CAPITALISED}) \d(?:\.\d)?|Claude \d(?:\.\d)? (?:${CAPITALISED}))(?!\.?\w)`,
  "g",
);

/** The model that an id or a display name stands for, whichever of its family and version comes first. */
export function modelIn(name: string): Model | undefined {
  const family = new RegExp(FAMILY).exec(name.toLowerCase())?.[0];
  const version = new RegExp(`(?<=[- ])${VERSION}`).exec(name)?.[0].replace(".", "-").replace(/-0$/, "");
  return findModel(`claude-${family}-${version}`) ?? findModel(`claude-${version}-${family}`);
}

/** Claude 2 and Claude Instant, which belong to no family. */
const BEFORE_CLAUDE_3 = /claude-(?:instant|v?[12](?![\w-]))/;

/** What to tell the owner of an id that has no place among the models. */
export function unknownIdMessage(id: string): string {
  return BEFORE_CLAUDE_3.test(id)
    ? `${id} is retired and has no direct successor. Choose a current model for it.`
    : `${id} matches no Claude model that this tool knows, so a request for it may fail with HTTP 404. Check the spelling.`;
}
