/** Readers of a framework's parts, tried on the parts that can now come. */
import { SOME_TEXT } from "../../dialects/blocks.js";
import type { Parts } from "../../dialects/dialect.js";
import { anywhereIn } from "../../flow/anywhere.js";
import type { Reach, Start } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, methodCalledOn } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import { asList } from "./channels.js";
import type { Objection } from "./objection.js";
import { objectionsOn } from "./objections.js";
import { positionalReadsOn } from "./positional.js";
import type { Addition, Specimen } from "./specimens.js";
import { trailsOf, type Trail } from "./trail.js";

const PROSE = { type: "text", text: SOME_TEXT };
/** From a result to a part of a step's turn. */
const DEEP = { maxPath: 8 };
const NEARBY = { local: true, maxPath: 2 };

function objectionsTo(specimen: Specimen, starts: readonly Start[], reach: Reach): Objection[] {
  return trailsOf(specimen, starts, reach).flatMap(objectionsOn);
}

/** `filterable` are those in lists that hold nothing but a reply's parts. */
export function objectionsToParts(
  { listed, inTurns, streamed, reasoning, reasoningEvents }: Parts,
  additions: readonly Addition[],
): { filterable: Objection[]; others: Objection[] } {
  const samples = { thinking: reasoning, prose: PROSE };
  const inLists = (starts: readonly Start[]): Objection[] =>
    additions.flatMap((addition) => objectionsTo({ addition, role: "block", value: samples[addition] }, starts, DEEP));
  const events = additions.includes("thinking") ? reasoningEvents : [];
  const inStream = events.flatMap((value) =>
    objectionsTo({ addition: "thinking", role: "event", value }, streamed, DEEP),
  );
  return { filterable: inLists(listed), others: [...inLists(inTurns).filter(isOfOnePart), ...inStream] };
}

/** Where reasoning goes that stays in its turn. */
export function trailsOfTurns({ replayable, reasoning }: Parts): Trail[] {
  return trailsOf({ addition: "thinking", role: "block", value: reasoning }, replayable, DEEP);
}

/** Code that goes through turns meets lists of any length and parts of many kinds already. */
function isOfOnePart({ holder, at }: Objection): boolean {
  return holder.path.length === 0 || methodCalledOn(at)?.name === "join";
}

/** A client's message starts with a `step-start` part, so only code that tells reasoning from that can go wrong. */
export function objectionsInClients(project: Project, { reasoning }: Parts): Objection[] {
  const paths = project.search
    .filesMatching(/useChat|UIMessage/)
    .filter((it) => project.workspace.raw(it).includes(".parts"));
  const frame = anywhereIn(project);
  const lists = project
    .programAt(paths)
    .flatMap(({ identifiers }) => identifiers.get("parts") ?? [])
    .flatMap(({ parent }) => (ts.isPropertyAccessExpression(parent) ? asList({ node: parent, frame }) : []));
  const against = (value: Specimen["value"]): Objection[] =>
    objectionsTo({ addition: "thinking", role: "block", value }, lists, NEARBY);
  const met = new Set(against({ type: "step-start" }).map(({ holder }) => holder.node));
  const [trail] = trailsOf({ addition: "thinking", role: "block", value: reasoning }, lists, NEARBY);
  const shifted = positionalReadsOn(trail?.lists ?? []).filter(({ node }) => /^[1-9]/.test(keyOf(node) ?? ""));
  return [
    ...against(reasoning).filter(({ holder }) => !met.has(holder.node)),
    ...shifted.map(({ node, list }): Objection => ({
      reason: "read-by-position",
      at: node,
      holder: list,
      trail: trail as Trail,
    })),
  ];
}
