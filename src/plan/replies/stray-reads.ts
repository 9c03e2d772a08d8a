/** Reads of `content[0]` that no request's reply was followed to. */
import { ts } from "../../syntax/compiler.js";
import { declaredType } from "../../flow/expected.js";
import type { Source } from "../../syntax/source.js";
import { accessOn, keyOf } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Note } from "../../dialects/note.js";
import { positionalReads } from "../../requests/replies/positional.js";

const BY_POSITION = /\.content[?!]?\.?\[\d\]/;

function strayReadsIn(source: Source, board: Board): ts.ElementAccessExpression[] {
  const followed = board.once(
    board.project,
    "reads",
    () => new Set<ts.Node>(board.jobs.flatMap(({ request }) => positionalReads(request).map(({ node }) => node))),
  );
  return board.once(source.file, "stray reads", () =>
    (source.identifiers.get("content") ?? []).flatMap(({ parent }) => {
      const read = ts.isPropertyAccessExpression(parent) ? accessOn(parent) : undefined;
      const isStray =
        read && ts.isElementAccessExpression(read) && /^\d$/.test(keyOf(read) ?? "") && !followed.has(read);
      return isStray && !/\?\? [\w.?]*$/.test(source.text.slice(read.getStart() - 3, read.getStart())) ? read : [];
    }),
  );
}

/** Those that the SDK's own types show to be of a Claude reply. */
export function typedStrayReads(board: Board, candidates: readonly string[]): Note[] {
  const { project } = board;
  const { workspace } = project;
  const paths = candidates.filter(
    (path) => /@anthropic-ai\/[^]*Message\b/.test(workspace.raw(path)) && workspace.includes(path),
  );
  const isOfMessage = ({ expression }: ts.ElementAccessExpression): boolean => {
    const owner = (
      ts.isNonNullExpression(expression) ? expression.expression : expression
    ) as ts.PropertyAccessExpression;
    return (
      declaredType(owner.expression)?.shapes.some(
        (shape) => shape.kind === "external" && /^(Beta)?Message$/.test(shape.name),
      ) ?? false
    );
  };
  return project
    .sourcesMatching(paths, BY_POSITION)
    .flatMap((source) =>
      strayReadsIn(source, board).filter((read) => !ts.isParenthesizedExpression(read.expression) && isOfMessage(read)),
    )
    .map((at) => ({
      rule: "content-index",
      status: "review",
      at,
      message:
        "This picks a block of a Claude reply by position, and the request behind it was not found. On 5.5 a thinking block can come first: select by `type`.",
      marker: "select this block by type; a thinking block can come first.",
    }));
}
