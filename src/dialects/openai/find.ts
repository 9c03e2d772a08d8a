/** Requests in OpenAI's shape that reach Claude: through a gateway, or through Anthropic's compatible route. */
import { anywhereIn } from "../../flow/anywhere.js";
import { evaluate, textsOf } from "../../flow/evaluate.js";
import { readsOf } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, isOpaque, undefinedAt, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  dottedName,
  isAccess,
  isCall,
  keyOf,
  propertyOf,
  stringOf,
  unwrap,
  valueOfProperty,
} from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import type { Search } from "../../syntax/search.js";
import { sourceOf, type Source } from "../../syntax/source.js";
import { namesClaude } from "../common/ids.js";
import { postedBy } from "../messages/posts.js";
import { afterDecoding, argumentValues, beforeEncoding, type Sink } from "../sink.js";
import type { Replies } from "./check.js";
import { chatDialect } from "./dialect.js";
import { areOtherProvidersAddresses, routerAt, setsOpenAiAddress } from "./route.js";

const CHAT_CALL = /chat\s*[./]\s*completions/;
const METHOD = /\.chat\.completions\.(create|parse|stream|runTools)$/;
const POSTS = /(?:^|\.)(?:\w*[fF]etch\w*|post)$/;
const TAKES_OPTIONS = /(?:^|\.)(?:requestUrl|request|axios)$/;

interface Transport {
  name: string;
  urls: Value[];
  bodies: (frame: Frame) => Value[];
  replies: Replies;
}

export function filesWithChat(search: Search): readonly string[] {
  return search.filesMatching(CHAT_CALL, "completions");
}

