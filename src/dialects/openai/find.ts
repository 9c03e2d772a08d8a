/** Requests in OpenAI's shape that reach Claude: through a gateway, or through Anthropic's compatible route. */
import { anywhereIn } from "../../flow/anywhere.js";
import { evaluate, textsOf } from "../../flow/evaluate.js";
import { readsOf } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { dottedName, isAccess, unwrap } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { postedBy } from "../messages/http.js";
import { afterDecoding, argumentValues, beforeEncoding, type Sink } from "../sink.js";
import type { Replies } from "./check.js";
import { chatDialect } from "./dialect.js";
import { namesClaude, routerAt } from "./route.js";

export const CHAT_CALL = /chat\s*[./]\s*completions/;
const METHOD = /\.chat\.completions\.(create|parse|stream|runTools)$/;
const POSTS = /(?:^|\.)(?:\w*[fF]etch\w*|post)$/;

interface Transport {
  name: string;
  urls: Value[];
  bodies: (frame: Frame) => Value[];
  replies: Replies;
}

export function findChatSinks(source: Source): Sink[] {
  const frame = anywhereIn(source.project);
  return source.calls.filter(ts.isCallExpression).flatMap((call): Sink[] => {
    const transport = viaSdk(call, frame) ?? viaHttp(call, frame);
    if (!transport) return [];
    const { name, urls, bodies, replies } = transport;
    const isDirect =
      urls.length > 0 && urls.flatMap((url) => textsOf(url)).every((url) => url.includes("api.anthropic.com"));
    if (!isDirect && !membersOf(bodies(frame), "model").some(namesClaude)) return [];
    return [
      {
        call,
        transport: name,
        dialect: chatDialect(replies),
        platform: "anthropic",
        router: routerAt(urls),
        answer: /stream|runTools/.test(name) ? "stream" : "message",
        shared: !isDirect,
        bodies,
        messages: () => [],
      },
    ];
  });
}

function viaSdk(call: ts.CallExpression, frame: Frame): Transport | undefined {
  const method = METHOD.exec(dottedName(call.expression))?.[1];
  if (!method) return undefined;
  let client = unwrap(call.expression);
  while (isAccess(client) && /\.(?:beta|chat)(?:\.|$)/.test(dottedName(client))) client = unwrap(client.expression);
  const options = evaluate(client, frame).flatMap((it) =>
    ts.isNewExpression(it.node) ? argumentValues(it.node, 0, it.frame) : [],
  );
  return {
    name: `chat.completions.${method}`,
    urls: membersOf(options, "baseURL"),
    bodies: (at) => argumentValues(call, 0, at),
    replies: ({ holders }) => holders.slice(0, 1),
  };
}

/** A URL that is written out to a last segment of its own needs no evaluation. */
function endsElsewhere(url: ts.Expression | undefined): boolean {
  if (!url || !(ts.isStringLiteralLike(url) || ts.isTemplateExpression(url))) return false;
  const tail = ts.isTemplateExpression(url) ? (url.templateSpans.at(-1)?.literal.text ?? "") : url.text;
  return tail.includes("/") && !url.getText().includes("completions");
}

function viaHttp(call: ts.CallExpression, frame: Frame): Transport | undefined {
  const callee = dottedName(call.expression);
  if (call.arguments.length < 2 || !POSTS.test(callee) || endsElsewhere(call.arguments[0])) return undefined;
  const urls = argumentValues(call, 0, frame);
  if (!urls.some((url) => textsOf(url).some((text) => text.includes("chat/completions")))) return undefined;
  const isAxios = evaluate(call.expression, frame).some((it) => it.kind === "external" && it.module === "axios");
  return {
    name: isAxios ? "axios" : "fetch",
    urls,
    bodies: (at) => beforeEncoding(postedBy(call, isAxios, 0, at)),
    replies: (result) => (isAxios ? readsOf(result.holders, "data") : afterDecoding(result)),
  };
}
