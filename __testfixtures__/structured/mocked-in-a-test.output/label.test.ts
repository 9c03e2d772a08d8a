import { expect, test, vi } from "vitest";
import { client } from "../../kit";
import { label } from "./label";

test("gives the label", async () => {
  const content = [{ type: "tool_use", input: { label: "late" } }];
  vi.spyOn(client.messages, "create").mockResolvedValue({ content } as never);
  expect(await label()).toEqual({ label: "late" });
});
