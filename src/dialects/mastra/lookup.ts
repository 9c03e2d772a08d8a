/** Which agents an expression can be. */
import { MASTRA } from "../../claude/versions/mastra.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { allMembers } from "../../flow/keys.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { stringIn, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf } from "../../syntax/source.js";
import { argumentValues } from "../sink.js";

/** The options that a class of Mastra's is made with, if `value` is such an instance. */
export function configsOf(value: Value, className: string): Value[] {
  const isMade = value.kind === "external" && value.module === MASTRA.package && value.path.at(-2) === className;
  return isMade && ts.isNewExpression(value.node) ? argumentValues(value.node, 0, value.frame) : [];
}

const registries = new WeakMap<Project, [key: string, config: Value][]>();

/** The agents of every `new Mastra`. Steps and tools are handed the instance, so it cannot be followed to them. */
function registeredAgents(project: Project): [key: string, config: Value][] {
  return remember(registries, project, () => {
    const sources = project.sourcesAt(project.search.filesMatching(/new Mastra\b/));
    const instances = sources.flatMap(({ calls }) => calls.filter(ts.isNewExpression));
    const configs = instances
      .flatMap((it) => evaluate(it, anywhereIn(project)))
      .flatMap((it) => configsOf(it, "Mastra"));
    return membersOf(configs, "agents")
      .flatMap((agents) => [...(allMembers(agents) ?? [])])
      .flatMap(([key, agents]) =>
        agents.flatMap((it) => configsOf(it, "Agent")).map((it): [string, Value] => [key, it]),
      );
  });
}

export function agentConfigs(receiver: ts.Expression, frame: Frame): Value[] {
  return evaluate(receiver, frame).flatMap((agent) => {
    const lookup = asMethodCall(agent.node);
    if (lookup?.name !== "getAgent" && lookup?.name !== "getAgentById") return configsOf(agent, "Agent");
    const asked = argumentValues(lookup.call, 0, agent.frame).map((it) => stringIn([it]));
    const isAsked = ([key, config]: [string, Value]): boolean =>
      [undefined, key, ...["id", "name"].map((it) => stringIn(membersOf([config], it)) ?? key)].some((name) =>
        asked.includes(name),
      );
    return registeredAgents(sourceOf(receiver).project)
      .filter(isAsked)
      .map(([, config]) => config);
  });
}
