import assert from "node:assert/strict";
import { test } from "node:test";
import { client } from "../src/claude.js";
import { extractInvoice } from "../src/extract.js";

test("records the invoice, and which model read it", async ({ mock }) => {
  const create = mock.method(client.messages, "create", async () => ({
    content: [{ type: "tool_use", input: { vendor: "Acme" } }],
    usage: { input_tokens: 900, output_tokens: 100 },
  }));
  const invoice = await extractInvoice("Invoice 17 from Acme");
  assert.equal(invoice.vendor, "Acme");
  assert.equal(invoice.readBy, "claude-sonnet-4-6");
  assert.deepEqual(create.mock.calls[0]?.arguments[0]?.tool_choice, { type: "tool", name: "record_invoice" });
});
