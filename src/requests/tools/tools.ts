/** The tools that requests send, each read once however many requests share it. */
import { isSchema, type Schema } from "../../claude/strict.js";
import type { Dialect } from "../../dialects/dialect.js";
import { elementsOf, type Element } from "../../flow/arrays.js";
import { scalarsIn } from "../../flow/compute.js";
import { toJson } from "../../flow/json.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { stringIn, type Value } from "../../flow/values.js";
import { quoted } from "../../model/names.js";
import { remember } from "../../model/remember.js";
import type { ts } from "../../syntax/compiler.js";
import { programRequests } from "../program.js";
import type { Request } from "../request.js";
import type { Survey } from "../survey.js";

export interface ToolList {
  list: Value;
  dialect: Dialect;
  elements: Element[];
}

export interface Tool {
  /** The object that has its name and description. */
  value: Value;
  /** How a message starts to speak of it. */
  title: string;
  /** The `type` of a tool that Anthropic defines. */
  builtIn: string | undefined;
  /** Several where one literal converts a list of tools, or the schema depends on a condition. */
  schemas: Schema[];
  /** Where each object of the schemas is written. */
  origins: Map<object, Value>;
}

const listsBySurvey = new WeakMap<Survey, ToolList[]>();
const toolsBySurvey = new WeakMap<Survey, Tool[]>();

/** A test that holds the first time it is given a value. One literal gives a value for each call of its function. */
function firstSight(): (value: Value) => boolean {
  const seen = new Map<ts.Node, Set<Frame>>();
  return ({ node, frame }) => {
    const frames = remember(seen, node, () => new Set<Frame>());
    return frames.size < frames.add(frame).size;
  };
}

export function toolLists(survey: Survey): ToolList[] {
  return remember(listsBySurvey, survey, () => {
    const isNew = firstSight();
    const toolless = new Set(survey.outcomes.flatMap(({ request, hasFormat }) => (hasFormat ? request : [])));
    return programRequests(survey)
      .filter((request) => !toolless.has(request))
      .flatMap((request) =>
        request
          .field("tools")
          .filter((list) => list.kind === "array" && isNew(list))
          .map((list) => ({ list, dialect: request.dialect, elements: elementsOf(list) })),
      );
  });
}

export function toolsOf(survey: Survey): Tool[] {
  return remember(toolsBySurvey, survey, () => {
    const isNew = firstSight();
    return toolLists(survey).flatMap(({ elements, dialect }) =>
      elements
        .flatMap(({ values }) => values)
        .filter((entry) => entry.kind === "object" && isNew(entry))
        .flatMap((entry) => readTool(entry, dialect)),
    );
  });
}

/** Each `type` that one of the request's tools can have. */
export function toolTypesOf({ tools }: Request): { type: string; at: ts.Node }[] {
  const types = tools.flatMap(({ values }) => membersOf(values, "type"));
  return types.flatMap((value) => scalarsIn([value])?.map((type) => ({ type: String(type), at: value.node })) ?? []);
}

/** The ids that the request's advisor tools name. */
export function advisorsOf({ tools }: Request): Value[] {
  const isAdvisor = (tool: Value): boolean =>
    membersOf([tool], "type").some((type) => stringIn([type])?.startsWith("advisor_"));
  return membersOf(tools.flatMap(({ values }) => values).filter(isAdvisor), "model");
}

function readTool(entry: Value, dialect: Dialect): Tool[] {
  const origins = new Map<object, Value>();
  const schemas = membersOf([entry], ...dialect.toolSchema).map((schema) => toJson([schema], origins));
  const name = stringIn(membersOf([entry], ...dialect.toolName));
  const type = stringIn(membersOf([entry], "type"));
  return membersOf([entry], ...dialect.toolName.slice(0, -1))
    .filter(({ kind }) => kind === "object")
    .map((value) => ({
      value,
      title: name === undefined ? "This tool" : `Tool ${quoted(name)}`,
      builtIn: type === "custom" ? undefined : type,
      schemas: schemas.filter(isSchema),
      origins,
    }));
}
