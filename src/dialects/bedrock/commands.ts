/** Requests through the AWS SDK's `InvokeModel` and `Converse` commands. */
import { anywhereIn } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import { follow, readsOf, type Flow, type Start } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { MESSAGES } from "../messages/dialect.js";
import { afterDecoding, argumentValues, beforeEncoding, type Sink } from "../sink.js";
import { CONVERSE } from "./converse.js";

const OPERATION = /\b([Ii]nvokeModel(?:WithResponseStream)?|[Cc]onverse(?:Stream)?)Command$/;

export function findBedrockSinks(source: Source): Sink[] {
  return source.calls.flatMap((call): Sink[] => {
    const isCommand = ts.isNewExpression(call);
    const [, name] =
      OPERATION.exec(isCommand ? dottedName(call.expression) : `${asMethodCall(call)?.name}Command`) ?? [];
    const isOfClient = (): boolean =>
      calleesOf(call, anywhereIn(source.project)).some(
        (it) => it.kind === "external" && it.module.startsWith("@aws-sdk/"),
      );
    if (!name || !(isCommand || isOfClient())) return [];
    const transport = name.replace(/^./, (letter) => letter.toUpperCase());
    const outputs = (result: Flow): Start[] => (isCommand ? sent(result) : result.holders.slice(0, 1));
    const input = (frame: Frame): Value[] => argumentValues(call, 0, frame);
    const streams = transport.includes("Stream");
    const common = { call, transport, platform: "bedrock", answer: streams ? "stream" : "message" } as const;
    if (transport.startsWith("Converse")) {
      return [{ ...common, dialect: CONVERSE, shared: true, bodies: input, messages: streams ? () => [] : outputs }];
    }
    const isForClaude = (body: Value): boolean =>
      membersOf([body], "anthropic_version").some(({ slots }) => slots.length > 0);
    return [
      {
        ...common,
        dialect: MESSAGES,
        bodies: (frame) => beforeEncoding(membersOf(input(frame), "body")).filter(isForClaude),
        models: (frame) => membersOf(input(frame), "modelId"),
        messages: (command) =>
          streams ? [] : afterDecoding(follow(readsOf(follow(outputs(command)).holders, "body"))),
      },
    ];
  });
}

/** The results of `client.send(command)`. */
function sent({ escapes }: Flow): Start[] {
  return escapes.flatMap((from) => {
    const send = asMethodCall(callTaking(from.node));
    return send?.name === "send" ? { node: send.call, frame: from.frame, from } : [];
  });
}
