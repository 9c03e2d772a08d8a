/** Posts whose URL cannot be followed, and that show by their header and their body that they are Messages requests. */
import { anywhereIn } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, type CallNode } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { isWritten, type Sink } from "../sink.js";
import { MESSAGES } from "./dialect.js";
import { urlsOf } from "./http.js";
import { postsTo } from "./posts.js";

export const VERSION_HEADER = "anthropic-version";
/** The end of the address is not known, or is that of the Messages API. */
const MAY_BE_MESSAGES = /(?:\0|\/messages)$/;

export function findPostsByHeader(source: Source): Sink[] {
  const frame = anywhereIn(source.project);
  const headers = source.strings.flatMap(({ text, parent }) =>
    text === VERSION_HEADER && ts.isPropertyAssignment(parent) ? { node: parent.parent, frame } : [],
  );
  const calls = follow(headers, { maxPath: 2 }).escapes.flatMap(({ node, path }) =>
    path.join() === "headers" ? (callTaking(node) ?? []) : [],
  );
  return [...new Set(calls)].flatMap((call) => sinksAt(call, frame)).map((sink) => ({ ...sink, origin: source.file }));
}

function sinksAt(call: CallNode, frame: Frame): Sink[] {
  const [url, options] = call.arguments ?? [];
  const mayBeMessages = (it: ts.Node): boolean =>
    evaluate(it, frame)
      .flatMap(urlsOf)
      .every((text) => MAY_BE_MESSAGES.test(text));
  if (!url || !options || !mayBeMessages(url)) return [];
  return postsTo({ node: url, frame, path: [] }).flatMap(({ frame: at, ...post }): Sink[] => {
    const bodies = post.bodies(at);
    // A count of tokens has no limit, and a batch no messages.
    const isMessage =
      bodies.length > 0 && bodies.every((it) => isWritten(it, "messages") && isWritten(it, "max_tokens"));
    return isMessage ? [{ ...post, dialect: MESSAGES, platform: "anthropic", answer: "message" }] : [];
  });
}
