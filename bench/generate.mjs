// Seeded source trees: the same seed gives the same bytes on every machine.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const NOUNS = "account invoice order ticket report session comment shipment review payment contact budget".split(" ");
const IMPORT_SDK = 'import Anthropic from "@anthropic-ai/sdk";\n';
const MODEL = 'export const MODEL = "claude-sonnet-4-6";\n';
const CLIENT = `${IMPORT_SDK}\nexport const client = new Anthropic();\n${MODEL}`;
const WRAPPER = `${IMPORT_SDK}import { client, MODEL } from "./client.js";

export async function callTool(tool: Anthropic.Tool, text: string) {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    tools: [tool],
    tool_choice: { type: "tool", name: tool.name },
    messages: [{ role: "user", content: text }],
  });
  return response.content.find((block) => block.type === "tool_use")?.input;
}
`;

/** Returns a function that draws a whole number below its argument (Park and Miller's generator). */
function seeded(seed) {
  let state = seed;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

function range(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}

function tool(index) {
  return `{
      name: "record_${index}",
      description: "Records the topic and the tags of one message. Call it once for every message that you are given.",
      input_schema: {
        type: "object",
        properties: { topic: { type: "string" }, tags: { type: "array", items: { type: "string" } } },
        required: ["topic", "tags"],
      },
    }`;
}

function directRequest(index) {
  return `
export async function extract${index}(text: string) {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "disabled" },
    tools: [${tool(index)}],
    tool_choice: { type: "tool", name: "record_${index}" },
    messages: [{ role: "user", content: text }],
  });
  const block = response.content[0];
  return block.type === "tool_use" ? block.input : undefined;
}
`;
}

const direct = (index) => `import { client, MODEL } from "../llm/client.js";\n${directRequest(index)}`;

const wrapped = (index) => `import { callTool } from "../llm/call-tool.js";

export function extract${index}(text: string) {
  return callTool(
    ${tool(index)},
    text,
  );
}
`;

/** Ordinary code. Some of it uses the words that a text search looks for, as real projects do. */
function ordinaryFunction(name, draw, extension) {
  const noun = NOUNS[draw(NOUNS.length)];
  const typed = (type) => (extension === "js" ? "" : `: ${type}`);
  const decoy =
    ["state.messages.length", "state.content[0]", "JSON.stringify(state.input)"][draw(150)] ?? "state.label";
  const result =
    extension === "tsx"
      ? `<ul title={${decoy}}>{[...totals].map(([id, total]) => <li key={id}>{total}</li>)}</ul>`
      : `{ label: ${decoy}, totals: [...totals].sort((a, b) => b[1] - a[1]).slice(0, ${1 + draw(50)}) }`;
  return `
/** Totals each open ${noun} by its owner. */
export function ${name}(rows${typed("{ owner: string; amount: number; open: boolean }[]")}, state${typed("any")}) {
  const totals = new Map();
  for (const ${noun} of rows.filter((row) => row.open && row.amount > ${draw(1000)})) {
    if (!${noun}.owner) throw new Error(\`A ${noun} of \${${noun}.amount} has no owner\`);
    totals.set(${noun}.owner, (totals.get(${noun}.owner) ?? 0) + ${noun}.amount);
  }
  return ${result};
}
`;
}

/** Files of 2 to 16 functions, each importing some earlier files, and one in twenty a request. */
function ordinaryFiles(count, requests, draw) {
  const stem = (index) => `${NOUNS[index % NOUNS.length]}${Math.floor(index / 240)}/module${index}`;
  return range(count, (index) => {
    const extension = ["js", "tsx", "tsx", "tsx"][draw(10)] ?? "ts";
    const imported = new Set(range(Math.min(index, draw(6)), () => draw(index)));
    const lines = [...imported].map((other) => `import { total${other}_0 } from "../${stem(other)}.js";\n`);
    if (requests > 0 && draw(20) === 0) {
      const request = draw(requests);
      lines.push(`import { extract${request} } from "../requests/extract${request}.js";\n`);
    }
    const functions = range(2 + draw(15), (place) => ordinaryFunction(`total${index}_${place}`, draw, extension));
    return [`src/${stem(index)}.${extension}`, [...lines, ...functions].join("")];
  });
}

function requestFiles(count, write) {
  return [
    ["src/llm/client.ts", CLIENT],
    ["src/llm/call-tool.ts", WRAPPER],
    ...range(count, (index) => [`src/requests/extract${index}.ts`, write(index)]),
  ];
}

const application = (files, requests) => (draw) => [
  ...ordinaryFiles(files - requests, requests, draw),
  ...requestFiles(requests, (index) => (index % 3 === 2 ? wrapped : direct)(index)),
];

/** Requests that reach the API through a chain of shared wrappers, each of which other code imports too. */
function layeredFiles(count, layers = 3) {
  const layer = (depth) => {
    const inner = depth === 0 ? ["callTool", "call-tool"] : [`layer${depth - 1}`, `layer${depth - 1}`];
    return [
      `src/llm/layer${depth}.ts`,
      `import type Anthropic from "@anthropic-ai/sdk";\nimport { ${inner[0]} } from "./${inner[1]}.js";\n\nexport const layer${depth} = (tool: Anthropic.Tool, text: string) => ${inner[0]}(tool, text.trim());\n`,
    ];
  };
  const outermost = `layer${layers - 1}`;
  const caller = (index) => wrapped(index).replaceAll("callTool", outermost).replace("call-tool", outermost);
  return [...range(layers, layer), ...requestFiles(count, caller)];
}

function tableFile(rows) {
  const row = (index) =>
    `  task${index}: { model: "claude-sonnet-4-6", max_tokens: 1024, tools: [${tool(index)}], tool_choice: { type: "tool", name: "record_${index}" } },\n`;
  return `${CLIENT}
const TASKS = {\n${range(rows, row).join("")}};

export async function run(task, text) {
  const response = await client.messages.create({ ...TASKS[task], messages: [{ role: "user", content: text }] });
  return response.content[0].input;
}
`;
}

const throughAiSdk = (index) => `import { generateText } from "ai";
import { model } from "../llm/ai-sdk.js";

export async function extract${index}(prompt: string) {
  return (await generateText({ model, temperature: 0, prompt })).text;
}
`;

const throughLangChain = (index) => `import { ChatAnthropic } from "@langchain/anthropic";

export async function extract${index}(prompt: string) {
  return (await new ChatAnthropic({ model: "claude-sonnet-4-6", temperature: 0 }).invoke(prompt)).text;
}
`;

const AI_SDK_MODEL = [
  "src/llm/ai-sdk.ts",
  'import { anthropic } from "@ai-sdk/anthropic";\n\nexport const model = anthropic("claude-sonnet-4-6");\n',
];

const configFile = (rows) => [
  "config/tasks.yaml",
  range(rows, (index) => `task${index}:\n  model: claude-sonnet-4-6\n  retries: 3\n`).join(""),
];

const GROWING = {
  table: (count) => [["src/tasks.js", tableFile(count)]],
  layers: layeredFiles,
  "ai-sdk": (count) => [AI_SDK_MODEL, ...requestFiles(count, throughAiSdk)],
  langchain: (count) => requestFiles(count, throughLangChain),
  config: (count) => [configFile(count), ...requestFiles(1, direct)],
  constant: (count) => requestFiles(count, direct),
  wrapper: (count) => requestFiles(count, wrapped),
  file: (count) => [["src/requests.ts", CLIENT + range(count, directRequest).join("")]],
};

/** Each gives the `[path, text]` pairs of a tree. */
export const TREES = {
  small: application(60, 4),
  app: application(2500, 20),
  wrappers: (draw) => [...ordinaryFiles(500, 100, draw), ...layeredFiles(100)],
  "depth-6": () => layeredFiles(100, 5),
  "depth-60": () => layeredFiles(100, 59),
  "no-claude": (draw) => ordinaryFiles(2500, 0, draw),
  ...Object.fromEntries(
    Object.entries(GROWING).flatMap(([name, make]) => [200, 2000].map((n) => [`${name}-${n}`, () => make(n)])),
  ),
};

const DEPENDENCIES = {
  "@anthropic-ai/sdk": "^0.137.0",
  "@ai-sdk/anthropic": "^3.0.125",
  "@langchain/anthropic": "^1.6.12",
  ai: "^6.0.300",
};

export function generate(name, root, seed) {
  const dependencies = name === "no-claude" ? {} : DEPENDENCIES;
  const manifest = ["package.json", JSON.stringify({ name, type: "module", dependencies })];
  for (const [file, text] of [manifest, ...TREES[name](seeded(seed))]) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  // Real projects are in git, which changes how the tools list files.
  for (const args of ["init -q", "add -A"]) execFileSync("git", args.split(" "), { cwd: root });
}
