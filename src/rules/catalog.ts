/** What each rule is for, as plain data. It drives `explain`, SARIF help, the HTML report and docs/rules.md. */

import type { RuleName } from "../model/result.js";

/** Plain text; backticks mark code. */
interface RuleInfo {
  summary: string;
  why: string;
  does: string;
  /** What is left for a person. */
  todo: string;
  /** Whether the tool writes `after` itself. */
  edits: boolean;
  before: string;
  after: string;
}

export const CATALOG: Record<RuleName, RuleInfo> = {
  "forced-tool-choice": {
    summary: "Replaces a forced tool choice with `auto` and an instruction.",
    why: "Sonnet and Opus 5.5 and later answer a `tool_choice` of `any` or `tool` with HTTP 400, in token counting and batches too.",
    does: "Sets the choice to `auto`, adds a sentence that asks for the tool after the existing prompt, and adds the `missing-tool-call` guard: all three or none. `disable_parallel_tool_use` stays. So does forcing, where the target accepts it.",
    todo: "Check that the tool's description says when to call it. A held request keeps its model and its forcing until you clear the root cause that the report names.",
    edits: true,
    before: `system: "You sort tickets.",\ntool_choice: { type: "tool", name: "classify" },`,
    after: `system: "You sort tickets.\\n\\nRespond by calling the classify tool.",\ntool_choice: { type: "auto" },`,
  },
  "missing-tool-call": {
    summary: "Makes a skipped, refused or cut-off tool call loud.",
    why: "Without forcing, the model can answer in prose. That, a refusal and a reply cut off at `max_tokens` are all HTTP 200, so no error rate shows them.",
    does: "Throws right after the response if it was cut off or holds no call. Your own `if` for a missing call stays; if it returns or carries on, it gains a `console.warn` and a review finding. Where no guard can be placed, the request is held.",
    todo: "A fallback that forcing kept idle can now run. Decide whether it should retry, throw or stay.",
    edits: true,
    before: "const response = await client.messages.create(request);",
    after:
      'const response = await client.messages.create(request);\nif (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {\n  throw new Error(`No complete classify call from ${response.model}: ${response.stop_reason}`);\n}',
  },
  "strict-tool": {
    summary: "Adds `strict: true` to tools whose schema allows it.",
    why: "A strict tool's input follows its schema. But the API rejects many schema keywords under `strict`, and a closed object without `properties` can only come back empty.",
    does: "Adds `strict: true`, and `additionalProperties: false` on every object, where the whole schema is visible and nothing is rejected or lost. Moves a `strict` found on `tool_choice`. With more than five tools, only one forced by name gets it. Bedrock requests and `strict: false` are left alone.",
    todo: "Nothing: a tool left as it was is no worse than before. Its hint names the keyword in the way; check that constraint in code instead, and run again.",
    edits: true,
    before: `name: "classify",\ninput_schema: {\n  type: "object",\n  properties: { label: { type: "string" } },\n},`,
    after: `name: "classify",\nstrict: true,\ninput_schema: {\n  type: "object",\n  properties: { label: { type: "string" } },\n  additionalProperties: false,\n},`,
  },
  thinking: {
    summary: "Rewrites `thinking` as the target needs, and leaves room in `max_tokens`.",
    why: "Sonnet and Opus 5.5 reject `disabled` and token budgets, and think when `thinking` is omitted. Thinking is billed and counts against `max_tokens`.",
    does: "Keeps thinking off where the target allows it, which on Sonnet 5.5 is `between_tools`. Elsewhere it sets the effort to `low` and raises `max_tokens`. A budget becomes `adaptive`.",
    todo: "No budget maps to an effort, so measure cost and quality and set `output_config.effort` to suit.",
    edits: true,
    before: `thinking: { type: "disabled" },`,
    after: `thinking: { type: "between_tools" },`,
  },
  model: {
    summary: "Moves the model id where it is written.",
    why: "A request on a retired model fails. Newer models accept other settings, so the id has to move together with the rest of the request.",
    does: "Moves Sonnet, Opus and retired Haiku ids to their own family at 5.5, or to `--to`, in the platform's spelling. Haiku 4.5 moves only under `--from` or `--to`. An id that is also a table key or stands in a condition moves only if the outcome stays the same.",
    todo: "Add the new id to price tables and allow-lists. Where the id comes from the environment or a database, change it there, then run again.",
    edits: true,
    before: `model: "claude-sonnet-4-6",`,
    after: `model: "claude-sonnet-5-5",`,
  },
  sampling: {
    summary: "Removes sampling parameters that the target rejects.",
    why: "Opus 4.7 and every later model answer a non-default `temperature`, `top_p` or `top_k` with HTTP 400.",
    does: "Removes them from requests that move to such a model.",
    todo: "If you relied on them for steady or varied output, ask for that in the prompt and check the results.",
    edits: true,
    before: "max_tokens: 1024,\ntemperature: 0.2,",
    after: "max_tokens: 1024,",
  },
  prefill: {
    summary: "Reports a conversation that ends with an assistant turn.",
    why: "From 4.6 on, a prefilled reply is answered with HTTP 400.",
    does: "Reports the prefill and holds the request, as the code that reads the reply usually depends on it.",
    todo: "Remove the turn and ask for the format in the prompt, or use `output_config.format` for JSON. Then run again.",
    edits: false,
    before: `messages: [\n  { role: "user", content: question },\n  { role: "assistant", content: "{" },\n],`,
    after: `messages: [\n  { role: "user", content: question },\n],\noutput_config: { format: { type: "json_schema", schema } },`,
  },
  "content-index": {
    summary: "Finds reads of a response's content by position.",
    why: "The first block can be thinking, prose before a tool call or a fallback marker, and a refusal can have no block at all.",
    does: "Selects by type where the migration would break the read and the wanted type is evident. Asks for review where it is not evident, and gives a hint where the first block stays the same.",
    todo: "Select the block by its `type`, and handle its absence.",
    edits: true,
    before: "const block = response.content[0];",
    after: `const block = response.content.find((block) => block.type === "tool_use");`,
  },
  "stringified-input": {
    summary: "Finds regex and substring matches on stringified tool input.",
    why: "Such a match depends on key order and escaping, and also matches inside other fields. It can stop matching with no error.",
    does: "Reports the match and marks it with a `TODO(tool-migrate)` comment.",
    todo: "Read the field from the parsed input.",
    edits: false,
    before: `if (JSON.stringify(call.input).includes('"urgent":true')) page();`,
    after: "if (call.input.urgent === true) page();",
  },
  "sdk-version": {
    summary: "Says what a newer `@anthropic-ai/sdk` would unlock.",
    why: "The SDK types `strict` from 0.72, `effort` from 0.73 and `between_tools` from 0.129.",
    does: "Gives one hint for each package. On an older SDK, `between_tools` is cast with `as never`, and `strict` and `effort` are left out where the types lack them.",
    todo: "Install `@anthropic-ai/sdk@0.137` and run again, which removes the casts. Take 1.x as a separate step: it rejects sampling parameters on every model.",
    edits: false,
    before: `"@anthropic-ai/sdk": "^0.60.0"`,
    after: `"@anthropic-ai/sdk": "^0.137.0"`,
  },
  framework: {
    summary: "Finds frameworks and gateways that force a tool on Claude.",
    why: "The framework builds the request. Depending on its version, it sends the forced choice and gets HTTP 400, or sends `auto` and no longer guarantees the call.",
    does: "Reports the call with that framework's own remedy, and makes no edit. It knows the AI SDK, LangChain and agent-kit; an OpenAI-shaped client that reaches Claude gets a hint.",
    todo: "With the AI SDK, upgrade `@ai-sdk/anthropic`, ask for the tool in the prompt and check that the call came. With LangChain, use the `jsonSchema` method.",
    edits: false,
    before: "model.withStructuredOutput(schema);",
    after: `model.withStructuredOutput(schema, { method: "jsonSchema" });`,
  },
  "leftover-reference": {
    summary: "Lists tests, labels and config that still name the old model or choice.",
    why: "A test that asserts the old request fails, a label misleads, and a config value can put the old model back.",
    does: "Reports them once for each file and id, also outside the given paths, along with retired ids and ids that match no known model. Past 20 files it counts the rest. It prints nothing else from an env file.",
    todo: "Update those that describe the migrated request. Keep those that record the past.",
    edits: false,
    before: `expect(sent.model).toBe("claude-sonnet-4-6");`,
    after: `expect(sent.model).toBe("claude-sonnet-5-5");`,
  },
  "tools-not-array": {
    summary: "Finds `tools` that is not an array, or is empty while a choice is set.",
    why: "The tools never reach the model, so it cannot call one.",
    does: "Reports the value.",
    todo: "Pass the array itself, with at least one tool in it.",
    edits: false,
    before: "tools: { tools: [search] },",
    after: "tools: [search],",
  },
  "tool-schema": {
    summary: "Finds input schemas that contradict themselves or their examples.",
    why: "The API rejects the tool, or the model is told to fill in a field that is not there.",
    does: 'Reports a root that is not `type: "object"`, a `required` name with no property, and an `input_examples` entry that breaks the schema or stands on a server tool.',
    todo: "Correct the schema or the example.",
    edits: false,
    before: `properties: { query: { type: "string" } },\nrequired: ["q"],`,
    after: `properties: { query: { type: "string" } },\nrequired: ["query"],`,
  },
  "tool-description": {
    summary: "Finds tools that give the model too little reason to call them.",
    why: "Without forcing, the description decides whether a tool is called. A field named `reasoning`, `thinking` or `trace` can also draw a refusal.",
    does: "Gives a hint for a missing or very short description, fields without one, choices listed in prose with no `enum`, and those field names.",
    todo: "Say what the tool does and when to call it. Editing a tool empties the prompt cache once.",
    edits: false,
    before: `description: "Search",`,
    after: `description: "Searches the help centre. Call it before answering any product question.",`,
  },
  "too-many-tools": {
    summary: "Finds requests with 20 or more tools, or near-identical tool names.",
    why: "The more tools there are, and the more alike, the more often the model picks the wrong one or none.",
    does: "Gives one hint for each list of tools.",
    todo: "Send only the tools that the step needs, and merge or rename those that are alike.",
    edits: false,
    before: "tools: [getUser, getUsers, ...everythingElse],",
    after: "tools: [findUsers],",
  },
  "split-tool-results": {
    summary: "Finds results of parallel calls sent back in separate messages.",
    why: "The results of one turn's calls belong in one user message. Splitting them teaches the model to stop calling tools in parallel.",
    does: "Reports a loop that adds a user message for each result.",
    todo: "Collect the results and send them together.",
    edits: false,
    before: `for (const call of calls) messages.push({ role: "user", content: [await resultOf(call)] });`,
    after: `messages.push({ role: "user", content: await Promise.all(calls.map(resultOf)) });`,
  },
  "dropped-tool-error": {
    summary: "Finds tool errors that never reach the model.",
    why: "Every call needs a `tool_result`. Without one the next request is rejected, and without `is_error` a failure can pass for an answer.",
    does: "Reports a `catch` that leaves the call without a `tool_result`. An error that goes back without `is_error` gets a hint.",
    todo: "Send the error back as that call's result.",
    edits: false,
    before: "} catch (error) {\n  console.error(error);\n}",
    after: `} catch (error) {\n  results.push({ type: "tool_result", tool_use_id: call.id, content: String(error), is_error: true });\n}`,
  },
  "fallback-model": {
    summary: "Finds `fallbacks` that go unnoticed or cannot work.",
    why: "A fallback model's answer is HTTP 200 like any other. Fallbacks do not exist on Bedrock, Vertex or Foundry, or in batches.",
    does: "Reports `fallbacks` where `response.model` is never read, or where the platform lacks them.",
    todo: "Log `response.model`, or remove `fallbacks` where it does not exist.",
    edits: false,
    before: `const response = await client.beta.messages.create({ ...request, fallbacks: "default" });`,
    after:
      'const response = await client.beta.messages.create({ ...request, fallbacks: "default" });\nconsole.info(`Answered by ${response.model}`);',
  },
};
