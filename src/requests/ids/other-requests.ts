/** Calls that are given the same id as a request, and whose settings no dialect reads. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import { calleesOf } from "../../flow/calls.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { membersOf } from "../../flow/objects.js";
import type { Slot, Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, descendants, dottedName, isCall, keyOf, type CallNode } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import { frameworkTaking, looksLikeRequest } from "../outside-uses.js";
import { isLogCall, isReported } from "../replies/logging.js";
import { goesToOtherProvider } from "./foreign.js";

const OTHER_PROVIDER =
  /^(@langchain\/|@ai-sdk\/)?(openai|groq|google-genai|google$|mistral|ollama|xai|deepseek)|^@google\/|^@mistralai\//;
/** The AI SDK's errors are told apart with `isInstance`. */
const SENDS_NOTHING = /^console\.|\.isInstance$/;
const OWN_ROUTE = /^["'`](\/|\$\{[\w.]+\}\/(?:api|functions\/v1)\/)/;
const BACKEND_CALL = /(?:^|\.)(?:functions\.invoke|ipcRenderer\.(?:invoke|send)|runtime\.sendMessage|ctx\.runAction)$/;
const BACKEND_CLIENT = /^(?:convex\b|firebase\b|@trpc\/)/;
const OTHER_KEY = /^(?:num_predict|num_ctx|keep_alive|generationConfig)$/;
const GATEWAY_URL = /baseURL.*(anthropic|openrouter|litellm|gateway|proxy|env)/i;

/** The paths of the application's own routes that the call around the node posts to. */
export function routesAround(node: ts.Node, frame: Frame): string[] {
  const routesOf = (call: ts.Node): string[] => {
    const [url, body] = isCall(call) ? (call.arguments ?? []) : [];
    if (!url) return [];
    const isNamed = body !== undefined && ts.isIdentifier(url);
    const texts = isNamed ? evaluate(url, frame).map((it) => it.node.getText()) : [url.getText()];
    return texts.every((text) => OWN_ROUTE.test(text))
      ? texts.map((text) => text.replace(/^.(?:\$\{[\w.]+\})?|.$/g, ""))
      : [];
  };
  const post = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : routesOf(it).length > 0));
  return post ? routesOf(post) : [];
}

/** Whether it goes into the body of a call to one of the application's own routes or backend functions. */
export function isPostedToRoute({ node, frame }: Holder): boolean {
  return routesAround(node, frame).length > 0 || callsOwnBackend(callTaking(node), frame);
}

function callsOwnBackend(call: CallNode | undefined, frame: Frame): boolean {
  if (!call) return false;
  if (BACKEND_CALL.test(dottedName(call.expression))) return true;
  return calleesOf(call, frame).some((it) => it.kind === "external" && BACKEND_CLIENT.test(it.module));
}

/** Ollama's and Gemini's own APIs, which serve no Claude model. */
function isInOtherShape({ node }: Value): boolean {
  return (
    ts.isObjectLiteralExpression(node) &&
    descendants(node, ts.isPropertyAssignment).some((it) => OTHER_KEY.test(keyOf(it) ?? ""))
  );
}

/** A body whose keys are assigned one by one, or come from a spread. */
function isFilledIn(owner: Value): boolean {
  if (owner.kind !== "object") return false;
  const slotsOf = (key: string): Slot[] => membersOf([owner], key).flatMap(({ slots }) => slots);
  const messages = slotsOf("messages");
  const isAssigned = messages.some(({ node }) => ts.isBinaryExpression(node));
  return isAssigned || (messages.length > 0 && slotsOf("max_tokens").length > 0);
}

/** The id is inside a body that a known call is given, and yet nothing can be seen of that body from the call. */
function isInUnseenCopy({ node, frame, path }: Holder): boolean {
  const bodies = path.length === 1 ? evaluate(node, frame) : [];
  return bodies.length > 0 && bodies.every((body) => body.kind === "unknown" && ts.isCallExpression(body.node));
}

/** Whether it got here as the argument of a log call, whose logger the project writes itself. */
function isInsideLogger({ from }: Holder): boolean {
  return from !== undefined && (isLogCall(callTaking(from.node)) || isInsideLogger(from));
}

export function otherRequestAt(escape: Holder, to: string, isRequest: (node: ts.Node) => boolean): Hold | undefined {
  const { node, frame, path } = escape;
  const call = callTaking(node);
  if (call && isRequest(call) && isInUnseenCopy(escape))
    return holdOf("id-sent-elsewhere", call, { to, through: "a copy of the body, which is not followed" });
  if (!call || isRequest(call) || path.length > 2 || SENDS_NOTHING.test(dottedName(call.expression))) return undefined;
  if (isReported(call) && dottedName(call.expression) === "JSON.stringify") return undefined;
  if (goesToOtherProvider(node, frame) || isInsideLogger(escape)) return undefined;
  const framework = frameworkTaking(escape);
  // In a router, the id meets the other providers' own clients only on paper.
  const mayBeGateway = framework?.includes("openai") === true && GATEWAY_URL.test(sourceOf(call).text);
  if (OTHER_PROVIDER.test(framework ?? "") && !mayBeGateway) return undefined;

  const owners = /^model/i.test(path.at(-1) ?? "") ? membersOf(evaluate(node, frame), ...path.slice(0, -1)) : [];
  if (owners.length > 0 && owners.every(isInOtherShape)) return undefined;
  const isEncodedBody = dottedName(call.expression) === "JSON.stringify" && owners.some((it) => isRequest(it.node));
  if (isEncodedBody) return undefined;
  const isSentAsBody = (it: Holder): boolean => it.path.length === 0 && isRequest(callTaking(it.node) ?? call);
  const buildsRequest =
    owners.length > 0 && follow([{ node: call, frame }], { local: true }).escapes.some(isSentAsBody);
  if (!buildsRequest) {
    const isRequestLike = framework !== undefined || owners.some((it) => looksLikeRequest(it.node) || isFilledIn(it));
    if (!isRequestLike || owners.some((owner) => isRequest(owner.node))) return undefined;
  }
  return holdOf("id-sent-elsewhere", call, { to, through: framework ?? describe(call) });
}

function describe({ expression }: CallNode): string {
  const name = dottedName(expression).replace(/^\?\.?/, "");
  if (name === "JSON.stringify") return "a body whose address is not known";
  return `${name ? `\`${name}\`` : "a call"}, which is not followed`;
}