export function findChatSinks(source: Source): Sink[] {
  const frame = anywhereIn(source.project);
  return source.calls.filter(ts.isCallExpression).flatMap((call): Sink[] => {
    const transport = viaSdk(call, frame) ?? viaHttp(call, frame);
    if (!transport) return [];
    const { name, urls, bodies, replies } = transport;
    const isDirect =
      urls.length > 0 && urls.flatMap((url) => textsOf(url)).every((url) => url.includes("api.anthropic.com"));
    const models = isDirect ? [] : membersOf(bodies(frame), "model");
    if (!isDirect && (!mayBeClaude(source, urls, models) || isForOthers(source, urls, models))) return [];
    return [
      {
        call,
        transport: name,
        dialect: chatDialect(replies, isRouted(urls)),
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

/** A router serves whichever model is picked, so an id that the program has for it anywhere counts. */
function mayBeClaude({ project }: Source, urls: readonly Value[], models: readonly Value[]): boolean {
  if (models.some(namesClaude)) return true;
  if (!isRouted(urls) || !models.some(isOpaque)) return false;
  return hasRoutedIds(project);
}

function isRouted(urls: readonly Value[]): boolean {
  return urls.length > 0 && urls.every((url) => routerAt([url]) !== undefined);
}

function hasRoutedIds(project: Project): boolean {
  return project.search.filesWith("anthropic/claude-").some((path) => !project.isTest(path));
}

/** The files that may call a router with a model that a user picked, and so need not name Claude. */
export function filesWithRouter(project: Project): string[] {
  const namesRouter = (path: string): boolean => /openrouter|ai-gateway/i.test(project.workspace.raw(path));
  return hasRoutedIds(project)
    ? filesWithChat(project.search).filter(
        (it) => namesRouter(it) && project.workspace.includes(it) && !project.isTest(it),
      )
    : [];
}

/** Another provider's own address serves no Claude model, although a table of several providers' ids may seem to give it one. */
function isForOthers({ project }: Source, urls: readonly Value[], models: readonly Value[]): boolean {
  const written = urls.filter((url) => !isNullish(url));
  if (urls.length === 0 || (written.length > 0 && !areOtherProvidersAddresses(written))) return false;
  if (!urls.some(isNullish)) return true;
  const hasOwnIds = models.some((id) => id.kind === "literal" && !namesClaude(id));
  const hasOtherWay = project.search.filesWith("@anthropic-ai/sdk").length > 0;
  return (hasOwnIds || hasOtherWay) && !setsOpenAiAddress(project);
}

export function isOtherProvidersChat(call: ts.CallExpression): boolean {
  const source = sourceOf(call);
  const frame = anywhereIn(source.project);
  const transport = viaSdk(call, frame);
  return transport !== undefined && isForOthers(source, transport.urls, membersOf(transport.bodies(frame), "model"));
}

function viaSdk(call: ts.CallExpression, frame: Frame): Transport | undefined {
  const method = METHOD.exec(dottedName(call.expression))?.[1];
  if (!method) return undefined;
  let client = unwrap(call.expression);
  while (isAccess(client) && /\.(?:beta|chat)(?:\.|$)/.test(dottedName(client))) client = unwrap(client.expression);
  const options = evaluate(client, frame).flatMap((it) =>
    ts.isNewExpression(it.node) ? argumentValues(it.node, 0, it.frame) : [],
  );
  const takesNone = ({ node }: Value): boolean => ts.isNewExpression(node) && !node.arguments?.length;
  const unset = evaluate(client, frame)
    .filter(takesNone)
    .map(({ node }) => undefinedAt(node, frame));
  return {
    name: `chat.completions.${method}`,
    urls: [
      ...membersOf(
        options.filter((it) => !isNullish(it)),
        "baseURL",
      ),
      ...unset,
    ],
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

/** Options that are written out with no body, or with one that is written out with no model. */
function sendsNoModel(options: ts.Expression | undefined): boolean {
  const written = options && unwrap(options);
  if (!written) return false;
  if (ts.isCallExpression(written) && dottedName(written.expression) === "JSON.stringify")
    return sendsNoModel(written.arguments[0]);
  if (!ts.isObjectLiteralExpression(written)) return false;
  return written.properties.every((property) => {
    const key = keyOf(property);
    if (key === "body" || key === "json" || key === "data") return sendsNoModel(valueOfProperty(property));
    return key !== undefined && key !== "model";
  });
}

/** A helper that joins the address may rework the path, so the call of that helper is read too. */
function isChatAddress(url: Value): boolean {
  const isChatPath = (text: string | undefined): boolean => text?.includes("chat/completions") === true;
  if (textsOf(url).some(isChatPath)) return true;
  const made = url.frame.entry?.call;
  const joiners = [url.node, ...(made && url.kind === "text" ? [made] : [])].filter(isCall);
  return joiners.some((joiner) => joiner.arguments?.some((it) => isChatPath(stringOf(it))));
}

function viaHttp(call: ts.CallExpression, frame: Frame): Transport | undefined {
  const callee = dottedName(call.expression);
  const [url, options] = call.arguments;
  // As in Obsidian's `requestUrl({ url, body })` and `axios({ url, data })`.
  const inner =
    url && !options && ts.isObjectLiteralExpression(url) ? valueOfProperty(propertyOf(url, "url")) : undefined;
  const isPost = inner ? TAKES_OPTIONS.test(callee) : options !== undefined && POSTS.test(callee);
  if (!isPost || endsElsewhere(inner ?? url) || sendsNoModel(options ?? url)) return undefined;
  const urls = inner ? evaluate(inner, frame) : argumentValues(call, 0, frame);
  if (!urls.some(isChatAddress)) return undefined;
  const isAxios = evaluate(call.expression, frame).some((it) => it.kind === "external" && it.module === "axios");
  return {
    name: isAxios ? "axios" : "fetch",
    urls,
    bodies: (at) => beforeEncoding(postedBy(call, isAxios, inner ? 1 : 0, at)),
    replies: (result) => (isAxios ? readsOf(result.holders, "data") : afterDecoding(result)),
  };
}
