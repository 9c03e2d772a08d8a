/** A refused or cut-off reply has no whole JSON, and must throw. */
import { stringCode, type Part } from "../../edits/code.js";
import type { Edit } from "../../edits/edit.js";
import { Misfit, type Extraction } from "../../requests/extraction.js";
import type { ts } from "../../syntax/compiler.js";
import { isChecked } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { siteAt, type Site } from "../replies/guard-site.js";
import { ReplyView } from "../replies/reply-view.js";
import { callStatement, ifStatement } from "../replies/statements.js";

export interface StopGuard {
  site: Site;
  edits: Edit[];
}

/** It stands where the format is written, else further out, else further in. */
export function stopGuard({ request }: Job, { frame }: Extraction, board: Board): StopGuard | Misfit {
  const written = (request.levelOf(frame) ?? 0) + 1;
  const levels = [...request.levels.slice(0, written).reverse(), ...request.levels.slice(written)];
  const [site] = levels.flatMap((level) => siteAt(request, level) ?? []);
  const view = site && new ReplyView(request, board, site);
  const reason = view?.fact("stop_reason");
  if (!site || !view || !reason) return new Misfit("its reply has no place for a check of `stop_reason`");
  const { place } = site;
  const users = [...board.usersOf(site.level.call)];
  // `!==` would narrow the type, and turn the author's own comparison into an error.
  const narrows = users.some((user) => user.request.reply.comparesStopReason) || !view.allowsReason("end_turn");
  const test = `${narrows && isChecked(place) ? `String(${reason})` : reason} !== ${stringCode("end_turn", place)}`;
  const alarm = callStatement("throw new Error", [messageCode(view, reason, place)], place, 1);
  const guard = ifStatement({ all: site.nullable ? [view.name] : [], any: [test] }, alarm, place);
  return { site, edits: [...site.insert(view.prelude + guard), ...view.widenings] };
}

function messageCode(view: ReplyView, reason: string, place: ts.Node): string {
  const [model, details] = [view.fact("model"), view.fact("stop_details")];
  const source: Part[] = model ? [" from ", { code: model }] : [];
  const detail: Part[] = details ? [", stop_details: ", { code: `JSON.stringify(${details})` }] : [];
  return stringCode(["No complete JSON", ...source, " (stop_reason: ", { code: reason }, ...detail, ")"], place);
}
