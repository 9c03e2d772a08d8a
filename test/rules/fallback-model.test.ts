import { expect, test } from "vitest";
import { CLIENT, expectMarked } from "./project.js";

const BODY = '{ model: "claude-opus-5-5", max_tokens: 4096, messages: [], fallbacks: "default" }';

test("asks for the answering model to be read, wherever the reply goes", async () => {
  await expectMarked("fallback-model", {
    "a.js": `${CLIENT}
      import { record } from "./usage.js";
      export const a = async () => (await client.beta.messages.create(${BODY})).content; //! review
      export const b = () => client.beta.messages.create(${BODY}); //! hint
      export const c = async () => record(await client.beta.messages.create(${BODY}));
      export const d = async () => (await client.beta.messages.create(${BODY})).usage.iterations;
      export const e = async () => (await client.beta.messages.stream(${BODY}).finalMessage()).model;
      export const f = async () => (await client.beta.messages.create({ ...${BODY}, fallbacks: [] })).content;`,
    "usage.js": "export function record({ model }) { console.info(model); }",
  });
});

test("reports fallbacks where they do not exist", async () => {
  const messages = await expectMarked("fallback-model", {
    "a.js": `${CLIENT}
      import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
      client.beta.messages.batches.create({ requests: [{ custom_id: "1", params: ${BODY} }] }); //! review
      console.info((await new AnthropicBedrock().beta.messages.create(${BODY})).model); //! review`,
  });
  expect(messages).toEqual([expect.stringContaining("batch"), expect.stringContaining("Bedrock")]);
});
