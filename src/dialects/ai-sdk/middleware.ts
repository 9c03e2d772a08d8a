/** What the middleware around a model adds to its requests. */
import { membersOf } from "../../flow/objects.js";
import type { Value } from "../../flow/values.js";
import { isCall } from "../../syntax/nodes.js";
import { argumentValues } from "../sink.js";
import type { Route } from "./routes.js";

const SETTINGS = /\b(?:temperature|topP|topK|toolChoice|thinking|reasoningConfig)\b/;

function isDefaults(middleware: Value): boolean {
  return middleware.kind === "external" && middleware.path[0] === "defaultSettingsMiddleware";
}

/** The objects that `defaultSettingsMiddleware` is given. */
export function defaultsOf({ middleware }: Route): Value[] {
  return middleware
    .filter(isDefaults)
    .flatMap(({ node, frame }) => (isCall(node) ? membersOf(argumentValues(node, 0, frame), "settings") : []));
}

/** Middleware that may set what a model rejects, in a way that cannot be edited. */
export function unreadableMiddleware({ middleware }: Route): Value | undefined {
  return middleware.find((it) => {
    if (it.kind === "external") return it.module !== "ai" && !it.module.startsWith("@ai-sdk/");
    if (it.kind !== "object") return true;
    const hooks = ["transformParams", "wrapGenerate", "wrapStream"].flatMap((key) => membersOf([it], key));
    return hooks.some(({ kind, node }) => kind === "unknown" || (kind === "function" && SETTINGS.test(node.getText())));
  });
}
