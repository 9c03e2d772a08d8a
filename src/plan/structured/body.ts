/** Puts `output_config` in the place of `tools` and `tool_choice`, together with any effort. */
import { sdkHas } from "../../claude/sdk.js";
import { keyCode } from "../../edits/code.js";
import { append, removeItem, type Edit } from "../../edits/edit.js";
import { indentAt, styleAt } from "../../edits/style.js";
import { allowKey } from "../../edits/typed.js";
import { expectedType } from "../../flow/expected.js";
import { followFar } from "../../flow/far.js";
import { readsOf } from "../../flow/flow.js";
import { isPure } from "../../flow/portable.js";
import { commonHoles } from "../../flow/values.js";
import { Misfit, type Extraction } from "../../requests/extraction.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, keyOf, valueOfProperty } from "../../syntax/nodes.js";
import { isReference } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { leafOf } from "../place/merge.js";
import { wishesOf, type Rank } from "../place/wishes.js";
import { rewrite } from "./format-code.js";
import type { Format } from "./tool-source.js";

const KEY = "output_config";
const TYPE = `{ format: { type: "json_schema"; schema: Record<string, unknown> } }`;

export class Body {
  readonly edits: Edit[];
  /** What stands before each member of `output_config` after the first. */
  private readonly separator: string;

  constructor(
    private readonly extraction: Extraction,
    format: Format,
  ) {
    const { object, tools, choice } = extraction;
    const { eol, indent, pad, trailingCommas } = styleAt(tools);
    const [outer, inner] = [indentAt(tools), indentAt(tools) + indent];
    const code = format.code(inner);
    const member = code === "format" ? code : `${keyCode("format", tools)}: ${code}`;
    const isOneLine = !code.includes("\n");
    const [opening, closing] = isOneLine ? [pad, pad] : [eol + inner, (trailingCommas ? "," : "") + eol + outer];
    this.separator = isOneLine ? ", " : `,${eol}${inner}`;
    this.edits = [
      ...rewrite(tools, `${keyCode(KEY, tools)}: {${opening}${member}`, format.kept),
      ...this.ownEffort(),
      append(tools, `${closing}}`, -2),
      removeItem(choice),
      ...(allowKey(object, KEY, TYPE) ?? []),
      ...format.edits,
    ];
  }

  /** The author's effort moves in beside the format, with what the thinking rule makes of it. */
  private ownEffort(): Edit[] {
    const { config, tools } = this.extraction;
    const [effort] = config?.properties ?? [];
    if (!config || !effort) return [];
    const moved = hasNames(effort)
      ? append(tools, this.separator + effort.getText(), -4)
      : { ...append(tools, `${this.separator}\0`, -4), carries: effort };
    return [moved, removeItem(config.parent)];
  }

  /** A second `output_config` would hide the first, so the one that the thinking rule drafted moves in too. */
  takeEffort(job: Job): void {
    const { object, tools } = this.extraction;
    const { pad } = styleAt(tools);
    job.edits = job.edits.map(({ rule, edit }) => {
      const leaf = leafOf(edit);
      if (leaf?.path[0] !== KEY) return { rule, edit };
      const effort = `${keyCode("effort", tools)}: ${leaf.code}`;
      const condition = edit.at === object ? leaf.condition : undefined;
      const member = condition ? `...(${condition} && {${pad}${effort}${pad}})` : effort;
      return { rule, edit: append(tools, this.separator + member, -3) };
    });
  }
}

function hasNames(property: ts.Node): boolean {
  const value = valueOfProperty(property) ?? property;
  return descendants(value, ts.isIdentifier).some((name) => isReference(name) && name.text !== "const");
}

function wantsEffort(job: Job, rank: Rank = "any"): boolean {
  return wishesOf(job, "set", rank).some(({ key }) => key.path[0] === KEY);
}

/** What keeps the object that has the tool from having `output_config` instead. */
export function bodyMisfit(job: Job, extraction: Extraction, board: Board): Misfit | undefined {
  const { object, frame, tools, choice, config } = extraction;
  const { holders } = followFar({ node: object, frame });
  const [read] = ["tools", "tool_choice"].flatMap((key) => readsOf(holders, key));
  const isPassedOn = config !== undefined || holesOf(job).includes(object);
  if (!isPassedOn) return new Misfit("its wrapper would not pass `output_config` on");
  if (read) return new Misfit("other code reads its `tools` or `tool_choice`", read.node);
  if (!isPure(choice)) return new Misfit("its `tool_choice` comes from a call", choice);
  const widened = allowKey(object, KEY, TYPE);
  if (!widened || [tools, choice].some((property) => isRequired(object, property)))
    return new Misfit("the type of its body requires the tool, or rules out `output_config`");
  const isMergeable = config ? canMoveEffort(job, config) : canTakeEffort(job, object, widened.length > 0, board);
  return isMergeable ? undefined : new Misfit("its effort cannot be set beside a format");
}

function isRequired(object: ts.Node, property: ts.Node): boolean {
  const nodes = expectedType(object)?.member(keyOf(property) ?? "").nodes ?? [];
  return nodes.some(({ parent }) => ts.isPropertySignature(parent) && !parent.questionToken);
}

function holesOf({ request }: Job): ts.ObjectLiteralExpression[] {
  return commonHoles(request.at([KEY])).map(({ object }) => object);
}

function canMoveEffort(job: Job, { properties }: ts.ObjectLiteralExpression): boolean {
  const [effort, ...others] = properties;
  return (
    effort !== undefined &&
    keyOf(effort) === "effort" &&
    others.length === 0 &&
    !(hasNames(effort) && wantsEffort(job, "first"))
  );
}

/** The thinking rule may choose any object that the body is built from, for this request or for another. */
function canTakeEffort(job: Job, object: ts.Node, widensType: boolean, board: Board): boolean {
  const { sink } = job.request;
  const own = board.usersOf(object);
  const others = holesOf(job).filter((hole) => hole !== object);
  if (widensType && [...board.usersOf(sink.call)].some((user) => wantsEffort(user))) return false;
  // In an object with a spread, a new key goes first and hides nothing.
  const mayHide = (hole: ts.ObjectLiteralExpression): boolean =>
    !hole.properties.some(ts.isSpreadAssignment) &&
    [...board.usersOf(hole)].some((user) => !own.has(user) && wantsEffort(user));
  if (others.some(mayHide)) return false;
  if (!wantsEffort(job)) return true;
  if (sink.sdk && !sdkHas(sink.sdk.version, "effort")) return false;
  return others.length === 0 || [...own].every((user) => wantsEffort(user) && !user.aim?.runtime);
}
