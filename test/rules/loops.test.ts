import { describe, test } from "vitest";
import { expectMarked, type Files } from "./project.js";

const RESULT = '{ type: "tool_result", tool_use_id: call.id, content: await run(call) }';
const FAILED = '{ type: "tool_result", tool_use_id: call.id, content: "Failed", is_error: true }';

function program(body: string): Files {
  return { "a.js": `export async function answer(calls, messages, results) {\n${body}\n}` };
}

describe("split-tool-results", () => {
  test("reports a message for each call, however the loop is written", async () => {
    await expectMarked(
      "split-tool-results",
      program(`
        const resultOf = async (call) => (${RESULT});
        async function reply(call) { messages.push({ role: "user", content: [${RESULT}] }); }
        for (const call of calls) messages.push({ role: "user", content: [await resultOf(call)] }); //! review
        for (let i = 0; i < calls.length; i++) await reply(calls[i]); //! review
        await Promise.all(calls.map(async (call) => ({ role: "user", content: [${RESULT}] }))); //! review`),
    );
  });

  test("accepts one message for a turn", async () => {
    await expectMarked(
      "split-tool-results",
      program(`
        messages.push({ role: "user", content: await Promise.all(calls.map(async (call) => (${RESULT}))) });
        for (const call of calls) {
          messages.push({ role: "assistant", content: [call] }, { role: "user", content: [${RESULT}] });
        }
        for (const call of calls) {
          if (call.type !== "tool_use") continue;
          messages.push({ role: "user", content: [${RESULT}] });
          break;
        }`),
    );
  });
});

describe("dropped-tool-error", () => {
  test("reports a handler that leaves the call unanswered", async () => {
    await expectMarked(
      "dropped-tool-error",
      program(`
        for (const call of calls) {
          try { check(call); } catch { continue; } //! review
          results.push(${RESULT});
        }
        async function attempt(call) {
          try { return ${RESULT}; } catch (error) { log(error); return null; } //! review
        }
        await Promise.all(calls.map((call) => attempt(call)));`),
    );
  });

  test("gives a hint for an error that is sent as an answer", async () => {
    await expectMarked(
      "dropped-tool-error",
      program(`
        for (const call of calls) {
          let content;
          try { content = await run(call); } catch (error) { content = error.message; } //! hint
          results.push({ type: "tool_result", tool_use_id: call.id, content });
        }`),
    );
  });

  test("accepts handlers that answer, throw, retry or guard something else", async () => {
    await expectMarked(
      "dropped-tool-error",
      program(`
        for (const call of calls) try { results.push(${RESULT}); } catch { results.push(${FAILED}); }
        for (const call of calls) try { results.push(${RESULT}); } catch (error) { throw error; }
        for (const call of calls) try { results.push(${RESULT}); } catch { return; }
        for (const call of calls) {
          try { results.push(${RESULT}); continue; } catch (error) { log(error); }
          results.push(${FAILED});
        }
        for (const call of calls) {
          while (true) try { results.push(${RESULT}); break; } catch { await wait(); }
        }
        for (const call of calls) {
          try { audit(call); } catch {}
          results.push(${RESULT});
        }`),
    );
  });
});
