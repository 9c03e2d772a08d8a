/** A route that passes its request's body on to Claude, and the reply back, makes a request of each post to it. */
import { relativePath } from "../../files/paths.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, enclosingFunction, stringOf, unwrap } from "../../syntax/nodes.js";
import { sourceOf, type Source } from "../../syntax/source.js";
import type { Sink } from "../sink.js";
import { findPosts } from "./http.js";

/** How a handler gets at the whole body, as text or parsed. */
const INCOMING_BODY =
  /^(?:await )?(?:JSON\.parse\()?(?:\w+\.){1,2}(?:body|json\(\)|text\(\))(?: \|\| ["']\{\}["'])?\)?$/;
/** A handler that names one of these may check it, or change it on the way. */
const MEDDLES =
  /\b(?:model|max_tokens|thinking|output_config|tool_choice|tools|temperature|top_[pk]|system|content(?!-))\b/;

/** The ends of file paths that hosts serve as routes. Each captures the end of the URL. */
const FILE_ROUTES = [
  /(\/api\/.+?)(?:\/(?:route|index|\+server)|\.post)?\.[cm]?[jt]s$/,
  /(?:netlify|supabase)\/functions(\/[^/]+?)(?:\/index)?\.[cm]?[jt]s$/,
];

export function withRelayedPosts(find: (source: Source) => Sink[]): (source: Source) => Sink[] {
  return (source) =>
    find(source).flatMap((sink) => {
      const posts = postsThrough(sink);
      return posts.length > 0 ? posts : sink;
    });
}

function postsThrough(sink: Sink): Sink[] {
  const handler = enclosingFunction(sink.call);
  const route = handler && routeOf(handler);
  if (!route || MEDDLES.test(handler.getText()) || !passesBodyOn(sink) || !passesReplyBack(sink)) return [];
  const { project } = sourceOf(handler);
  const url = new RegExp(`${route.replace(/[^\w/]/g, "\\$&")}/?(?:\\?|$)`);
  const files = project.search.filesWith(route).filter((path) => !project.isTest(path));
  return files
    .flatMap((path) => project.source(path) ?? [])
    .flatMap((source) => findPosts(source, url, url))
    .filter(postsMessages);
}

/** `app.post("/api/claude", handler)`, or else the place of the handler's file. */
function routeOf(handler: ts.Node): string | undefined {
  const registration = asMethodCall(callTaking(handler));
  const given = /^(?:post|all)$/.test(registration?.name ?? "") ? callTaking(handler)?.arguments?.[0] : undefined;
  if (given) return /^\/\w[^:*]*$/.exec(stringOf(given) ?? "")?.[0];
  const { path, project } = sourceOf(handler);
  const file = `/${relativePath(project.workspace.root, path)}`;
  return FILE_ROUTES.map((pattern) => pattern.exec(file)?.[1]).find(Boolean);
}

function passesBodyOn(sink: Sink): boolean {
  const isIncoming = ({ kind, node }: Value): boolean =>
    kind === "unknown" && INCOMING_BODY.test((ts.isExpression(node) ? unwrap(node) : node).getText());
  const sent = sink.bodies(anywhereAt(sink.call));
  return sink.answer === "message" && sink.platform === "anthropic" && sent.length > 0 && sent.every(isIncoming);
}

/** A reply that is put into an object of the route's own has another shape for its readers. */
function passesReplyBack(sink: Sink): boolean {
  const { call } = sink;
  const { carriers, gaps } = follow(sink.messages(follow([{ node: call, frame: anywhereAt(call) }])));
  return gaps.length === 0 && !carriers.some(({ node }) => ts.isObjectLiteralExpression(node));
}

function postsMessages(sink: Sink): boolean {
  const sent = sink.bodies(anywhereAt(sink.call));
  const isGiven = (key: string): boolean => membersOf(sent, key).some(({ slots }) => slots.length > 0);
  return isGiven("model") && isGiven("messages");
}
