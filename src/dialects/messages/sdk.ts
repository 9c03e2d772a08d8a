/** Requests through @anthropic-ai/sdk and the platform clients built on it. */
import { SDK_PACKAGE } from "../../claude/sdk.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { elementsOf } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { callsOf, follow, type Flow, type Start } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { ts } from "../../syntax/compiler.js";
import { isAccess, isFunction, stringOf, unwrap } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { afterDecoding, argumentValues, isWritten, type Platform, type Sink } from "../sink.js";
import { MESSAGES } from "./dialect.js";
import { sdkCallsIn } from "./sdk-calls.js";

const METHOD = /(?:^|\.)((?:beta\.)?messages\.(create|parse|stream|countTokens|toolRunner|batches\.create))$/;
const ANSWERS: Record<string, Sink["answer"]> = {
  stream: "stream",
  countTokens: "count",
  toolRunner: "runner",
  "batches.create": "batch",
};

interface Package {
  module: string;
  /** Of the client's class. */
  name: string;
  version: string | undefined;
}

export function findSdkSinks(source: Source): Sink[] {
  return sdkCallsIn(source).flatMap(({ call, callee, name, position }) => {
    const [, transport, method] = METHOD.exec(name) ?? [];
    if (!transport || !method) return [];
    const answer = ANSWERS[method] ?? "message";
    const bodies: Sink["bodies"] = (frame) => {
      const given = argumentValues(call, position, frame);
      if (answer !== "batch") return given;
      const entries = membersOf(given, "requests").flatMap(elementsOf);
      return entries.flatMap(({ values }) => membersOf(values, "params"));
    };
    const packages = packagesOf(callee, source);
    const own = packages.filter(({ module }) => module.startsWith("@anthropic-ai/"));
    // Twilio and OpenAI have a `messages.create` too, but none that takes a model and messages.
    const hasShape = (): boolean =>
      bodies(anywhereIn(source.project)).some((body) => ["model", "messages"].every((key) => isWritten(body, key)));
    if (own.length === 0 && !hasShape()) return [];
    const pinned = own.find(({ module }) => module === SDK_PACKAGE)?.version;
    const sink: Sink = {
      call,
      transport,
      dialect: MESSAGES,
      platform: platformOf(own.map(({ module }) => module).join()),
      sdk: { version: pinned ?? source.project.packages.versionOf(SDK_PACKAGE, source.path) },
      answer,
      takesBareIds: own.some(({ name }) => name.includes("Mantle")),
      origin: source.file,
      bodies,
      messages: answer === "stream" ? finalMessages : answer === "count" || answer === "batch" ? () => [] : messages,
    };
    return [sink];
  });
}

/** The packages that the client comes from, by its value or else by its declared type. */
function packagesOf(method: ts.Expression, { project }: Source): Package[] {
  const callee = unwrap(method);
  if (!isAccess(callee)) return [];
  return evaluate(callee.expression, anywhereIn(project)).flatMap((value): Package[] => {
    if (value.kind === "external") return [{ ...value, name: value.path.join(".") }];
    return value.kind === "unknown" ? (value.type?.shapes.filter((shape) => shape.kind === "external") ?? []) : [];
  });
}

function platformOf(modules: string): Platform {
  return (["bedrock", "vertex", "foundry"] as const).find((name) => modules.includes(name)) ?? "anthropic";
}

function messages({ holders }: Flow): Start[] {
  const withResponse = callsOf(holders, "withResponse").map((start) => ({ ...start, path: ["data"] }));
  const finished = ["runUntilDone", "done"].flatMap((name) => callsOf(holders, name));
  const decoded = afterDecoding(follow(callsOf(holders, "asResponse")));
  return [...holders.slice(0, 1), ...withResponse, ...finished, ...decoded];
}

function finalMessages({ holders }: Flow): Start[] {
  const listeners = callsOf(holders, "on");
  const parameters = listeners.flatMap(({ node, frame, from }) => {
    const [event, listener] = node.arguments ?? [];
    const takesMessage = /^(finalM|m)essage$/.test(stringOf(event) ?? "") && listener && isFunction(listener);
    return takesMessage && listener.parameters[0] ? { node: listener.parameters[0], frame, from } : [];
  });
  // `on` returns the stream, so calls can be chained on it.
  const chained = listeners.length > 0 ? finalMessages(follow(listeners)) : [];
  return [...callsOf(holders, "finalMessage"), ...parameters, ...chained];
}
