/** What stands in the way of writing the new id, on the platform that the old one is for. */
import { respell, shortName, writesDots } from "../../claude/models.js";
import { profilesOf } from "../../claude/platforms.js";
import { partsOf } from "../../claude/spelling.js";
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Sink } from "../../dialects/sink.js";
import type { Move } from "../../requests/ids/move.js";
import { needsProfile } from "../../requests/ids/new-id.js";
import type { Place } from "../../syntax/place.js";

export function spellingHolds(at: Place, { from, to, goal }: Move, sink?: Sink): Hold[] {
  if (needsProfile(to, sink)) {
    const facts = { model: shortName(goal), profile: partsOf(to)?.profile, offered: profilesOf(goal).join(", ") };
    return [holdOf("bedrock-profile", at, facts)];
  }
  if (writesDots(from, sink?.router) !== undefined) return [];
  return [holdOf("router-not-known", at, { dotted: respell(from, goal, { router: "vercel" }), dashed: to })];
}
