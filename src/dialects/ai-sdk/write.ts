/** All that one request through the AI SDK or Mastra needs, besides its id. */
import { rejectsTool } from "../../claude/platforms.js";
import { allMembers } from "../../flow/keys.js";
import type { Change } from "../change.js";
import type { Call } from "../dialect.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import { forcingChanges } from "./forcing.js";
import { unreadableMiddleware } from "./middleware.js";
import { forcesForObject, objectChanges } from "./objects.js";
import { readerChanges } from "./readers.js";
import type { Route } from "./routes.js";
import { samplingChanges } from "./sampling.js";
import { optionKey, sentAt, type Scene, type Site } from "./site.js";
import { stepChanges } from "./steps.js";
import { thinkingChanges } from "./thinking.js";
import { asInstalled, asRaised, toReadThinking, type Footing } from "./versions.js";

function isWork({ kind }: Change): boolean {
  return kind !== "note" && kind !== "effect";
}

export function changesFor(site: Site, call: Call, intent: Intent, route: Route): Change[] {
  const { goal, newId } = intent;
  if (newId === undefined && goal.forcing && goal.sampling) return [];
  const today = asInstalled(route, site, intent);
  const writtenFor = ({ changes: raises, ...footing }: Footing): Change[] => {
    const changes = site.spellings(route, call.body).flatMap((spelling) => {
      const before = { ...today, site, call, intent, route, spelling };
      // Only a change of this run can start the thinking, or a second run would make room for it again.
      const isForcedToday = newId !== undefined || !today.can.adapts;
      const unforces = (intent.unforce && isForcedToday) || (forcesForObject(before) && changesObject(before, footing));
      return written({ ...before, ...footing, unforces });
    });
    return [...raises, ...changes];
  };
  const readable = goal.thinksByDefault ? toReadThinking(route, site, intent) : [];
  if (readable.some(({ kind }) => kind === "hold")) return readable;
  if (newId === undefined && readable.length === 0) {
    const asItIs = writtenFor(today);
    if (!asItIs.some(isWork)) return asItIs;
  }
  const wantsObject = site.wantedObject(call.body, site.spellings(route, call.body)[0]) !== undefined;
  return [...readable, ...writtenFor(asRaised(route, site, intent, wantsObject))];
}

function changesObject(before: Omit<Scene, "unforces">, { can }: Pick<Footing, "can">): boolean {
  return !forcesForObject({ ...before, can }) || objectChanges({ ...before, can, unforces: false }).length > 0;
}

function written(scene: Scene): Change[] {
  const { intent, call, site } = scene;
  const mayThink = intent.goal.thinksByDefault && (intent.newId !== undefined || scene.unforces);
  const wasForced = call.alwaysForced && scene.unforces;
  const isNewFirst = mayThink && (call.model?.thinksByDefault !== true || scene.unforces);
  return [
    ...obstacles(scene),
    ...samplingChanges(scene),
    ...forcingChanges(scene),
    ...objectChanges(scene),
    ...thinkingChanges(scene),
    ...(isNewFirst ? readerChanges(scene, wasForced ? ["reasoning", "text"] : ["reasoning"]) : []),
    ...(isNewFirst ? stepChanges(scene) : []),
    ...(site.more?.(scene) ?? []),
  ];
}

/** What no edit can put right. */
function obstacles(scene: Scene): Change[] {
  const { intent, route, can, call } = scene;
  const target = intent.goal.id;
  if (intent.newId === undefined && intent.runtime) return [];
  const tools = sentAt(optionKey(scene, "tools")).flatMap((it) => [...(allMembers(it)?.values() ?? [])].flat());
  const holds = tools.flatMap((tool) => {
    const type = tool.kind === "external" ? (tool.path.at(-2) ?? "") : "";
    const isRejected = rejectsTool(intent.goal, type, call.sink.platform);
    return isRejected ? holdOf("provider-tool-version", tool.node, { type, target }) : [];
  });
  const middleware = can.adapts || intent.newId === undefined ? undefined : unreadableMiddleware(route);
  if (middleware) holds.push(holdOf("unseen-middleware", middleware.node, { target, step: scene.upgrade }));
  return holds.map((hold) => ({ kind: "hold", hold }));
}
