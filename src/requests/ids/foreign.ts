/** Where a table of several providers' ids seems to give one provider's id to another's address. */
import { isOtherProvidersChat } from "../../dialects/openai/find.js";
import { areOtherProvidersAddresses } from "../../dialects/openai/route.js";
import type { Sink } from "../../dialects/sink.js";
import { evaluate } from "../../flow/evaluate.js";
import type { Frame } from "../../flow/frames.js";
import { stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import type { CallNode } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";

const ADDRESS = /base_?url/i;
const NEVER_AT_ANTHROPIC = /^(?:gpt-|chatgpt-|o\d|gemini-)/;

export function postsToOtherProvider(call: CallNode, frame: Frame): boolean {
  const [url, body] = call.arguments ?? [];
  return url !== undefined && body !== undefined && areOtherProvidersAddresses(evaluate(url, frame));
}

/** Whether it is inside a call whose address is known, and serves no Claude model. */
export function goesToOtherProvider(node: ts.Node, frame: Frame): boolean {
  return (
    ts.findAncestor(node, (it) =>
      ts.isStatement(it)
        ? "quit"
        : ts.isCallExpression(it) && (postsToOtherProvider(it, frame) || isOtherProvidersChat(it)),
    ) !== undefined
  );
}

/** Whether the id is OpenAI's or Google's, and the call goes to Anthropic with no proxy in between that could serve it. */
export function isUnservedAt(sink: Sink, id: Value): boolean {
  if (sink.shared || sink.router || !NEVER_AT_ANTHROPIC.test(stringIn([id]) ?? "")) return false;
  const { project, text } = sourceOf(sink.call);
  const clients = project.search.filesWith("Anthropic(").map((path) => project.workspace.raw(path));
  return (
    ![text, ...clients].some((code) => ADDRESS.test(code)) &&
    project.search.filesWith("ANTHROPIC_BASE_URL").length === 0
  );
}
