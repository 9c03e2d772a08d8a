// Writes docs/rules.md and docs/models.md from the code's own metadata. With --check it names stale pages instead.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

process.chdir(path.join(import.meta.dirname, ".."));

const SOURCES = ["model/result", "rules/index", "claude/models", "reports/escape", "reports/explain"];
const bundle = path.resolve("node_modules/.cache/tool-migrate-docs.mjs");
await build({
  stdin: { contents: SOURCES.map((name) => `export * from "./src/${name}.ts";`).join("\n"), resolveDir: "." },
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  outfile: bundle,
});
const source = await import(pathToFileURL(bundle).href);
const { RULE_DOCS, MODELS, RULE_NAMES, defaultTarget, markdownCode, markdownTable, markdownText, ruleMarkdown } =
  source;

const yesNo = (value) => (value ? "yes" : "no");

function rulesPage() {
  const row = (rule) => [
    `[\`${rule}\`](#${rule})`,
    markdownText(RULE_DOCS.get(rule).summary),
    yesNo(RULE_DOCS.get(rule).edits),
  ];
  return [
    "# Rules",
    "`tool-migrate explain <rule>` prints a rule's section. `--only` and `--skip` take these names; a skipped rule holds the requests that need it. `// tool-migrate-ignore [rule]: reason` above a statement leaves it alone and silences it.",
    markdownTable(["Rule", "Summary", "Edits code"], RULE_NAMES.map(row)),
    ...RULE_NAMES.map((rule) => `## ${rule}\n\n${ruleMarkdown(RULE_DOCS.get(rule))}`),
  ];
}

function destination(model) {
  const [unasked, asked] = [defaultTarget(model, false), defaultTarget(model, true)];
  if (asked === model) return "stays";
  return markdownCode(asked.id) + (unasked === model ? ", only under `--from` or `--to`" : "");
}

function modelRow(model) {
  const capped = (type) => model.offCapsEffort && (type === "disabled" || type === "between_tools");
  return [
    markdownCode(model.id),
    destination(model),
    yesNo(model.forcing),
    model.thinking.map((type) => markdownCode(type) + (capped(type) ? "†" : "")).join(", "),
    ...[model.thinksByDefault, model.effort, model.sampling, model.prefill, model.strict].map(yesNo),
  ];
}

function modelsPage() {
  const traits = ["Forcing", "Thinking types", "Thinks by default", "Effort", "Sampling", "Prefill", "Strict"];
  const retired = MODELS.filter((model) => model.retired);
  return [
    "# Models",
    "What each model accepts, and where its requests move unless `--to` names another target. The facts come from Anthropic's documentation and the SDK's types, and were not checked against the live API.",
    "Ids match whole, in the spelling of any platform: with a date or `-latest`, with Bedrock's prefix and revision, or with Vertex's `@date`. A moved id keeps its spelling; see [model ids](ids.md).",
    "## Current",
    markdownTable(["Model", "Moves to", ...traits], MODELS.filter((model) => !model.retired).map(modelRow)),
    "† Only at effort `high` or lower.",
    "Forcing is a `tool_choice` of `any` or `tool`. Sampling is a non-default `temperature`, `top_p` or `top_k`.",
    "## Retired",
    "Requests on these already fail on the Claude API, so reports put them first. Bedrock and Vertex set their own dates.",
    markdownTable(
      ["Model", "Moves to"],
      retired.map((model) => [markdownCode(model.id), destination(model)]),
    ),
  ];
}

const pages = [
  { file: "docs/rules.md", origin: "src/rules", blocks: rulesPage() },
  { file: "docs/models.md", origin: "src/claude/models.ts", blocks: modelsPage() },
];
for (const { file, origin, blocks } of pages) {
  const text = `${[`<!-- Written by scripts/docs.mjs from ${origin}. -->`, ...blocks].join("\n\n")}\n`;
  if (!process.argv.includes("--check")) fs.writeFileSync(file, text);
  else if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text) {
    console.error(`${file} is out of date. Run: node scripts/docs.mjs`);
    process.exitCode = 1;
  }
}
