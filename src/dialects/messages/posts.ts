/** How each kind of HTTP client is given a body, once a call has been given the URL. */
import { evaluate } from "../../flow/evaluate.js";
import { callsOf, follow, methodOfHolder, readsOf, type Flow, type Holder, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { membersOf } from "../../flow/objects.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName, unwrap, type CallNode } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import { afterDecoding, argumentValues, beforeEncoding, isWritten, type Sink } from "../sink.js";

/** `frame` is the one in which `call` was reached. */
export interface Post extends Pick<Sink, "call" | "transport" | "bodies" | "messages"> {
  frame: Frame;
}

type Url = Pick<Holder, "node" | "frame" | "path">;

/** The methods that give the body to a request which another call has opened. */
const WRITES = ["write", "end", "send"];

/** `url` is the argument that is the URL, or the options that have it. */
export function postsTo(url: Url): Post[] {
  const call = callTaking(url.node);
  if (!call || !ts.isCallExpression(call)) return [];
  const position = call.arguments.indexOf(url.node as ts.Expression);
  const usual = position === 0 && (url.path[0] ?? "url") === "url" ? usualPost(call, url) : undefined;
  if (usual && usual.bodies(url.frame).length > 0) return [usual];
  // These forms are also those of servers and mocks, so the body must show itself to be a request's.
  const isRequest = ({ bodies, frame }: Post): boolean => bodies(frame).some((body) => isWritten(body, "messages"));
  const { project, path } = sourceOf(call);
  return project.isTest(path) ? [] : [...plainPosts(call, url), ...laterWrites(call, url)].filter(isRequest);
}

function usualPost(call: ts.CallExpression, { frame, path }: Url): Post {
  const isAxios =
    /axios/i.test(call.expression.getText()) ||
    evaluate(call.expression, frame).some((callee) => callee.kind === "external" && callee.module === "axios");
  return {
    call,
    frame,
    transport: isAxios ? "axios" : "fetch",
    bodies: (at) => beforeEncoding(postedBy(call, isAxios, path.length, at)),
    messages: (result) => (isAxios ? readsOf(result.holders, "data") : afterDecoding(result)),
  };
}

/** `post(url, body)` and `axios({ url, data })` take the object; `fetch(url, { body })` takes its text. */
export function postedBy(call: CallNode, viaAxios: boolean, urlDepth: number, frame: Frame): Value[] {
  const given = argumentValues(call, urlDepth === 0 ? 1 : 0, frame);
  if (viaAxios)
    return urlDepth === 0 && dottedName(call.expression).endsWith(".post") ? given : membersOf(given, "data");
  const options = given.length > 0 ? given : argumentValues(call, 0, frame).flatMap(optionsOfRequest);
  return [...membersOf(options, "body"), ...membersOf(options, "json").filter(({ kind }) => kind === "object")];
}

function optionsOfRequest({ node, frame }: Value): Value[] {
  return ts.isNewExpression(node) && dottedName(node.expression) === "Request" ? argumentValues(node, 1, frame) : [];
}

/** As Nest's and Angular's `post(url, body)`, jQuery's `data` and the `payload` of Apps Script. */
function plainPosts(call: ts.CallExpression, { frame, path }: Url): Post[] {
  const bodies = (at: Frame): Value[] => {
    const given = argumentValues(call, path.length === 0 ? 1 : 0, at);
    const isBody = path.length === 0 && asMethodCall(call)?.name === "post";
    return beforeEncoding(isBody ? given : ["data", "payload"].flatMap((key) => membersOf(given, key)));
  };
  return [{ call, frame, transport: "http", bodies, messages: decoded }];
}

function decoded(result: Flow): Start[] {
  const { holders } = result;
  const texts = follow(callsOf(holders, "getContentText"));
  return [...readsOf(holders, "data"), ...afterDecoding(result), ...afterDecoding(texts)];
}

/** As with `https.request`, superagent and `XMLHttpRequest`. Their replies arrive in pieces, out of sight. */
function laterWrites(call: ts.CallExpression, { frame }: Url): Post[] {
  const method = asMethodCall(call);
  const opened = method?.name === "open" ? unwrap(method.receiver) : undefined;
  const handle = opened && ts.isIdentifier(opened) ? declarationOf(opened) : call;
  const holders = handle ? withChained([{ node: handle, frame }]) : [];
  return WRITES.flatMap((name) => callsOf(holders, name)).map(({ node, frame: at }) => ({
    call: node,
    frame: at,
    transport: "http",
    bodies: (current) => beforeEncoding(argumentValues(node, 0, current)),
    messages: () => [],
  }));
}

/** A request's methods for headers and listeners give the request back. */
function withChained(starts: readonly Start[]): Holder[] {
  const { holders } = follow(starts, { local: true, maxPath: 1 });
  const chained = holders.flatMap(({ node, frame }) => {
    const method = methodOfHolder(node);
    return method && /^(set|on|once|type|accept|timeout|retry)$/.test(method.name) ? { node: method.call, frame } : [];
  });
  const fresh = chained.filter(({ node }) => !holders.some((it) => it.node === node));
  return fresh.length > 0 ? withChained([...starts, ...fresh]) : holders;
}
