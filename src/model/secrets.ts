/** Hides credentials in text that is shown. A mask is as long as what it hides, so lines and columns still hold. */

const SECRET_NAME = String.raw`(?:(?:api|access|secret|private|auth|license|signing|[_-])key|secret|passw(?:or)?d|passphrase|(?<![a-z])pass|pwd|token|credentials?|authorization|dsn)`;
/** What may stand between a name and its value: the end of a quoted key, a type, and an assignment or a default. */
const ASSIGNED = String.raw`["'\]]{0,2}(?:\s?:\s?string)?\s{0,40}(?:[:=]|\|\||\?\?)\s{0,40}`;
const QUOTE = "[\"'`]";
const UNQUOTED = "[^\\s\"'`]";

/** In each pattern, the first group is shown and the second is hidden. */
const pattern = (lead: string, secret: string, flags = "g"): RegExp => new RegExp(`(${lead})(${secret})`, flags);

const QUOTED_SECRET = `(?!\\$\\{)${UNQUOTED}{6,}(?=${QUOTE})`;

const ANYWHERE = [
  pattern(String.raw`\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|xox[a-z]-|AKIA|ASIA|AIza)`, String.raw`[\w-]{12,}`),
  pattern(String.raw`(?<![\w-])eyJ`, String.raw`[\w-]{8,}\.[\w.-]+`),
  pattern("-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----", "[^-]+(?=-----END)"),
  pattern(String.raw`://[^\s:/@]{0,100}:`, String.raw`[^\s/@$]{1,200}(?=@)`),
  pattern(String.raw`\bBearer `, String.raw`[\w.~+/=-]{16,}`),
  pattern(SECRET_NAME + ASSIGNED + QUOTE, QUOTED_SECRET, "gi"),
  // In lower case and with nothing before it, `key` mostly names a field.
  pattern(String.raw`\bKEY` + ASSIGNED + QUOTE, QUOTED_SECRET),
  // `headers.set("x-api-key", "…")`
  pattern(String.raw`\(${QUOTE}[\w-]{0,40}?${SECRET_NAME}${QUOTE},\s{0,40}${QUOTE}`, QUOTED_SECRET, "gi"),
  // In the query of a URL.
  pattern(String.raw`[?&](?:key|sig|[\w-]{0,40}?${SECRET_NAME})=`, String.raw`[\w.~+/%-]{6,}`, "gi"),
];

/** YAML and its like need no quotes. */
const IN_CONFIG = pattern(`${SECRET_NAME}${QUOTE}?[ \\t]*[:=][ \\t]*`, `(?!\\$)${UNQUOTED}+`, "gi");
const ANY_QUOTED_VALUE = pattern(`[:=|?]\\s{0,40}${QUOTE}`, "[^\\r\\n\"'`]+(?=[\"'`])");
const ANY_VALUE = pattern("[:=][ \\t]*", "[^\\r\\n]+");

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|html?)$/;
const ENV_LIKE = /(?:^|[\\/.])(?:env|secrets?|credentials?)(?:\.[^\\/]*)?$/i;
const MODEL_ID = /^["']?[\w./:-]*claude-[\w.:@-]+["',]*$/;

const LONG_WORD = /(?<![\w+/-])[\w+/-]{24,}/g;
/** Names such as `base64ToUint8Array` have fewer. */
const FEWEST_NUMBERS = 3;

function stars(secret: string): string {
  return secret.replace(/[^\r\n]/g, "*");
}

function looksRandom(word: string): boolean {
  const parts = word.split(/[/_-]/).filter((part) => part.length >= 12);
  return (parts.join(" ").match(/\d+/g)?.length ?? 0) >= FEWEST_NUMBERS;
}

/** A file whose name says that any of its values may be a credential. */
export function isEnvLike(file: string): boolean {
  return ENV_LIKE.test(file);
}

function patternsFor(file: string | undefined): RegExp[] {
  if (file === undefined) return ANYWHERE;
  if (SCRIPT.test(file)) return isEnvLike(file) ? [...ANYWHERE, ANY_QUOTED_VALUE] : ANYWHERE;
  return [...ANYWHERE, isEnvLike(file) ? ANY_VALUE : IN_CONFIG];
}

/** `text` is the content of `file`, or else a message. */
export function maskSecrets(text: string, file?: string): string {
  const hide = (whole: string, lead: string, secret: string): string =>
    MODEL_ID.test(secret) ? whole : lead + stars(secret);
  let masked = text;
  for (const secrets of patternsFor(file)) masked = masked.replace(secrets, hide);
  return masked.replace(LONG_WORD, (word) => (looksRandom(word) ? stars(word) : word));
}
