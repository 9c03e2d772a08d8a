/** What stands in the way of writing the new id, on the platform that the old one is for. */
import { respell, shortName, writesDots } from "../../claude/models.js";
import { profilesOf } from "../../claude/platforms.js";
import { partsOf } from "../../claude/spelling.js";
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Sink } from "../../dialects/sink.js";
import { scalarsIn } from "../../flow/compute.js";
import type { Value } from "../../flow/values.js";
import type { Move } from "../../requests/ids/move.js";
import { needsProfile } from "../../requests/ids/new-id.js";
import type { Place } from "../../syntax/place.js";
import type { Job } from "../job.js";

export function spellingHolds(at: Place, { from, to, goal }: Move, sink?: Sink): Hold[] {
  if (needsProfile(to, sink)) {
    const facts = { model: shortName(goal), profile: partsOf(to)?.profile, offered: profilesOf(goal).join(", ") };
    return [holdOf("bedrock-profile", at, facts)];
  }
  if (writesDots(from, sink?.router) !== undefined) return [];
  return [holdOf("router-not-known", at, { dotted: respell(from, goal, { router: "vercel" }), dashed: to })];
}

/** For a Bedrock id that is put together: the new model may not be offered under each prefix that the code can give. */
export function checkProfiles(job: Job, source: Value, at: Place, { from, goal }: Move): void {
  const { platform, sink } = job.request;
  if (platform !== "bedrock" || sink.takesBareIds) return;
  const facts = { model: shortName(goal), offered: profilesOf(goal).join(", ") };
  const ids = scalarsIn([source])?.map((id) => respell(String(id), goal));
  if (ids?.some((id) => needsProfile(id, sink))) return job.hold(holdOf("prefix-not-offered", at, facts));
  if (ids || partsOf(from)?.profile) return;
  const message = `The prefix of this id is known only at run time. Check that it is one of ${facts.offered}: Bedrock is not known to offer ${facts.model} under another.`;
  job.review("model", at, message);
}
