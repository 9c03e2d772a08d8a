/** However a file is laid out, it gets the same migration, in its own style, and nothing else in it changes. */
import fc from "fast-check";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { migrateTexts } from "./project.js";

/** Calls for each kind of edit: a replacement, an insertion, a removal, an orphaned constant and a new statement. */
const PROGRAM = `import Anthropic from "@anthropic-ai/sdk";

const TEMPERATURE = 0.2;
const client = new Anthropic();

export async function label(text: string) {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    temperature: TEMPERATURE,
    system: "Trie les messages reçus 📦",
    tools: [
      {
        name: "set_label",
        input_schema: {
          type: "object",
          properties: {
            label: { type: "string" },
          },
          required: ["label"],
        },
      },
    ],
    tool_choice: {
      type: "tool",
      name: "set_label",
    },
    messages: [{ role: "user", content: text }],
    thinking: { type: "disabled" },
  });
  const first = response.content[0];
  return first.type === "tool_use" ? first.input : null;
}

export function unrelated(rows: string[]) {
  return { model: "日本語", temperature:   rows[0] };
}
`;
const TOKENS = PROGRAM.match(/"[^"]*"|[\w.]+|===|\s+|./gu) ?? [];
/** The only words that this migration has reason to take out. */
const REMOVABLE = new Set(
  "const TEMPERATURE temperature 0 2 claude opus 4 6 1024 type tool name set_label thinking disabled".split(" "),
);

const places = fc.uniqueArray(fc.nat(TOKENS.length - 1), { maxLength: 25, size: "max" });
const layouts = fc.record({
  eol: fc.constantFrom("\n", "\r\n"),
  bom: fc.constantFrom("", "\uFEFF"),
  indent: fc.constantFrom("  ", "    ", "\t"),
  quote: fc.constantFrom('"', "'"),
  semi: fc.constantFrom(";", ""),
  trailingCommas: fc.boolean(),
  oneLine: fc.boolean(),
  joined: places,
  blockComments: places,
  lineComments: places,
});
type Layout = typeof layouts extends fc.Arbitrary<infer T> ? T : never;

function layOut(layout: Layout): string {
  const spell = (token: string, index: number): string => {
    if (token === ";") return layout.semi;
    if (token === "," && /^[}\]]/.test(TOKENS[index + 2] ?? "")) return layout.trailingCommas ? "," : "";
    if (!token.includes("\n")) return token.replaceAll('"', layout.quote);
    const lineBreak = token.replaceAll("\n", layout.eol).replaceAll("  ", layout.indent);
    if (layout.lineComments.includes(index)) return ` // note${index} ü${lineBreak}`;
    const isInLiteral = token.includes("    ") || TOKENS[index - 1] === ",";
    return isInLiteral && (layout.oneLine || layout.joined.includes(index)) ? " " : lineBreak;
  };
  const comment = (index: number): string => (layout.blockComments.includes(index) ? `/* note${index} 😀 */` : "");
  return layout.bom + TOKENS.map((token, index) => comment(index) + spell(token, index)).join("");
}

/** The syntax tree without layout, comments or the spelling of strings. */
function meaningOf(text: string): string {
  const describe = (node: ts.Node): string => {
    const children: string[] = [];
    ts.forEachChild(node, (child) => void children.push(describe(child)));
    return children.length > 0 ? `${node.kind}(${children.join("\n")})` : ((node as ts.Identifier).text ?? node.kind);
  };
  return describe(ts.createSourceFile("label.ts", text, ts.ScriptTarget.Latest));
}

const commentsOf = (text: string): string[] => text.match(/\/\* note\d+ 😀 \*\/|\/\/ note\d+ ü/gu)?.sort() ?? [];
/** A comment may leave with the line that it stands on. */
function mustStay(comment: string): boolean {
  const lineNumber = TOKENS.slice(0, Number(/\d+/.exec(comment)))
    .join("")
    .split("\n").length;
  return !/TEMPERATURE|thinking/.test(PROGRAM.split("\n")[lineNumber - 1] ?? "");
}
const WIDE_LINES = `${"wide(); ".repeat(15)}wide();\n`.repeat(3);
const bystanderOf = (text: string): string => text.slice(text.lastIndexOf("export"));

test("any layout gives the same migration, and keeps the comments, the style and the other bytes", async () => {
  const migrated = async (code: string) => (await migrateTexts({ "label.ts": code })).after["label.ts"] ?? "";
  const expected = await migrated(PROGRAM);
  // A guard takes more statements in a narrow file.
  const meanings = [expected, await migrated(`${PROGRAM}${WIDE_LINES}`)].map((it) =>
    meaningOf(it.replace(WIDE_LINES, "")),
  );
  expect(expected).toMatch(/claude-opus-5-5[^]*strict: true[^]*"auto"[^]*throw new Error/);

  const property = fc.asyncProperty(layouts, async (layout) => {
    const before = layOut(layout);
    const { changes } = await migrateTexts({ "label.ts": before });
    const { after, splices } = changes[0] ?? { after: before, splices: [] };
    const shown = `${before}\nbecame\n${after}`;
    expect(meanings, shown).toContain(meaningOf(after));
    expect(commentsOf(after).filter(mustStay), shown).toEqual(commentsOf(before).filter(mustStay));

    expect(after.startsWith(`${layout.bom}import`) || layout.blockComments.includes(0), shown).toBe(true);
    expect(new Set(after.match(/\r?\n/g)), shown).toEqual(new Set([layout.eol]));
    expect(after, shown).toContain(`${layout.quote}auto${layout.quote}`);
    expect(after.includes(";"), shown).toBe(layout.semi === ";");

    expect(bystanderOf(after), shown).toBe(bystanderOf(before));
    const spliced = splices.reduceRight(
      (all, { start, end, text }) => all.slice(0, start) + text + all.slice(end),
      before,
    );
    expect(spliced, shown).toBe(after);
    const lostWords = splices.flatMap(({ start, end, text }) =>
      (before.slice(start, end).match(/\b(?!note)\w+/g) ?? []).filter(
        (word) => !text.includes(word) && !REMOVABLE.has(word),
      ),
    );
    expect(lostWords, shown).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
