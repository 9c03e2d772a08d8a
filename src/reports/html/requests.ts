/** Requests, as a chart by model and state and as a table. */

import type { RequestRecord, RequestState } from "../../model/result.js";
import { STATES, type Digest, type Move } from "../digest.js";
import { escapeHtml } from "../escape.js";
import { place, RUN_TIME_MODEL, stateCounts } from "../wording.js";

const MEANINGS: Record<RequestState, string> = {
  migrated: "on its target model and valid there",
  prepared: "valid on the old and the new model alike",
  held: "left whole until its root cause is cleared",
  unchanged: "needs nothing, or was not selected",
  ignored: "under an ignore comment",
};

function models({ from, to, retired }: Pick<Move, "from" | "to" | "retired">): string {
  const name = (id: string | null): string => (id === null ? RUN_TIME_MODEL : `<code>${escapeHtml(id)}</code>`);
  const badge = retired ? ' <span class="badge retired">retired</span>' : "";
  return name(from) + badge + (to === from ? "" : ` → ${name(to)}`);
}

/** Each bar has its counts in words beside it, so that nothing rests on colour. */
export function requestChart({ moves, states }: Digest): string {
  const most = moves.reduce((largest, move) => Math.max(largest, move.requests), 0);
  const rows = moves.map((move) => {
    const bars = STATES.filter((state) => move.states[state]).map(
      (state) => `<span class="${state}" style="width:${((100 * move.states[state]) / most).toFixed(1)}%"></span>`,
    );
    const label = `<span>${models(move)}</span><span class="muted">${stateCounts(move.states)}</span>`;
    return `<li><div class="label">${label}</div><div class="bar" aria-hidden="true">${bars.join("")}</div></li>`;
  });
  const legend = STATES.filter((state) => states[state]).map(
    (state) => `<li><span class="swatch ${state}"></span><b>${states[state]} ${state}</b>: ${MEANINGS[state]}</li>`,
  );
  return `<ul class="chart">${rows.join("")}</ul><ul class="legend">${legend.join("")}</ul>`;
}

export function requestTable(requests: readonly RequestRecord[]): string {
  if (requests.length === 0) return "";
  const rows = requests.map((request) => {
    const { transport, platform, state, forced } = request;
    const cells = [
      `<code class="place">${escapeHtml(place(request))}</code>`,
      escapeHtml(transport) + (platform === "anthropic" ? "" : ` (${platform})`),
      models(request),
      forced ? "yes" : "no",
      state,
    ];
    return `<tr><td>${cells.join("</td><td>")}</td></tr>`;
  });
  const head = ["Request", "Sent by", "Model", "Forced a tool", "State"].join("</th><th>");
  return `<table><thead><tr><th>${head}</th></tr></thead><tbody>${rows.join("")}</tbody></table>`;
}
