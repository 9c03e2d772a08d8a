/** Ids that the code cuts from the id that moves, or builds around it, and sends as a model of their own. */
import { findModel } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Move } from "../../requests/ids/move.js";
import type { IdUses } from "../../requests/ids/uses.js";
import type { ts } from "../../syntax/compiler.js";
import { asMethodCall } from "../../syntax/nodes.js";
import type { Board } from "../board.js";

/** The two ids differ in length, so only the result tells whether such a cut suits both. */
function cutsByPosition(node: ts.Node): boolean {
  return /^(slice|substring)$/.test(asMethodCall(node)?.name ?? "");
}

/** Made from the new id, each must name the same model as that does, and its request must be ready for it. */
export function remadeHolds(board: Board, { remade }: IdUses, move: Move): Hold[] {
  return remade.flatMap(({ node, texts }) => {
    const senders = [...board.usersOf(node)].filter(({ request }) => request.runtimeIds.some((it) => it.node === node));
    if (senders.length === 0) return [];
    const unready = senders.find(({ status }) => status === "held" || status === "ignored");
    if (unready) return board.holdsFor(unready, "model", node, "model id");
    const made = texts();
    if (!made) return cutsByPosition(node) ? holdOf("id-remade", node, move) : [];
    // A prefix that would spoil today's id is added on a branch that this id does not take.
    const isSpoiled = made.from.endsWith(move.from) && !findModel(made.from);
    if (made.from === made.to || isSpoiled || !modelMeantBy(made.from)) return [];
    return findModel(made.to) === move.goal ? [] : holdOf("id-remade", node, { ...move, made: made.to });
  });
}
