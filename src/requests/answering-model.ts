/** Whether the code finds out which model gave a reply. */
import { callersOf } from "../flow/callers.js";
import { follow, readsOf, type Holder } from "../flow/flow.js";
import { returnerOf } from "../flow/nearby.js";
import { sourceOf } from "../syntax/source.js";
import type { Request } from "./request.js";

export function learnsWhoAnswered({ reply, sink }: Request): boolean {
  const { holders } = reply.message;
  const usage = follow(readsOf(holders, "usage")).holders;
  if (readsOf(holders, "model").length > 0 || readsOf(usage, "iterations").length > 0) return true;
  // Events and blocks are told apart by their type, in a file that the reply reaches.
  const sources = new Set([sink.call, ...reply.result.holders.map(({ node }) => node)].map(sourceOf));
  return [...sources].some(({ text }) => /\.to\??\.model\b|["']fallback_message["']/.test(text));
}

export function isFollowedToItsEnd({ reply }: Request): boolean {
  const { holders, escapes } = reply.message;
  return holders.length > 0 && !escapes.some(({ path }) => path.length === 0) && !holders.some(leavesProject);
}

function leavesProject({ node }: Holder): boolean {
  const fn = returnerOf(node);
  return fn !== undefined && callersOf(fn).open;
}
