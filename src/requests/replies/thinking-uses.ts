/** Code that was written for the thinking blocks that the request already got. */
import { followLocally, methodOfHolder, type Start } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, wrapped } from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { streamListeners } from "./channels.js";
import { kindOf } from "./specimens.js";

/** The first place that takes the text of a thinking block. */
export function thinkingTextUse(request: Request): ts.Node | undefined {
  const { reply, dialect } = request;
  const trails = reply.trailsOf("thinking");
  const reads: Start[] = trails.flatMap((trail) => trail.readsOf(dialect.blocks.thinkingKey));
  return [...reads, ...streamListeners(request, /^thinking$/)][0]?.node;
}

/** A search for the thinking block whose result is used with no test. */
export function thinkingTakenForGranted({ reply }: Request): ts.Node | undefined {
  const trail = reply.trailsOf("thinking").find(({ specimen }) => specimen.role === "block");
  const searches = (trail?.lists ?? []).flatMap(({ node, frame }) => {
    const method = methodOfHolder(node);
    const isForThinking =
      trail && method?.name === "find" && method.call.arguments[0]?.getText().includes(kindOf(trail.specimen));
    return isForThinking && trail.resultOf(method.call.arguments[0], frame)?.value ? { node: method.call, frame } : [];
  });
  return searches.find((search) => {
    const uses = followLocally([search]).holders.filter(({ node }) => isUse(node));
    const [first] = uses.toSorted((a, b) => a.node.pos - b.node.pos);
    const access = first && accessOn(first.node);
    return access !== undefined && access.questionDotToken === undefined;
  })?.node;
}

function isUse(node: ts.Node): boolean {
  return ts.isExpression(node) && wrapped(node) === node && !ts.isVariableDeclaration(node.parent);
}
