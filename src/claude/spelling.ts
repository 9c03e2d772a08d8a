/** The parts of a model id, as platforms and routers put it together. */

/** OpenRouter and Vercel's gateway write `anthropic/claude-sonnet-5.5`; Mastra and LiteLLM write `…-5-5`. */
export type Router = "openrouter" | "vercel" | "mastra" | "litellm";

/** What an id alone does not tell. */
export interface Destination {
  router?: Router;
  /** The Bedrock prefix to write in place of the id's own. */
  profile?: string;
}

export interface IdParts {
  /** What a router reads, such as `openrouter/anthropic/`; a name in a registry and its colon; or the start of an ARN. */
  route: string;
  isBedrock: boolean;
  /** Bedrock's inference profile, such as `us`. */
  profile: string | undefined;
  /** `claude-sonnet-4-5`, with dashes even where it is written with a dot. */
  name: string;
  hasDot: boolean;
  /** `-latest`, or a date with what leads up to it. */
  snapshot: string;
  date: string | undefined;
  /** A router's suffix that carries over to other models, such as `:online`. */
  variant: string;
}

const PROVIDER =
  "(?:anthropic|openrouter|vercel|netlify|gateway|litellm|(?:amazon-)?bedrock|converse|invoke|(?:google-)?vertex|azure)";
const ROUTE = String.raw`(?:${PROVIDER}[a-z_-]*[/:])*|[a-zA-Z][\w-]*:|arn:aws[\w:-]*:inference-profile/`;
const BEDROCK = String.raw`(?:(?!anthropic)(?<profile>[a-z-]+)\.)?anthropic\.`;
const NAME = String.raw`claude-(?:[a-z]+-\d(?:[-.]\d)?|\d(?:[-.]\d)?-[a-z]+)`;
const SNAPSHOT = String.raw`-latest|(?:-v2)?[-@](?<date>\d{8})`;
const DROPPED = String.raw`-v\d(?::\d)?|:beta|:thinking`;
const VARIANT = String.raw`:online|:nitro|:floor|@default|\[1m\]`;
const ID = new RegExp(
  `^(?<route>${ROUTE})(?<bedrock>${BEDROCK})?(?<name>${NAME})(?<snapshot>${SNAPSHOT})?(?:${DROPPED})?(?<variant>${VARIANT})?$`,
);

export function partsOf(id: string): IdParts | undefined {
  const groups = id.length < 200 ? ID.exec(id)?.groups : undefined;
  if (!groups) return undefined;
  const { route = "", bedrock, profile, name = "", snapshot = "", date, variant = "" } = groups;
  return {
    route,
    isBedrock: bedrock !== undefined,
    profile,
    name: name.replace(".", "-"),
    hasDot: name.includes("."),
    snapshot,
    date,
    variant,
  };
}
