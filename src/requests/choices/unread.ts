/** Finds the forced choices that belong to no request. */
import { FRAMEWORK_PACKAGE } from "../../claude/framework-packages.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { nearby } from "../../flow/nearby.js";
import { ts } from "../../syntax/compiler.js";
import { loadedBy } from "../../syntax/modules.js";
import { packageOf } from "../../syntax/resolver.js";
import type { Source } from "../../syntax/source.js";
import { programSources } from "../program.js";
import type { Survey } from "../survey.js";
import { NAMES_CLAUDE } from "./models.js";
import { forcedChoices, type Site } from "./sites.js";

export function unreadChoices(survey: Survey): Site[] {
  const { project } = survey;
  const { workspace } = project;
  if (!survey.candidates.some((path) => NAMES_CLAUDE.test(workspace.raw(path)))) return [];
  const requested = new Set(
    survey.outcomes.flatMap(({ request }) => [
      ...[...request.field("choice"), ...request.forcings.map(({ value }) => value)].map(({ node }) => node),
      ...(request.dialect.framework?.passesThrough?.(request) ?? []),
    ]),
  );
  return programSources(survey, CHOICE).flatMap((source) =>
    forcedChoices(source, usesFramework(source) ? anywhereIn(project) : nearby(), (node) => requested.has(node)),
  );
}

/** A choice that is written, as opposed to read, typed or left at its default. */
const CHOICE = /\btool(?:C|_c)hoice["']?\s*(?:[:=](?!=|\s*["'](?:auto|none)["'])|[,}])/;

/** Only there is it worth searching for callers: in a gateway they are the whole project. */
function usesFramework({ strings }: Source): boolean {
  return strings.some((it) => isSpecifier(it) && FRAMEWORK_PACKAGE.test(packageOf(it.text).name));
}

function isSpecifier({ parent }: ts.Node): boolean {
  return ts.isImportDeclaration(parent) || loadedBy(parent) !== undefined;
}
