/** Finds the scripts in a component or a page, and the code in the markup around them. */
import { htmlLibrary } from "../files/libraries.js";
import { PAGE } from "../files/list.js";

export const HAS_MARKUP = /\.(?:vue|svelte|astro|html?)$/;
const SCRIPT_TYPE = /^(?:|module|ts|(?:text|application)\/(?:(?:java|ecma|type)script|babel|jsx))$/i;
/** The attributes that hold code in Vue, Alpine and plain HTML. */
const CODE_ATTRIBUTE = /^(?:[:@#]|[vx]-|on)/i;
/** A `<` in it would open a tag. */
const SVELTE_CONDITION = /\{(?:#if|:else if) [^{}\n]*\}/g;
const FENCE = "---";

export interface Range {
  start: number;
  end: number;
}

export interface Script extends Range {
  language: "js" | "ts" | "tsx";
  /** What it declares at its top is global. */
  isClassic: boolean;
}

export interface Markup {
  scripts: Script[];
  /** The `src` of each script that it loads. */
  loads: string[];
  /** The attributes that hold code, with their names. */
  attributes: Range[];
}

/** A `---` line may also stand in a template literal, so the fence that closes is the first after whole code. */
function frontmatterOf(text: string, parses: (code: string) => boolean): Script | undefined {
  const start = /^(?:\s|<!--[^]*?-->)*---/.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const fences = [...text.slice(start).matchAll(/(?<=\n[ \t]*)---/g)].map(({ index }) => start + index);
  const end = (fences.length > 1 && fences.find((fence) => parses(text.slice(start, fence)))) || fences[0];
  return end === undefined ? undefined : { start, end, language: "ts", isClassic: false };
}

function languageOf(path: string, attributes: Record<string, string>): Script["language"] {
  const { lang = "", type = "" } = attributes;
  if (lang === "tsx") return "tsx";
  const isBundledByAstro = path.endsWith(".astro") && Object.keys(attributes).length === 0;
  return isBundledByAstro || /^(?:ts|typescript)$/.test(lang) || /^ts$|typescript/.test(type) ? "ts" : "js";
}

export function findScripts(path: string, text: string, parses: (code: string) => boolean): Markup {
  const frontmatter = path.endsWith(".astro") ? frontmatterOf(text, parses) : undefined;
  const from = frontmatter ? frontmatter.end + FENCE.length : 0;
  const markup: Markup = { scripts: frontmatter ? [frontmatter] : [], loads: [], attributes: [] };
  const isPage = PAGE.test(path);
  let open: Omit<Script, "end"> | undefined;
  // A script in Svelte's head is output, and often built from strings.
  let isInHead = false;
  const parser = new (htmlLibrary().Parser)(
    {
      onattribute(name) {
        if (CODE_ATTRIBUTE.test(name)) markup.attributes.push({ start: parser.startIndex, end: parser.endIndex });
      },
      onopentag(name, attributes) {
        isInHead ||= name === "svelte:head";
        if (name !== "script" || isInHead || !SCRIPT_TYPE.test(attributes.type ?? "")) return;
        if (attributes.src) markup.loads.push(attributes.src);
        const isClassic = isPage && attributes.type !== "module";
        open = { start: parser.endIndex + 1, language: languageOf(path, attributes), isClassic };
      },
      onclosetag(name, isImplied) {
        if (name === "svelte:head") isInHead = false;
        if (open && !isImplied) markup.scripts.push({ ...open, end: parser.startIndex });
        open = undefined;
      },
    },
    { decodeEntities: false, recognizeSelfClosing: !isPage },
  );
  parser.end(" ".repeat(from) + text.slice(from).replace(SVELTE_CONDITION, blank));
  return markup;
}

export function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

/** Blanks the markup, so that offsets in the scripts stay those of the file. */
export function scriptsOnly(text: string, scripts: readonly Script[]): string {
  let code = "";
  for (const { start, end } of scripts) {
    const script = text.slice(start, end);
    const gap = blank(text.slice(code.length, start));
    // One script's last comment or statement must not run on into the next script.
    const separator = /^\s*[([`+-]/.test(script) ? "\n;" : "\n ";
    code += (code ? separator + gap.slice(separator.length) : gap) + script;
  }
  return code + blank(text.slice(code.length));
}
