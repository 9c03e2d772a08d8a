/** Old ids that no search finds, as the code puts them together from pieces. */
import { textsOf, evaluate } from "../../flow/evaluate.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { descendants } from "../../syntax/nodes.js";
import { isReference } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import type { Book } from "./book.js";

const OLD_VERSION = /(?<![\d.]|5-)[34][-.]\d(?!\d)|-4(?![\d.-])/;

function piecesOf({ node, frame }: Value): string {
  const names = descendants(node, ts.isIdentifier).filter(isReference);
  return [node.getText(), ...names.flatMap((name) => evaluate(name, frame)).flatMap(textsOf)].join(" ");
}

function isOld(source: Value): boolean {
  const pieces = source.kind === "text" ? piecesOf(source) : "";
  return pieces.includes("claude") && /sonnet|opus/.test(pieces) && OLD_VERSION.test(pieces);
}

/** A request with other work to do has a finding of its own for such an id. */
export function accountForAssembled(book: Book): void {
  const { jobs, project, options } = book.board;
  const idle = options.keepModel || options.from?.length ? [] : jobs.filter(({ status }) => status === "idle");
  const sources = idle.flatMap(({ request }) => (request.idValue ? [] : request.runtimeIds)).filter(isOld);
  for (const node of new Set(sources.map((source) => source.node))) {
    if (!project.workspace.includes(sourceOf(node).path)) continue;
    book.note(
      "review",
      node,
      "An older model's id is put together here, so it was not moved. Make it name a 5.5 model.",
    );
  }
}
