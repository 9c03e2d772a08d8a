/** How inserted code can read a reply at some place without a type error. */
import { newVariable } from "../../edits/code.js";
import { unitOf, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { addMember } from "../../edits/typed.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, keyOf, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import { FOREIGN, type Members, type Type } from "../../syntax/types.js";
import type { Board } from "../board.js";
import type { Site } from "./guard-site.js";

const REASON_TYPE = "string | null";

export class ReplyView {
  /** Members that the project's own types need for the code to compile. */
  readonly widenings: Edit[] = [];
  /** The variable to read; a cast of the author's where the declared type hides what is needed. */
  readonly name: string;
  /** The line that declares that cast, or nothing. */
  readonly prelude: string;
  readonly blocks: Type;
  private readonly type: Type;

  constructor(
    private readonly request: Request,
    private readonly board: Board,
    private readonly site: Site,
  ) {
    const declared = request.reply.typeAt(site.holder);
    const isCast = sourceOf(site.place).typed && request.dialect.blocks.typeKey && !this.shows(declared);
    const { semi } = styleAt(site.place);
    // The site's own name may be a new one, which the code does not show yet.
    const names = site.name === "reply" ? (["claudeReply"] as const) : (["reply", "claudeReply"] as const);
    this.name = isCast ? newVariable(names, unitOf(site.place), site.holder.node.parent) : site.name;
    this.prelude = isCast
      ? `const ${this.name} = ${site.name} as ${declared.has("members") ? "unknown as " : ""}{\n\tstop_reason?: ${REASON_TYPE}${semi}\n\tcontent?: { type: string; name?: string }[]${semi}\n}${semi}\n`
      : "";
    this.type = isCast ? FOREIGN : declared;
    this.blocks = this.type.at(request.dialect.content);
  }

  /** Whether the list of blocks is sure to be there. */
  get hasList(): boolean {
    const isDeclared = this.request.sink.sdk !== undefined || this.blocks.has("array");
    return isDeclared && !this.prelude && !this.blocks.mayBeMissing;
  }

  /** Whether the type has the blocks, and has or can be given the reason to stop. */
  private shows(type: Type): boolean {
    const { reply, dialect } = this.request;
    const blocks = type.at(dialect.content);
    const block = blocks.has("array") ? blocks.element() : blocks;
    const isListed =
      blocks.has("any") ||
      blocks.has("external") ||
      (blocks.has("array") && (["any", "external", "members"] as const).some((kind) => block.has(kind)));
    const isUnion = type.shapes.some(
      (shape) => shape.inUnion && shape.kind === "members" && !declares(shape.node, "content"),
    );
    // An unannotated `json()` is `unknown` under Node's types. Only the author's own reads show that it is not.
    const uses = reply.message.holders
      .filter(({ node }) => ts.isIdentifier(node) && node.text === this.site.name)
      .map(({ node }) => node);
    const mayBeUnknown =
      type.nodes.length === 0 &&
      type.has("any") &&
      uses.length > 0 &&
      !uses.some((use) => wrapped(use) === use && accessOn(use));
    const isEditable = [...type.declarations, ...block.declarations].every(
      (at) => !this.board.obstacleTo("missing-tool-call", { at }),
    );
    return (
      isListed &&
      !isUnion &&
      !mayBeUnknown &&
      isEditable &&
      !type.shapes.some((shape) => shape.hides?.(dialect.stopReason))
    );
  }

  private has(type: Type, key: string, declaredAs: string): boolean {
    if (this.prelude) return true;
    if (type.shapes.some((shape) => shape.hides?.(key))) return false;
    if (type.has("external")) return true;
    const arms = type.shapes.flatMap((shape) => (shape.kind === "members" && shape.inUnion ? shape.node : []));
    const lacking =
      arms.length > 1
        ? arms.filter((arm) => !declares(arm, key))
        : type.lacks(key)
          ? type.declarations.slice(0, 1)
          : [];
    this.widenings.push(...lacking.flatMap((declaration) => addMember(declaration, key, declaredAs)));
    return true;
  }

  /** Code for the reason to stop, if the type has it. */
  stopReason(): string | undefined {
    const key = this.request.dialect.stopReason;
    return this.has(this.type, key, REASON_TYPE) ? `${this.name}.${key}` : undefined;
  }

  blocksHave(key: "type" | "name"): boolean {
    return !this.request.dialect.blocks.typeKey || this.has(this.blocks.element(), key, "string");
  }

  /** Whether the reason to stop may be compared with this one as it is. */
  allowsReason(reason: string): boolean {
    const { shapes } = this.type.member(this.request.dialect.stopReason);
    return shapes.length === 0 || shapes.some((shape) => shape.kind !== "literal" || shape.text === reason);
  }
}

function declares({ members }: Members, key: string): boolean {
  return members.some((member) => keyOf(member) === key);
}
