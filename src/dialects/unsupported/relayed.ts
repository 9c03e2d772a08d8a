/** Services that are handed a request to send on, inside an envelope of their own. */
import { anywhereIn } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { membersOf } from "../../flow/objects.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, keyOf, propertyOf, type CallNode } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { argumentValues, type Sink } from "../sink.js";
import { heldDialect, type Client } from "./dialect.js";

const INNGEST: Client = {
  name: "anthropic()",
  platform: "anthropic",
  instead: "@anthropic-ai/sdk inside Inngest's `step.run`",
};
const UNIVERSAL_ENDPOINT: Client = {
  name: "AI Gateway",
  platform: "anthropic",
  instead: "its `/anthropic/v1/messages` in place of the universal endpoint",
};
const UNIVERSAL_PATH = /\bendpoint["']?: ?["']\/?v1\/messages["']/;

export function mayRelay(raw: string): boolean {
  return (raw.includes("anthropic(") && /inngest|\.ai\.models\./.test(raw)) || UNIVERSAL_PATH.test(raw);
}

export function findRelayedSinks(source: Source): Sink[] {
  const frame = anywhereIn(source.project);
  const adapters = source.calls.filter((call) => isInngestAdapter(call, frame));
  return [
    ...adapters.map((call) => heldSink(call, INNGEST, (at) => argumentValues(call, 0, at))),
    ...source.strings.flatMap((path) => universalSinks(path, frame)),
  ];
}

function isInngestAdapter(call: CallNode, frame: Frame): boolean {
  const name = dottedName(call.expression);
  if (!/(^|\.)anthropic$/.test(name)) return false;
  const isImported = (it: Value): boolean => it.kind === "external" && /^@?inngest\b/.test(it.module);
  return name.endsWith(".ai.models.anthropic") || calleesOf(call, frame).some(isImported);
}

/** For `{ provider, endpoint: "v1/messages", query }`. */
function universalSinks({ text, parent }: ts.LiteralLikeNode, frame: Frame): Sink[] {
  if (!text.endsWith("v1/messages") || !ts.isPropertyAssignment(parent) || keyOf(parent) !== "endpoint") return [];
  const entry = parent.parent;
  if (!propertyOf(entry, "query")) return [];
  const [sent] = follow([{ node: entry, frame }], { maxPath: 2 }).escapes.flatMap(({ node }) => callTaking(node) ?? []);
  return sent ? [heldSink(sent, UNIVERSAL_ENDPOINT, (at) => membersOf(evaluate(entry, at), "query"))] : [];
}

function heldSink(call: CallNode, client: Client, bodies: Sink["bodies"]): Sink {
  const { name: transport, platform } = client;
  const dialect = heldDialect(client, () => false);
  return { call, transport, dialect, platform, answer: "message", bodies, messages: () => [] };
}
