/** Findings as cards: words on the left, code on the right. */

import type { Finding, Result } from "../../model/result.js";
import type { ReportContext } from "../context.js";
import { byRule, groupBy, holdsRetired, type Digest } from "../digest.js";
import { escapeHtml, htmlText } from "../escape.js";
import type { DiffLine } from "../hunks.js";
import { alike, topicsOf, type Topic } from "../topics.js";
import { place, plural, sentence, statusLabel } from "../wording.js";
import { diffBlock, excerptBlock } from "./code.js";
import { pairingOf, type Pairing } from "./pairing.js";
import { requestTable } from "./requests.js";

/** Lines of diff on each side of a finding that is not itself an edit. */
const AROUND = 5;

interface Scope {
  context: ReportContext;
  pairing: Pairing;
}

/** What the filters match on. */
function facets({ status, rule, file }: Finding): string {
  return `data-status="${status}" data-rule="${rule}" data-file="${escapeHtml(file)}"`;
}

/** One message, under each of its places. */
function note(
  group: readonly [Finding, ...Finding[]],
  { context }: Scope,
  body = `<p>${htmlText(group[0].message)}</p>`,
): string {
  const { status, rule } = group[0];
  const badge = `<span class="badge ${status}">${statusLabel(status, context)}</span>`;
  const places = group.map(
    (finding) =>
      `<span class="finding" ${facets(finding)}><code class="place">${escapeHtml(place(finding))}</code></span>`,
  );
  return `<div class="note"><p>${badge} <a href="#${rule}">${rule}</a> ${places.join(" ")}</p>${body}</div>`;
}

function card(notes: string, code: string): string {
  return `<article class="card group"><div class="notes">${notes}</div>${code}</article>`;
}

function codeFor(finding: Finding, { pairing }: Scope): string {
  const spot = pairing.spotOf(finding);
  if (!spot) return excerptBlock(finding);
  const at = spot.passage.indexOf(spot.line);
  return diffBlock([spot.passage.slice(Math.max(0, at - AROUND), at + AROUND + 1)], new Set([spot.line]));
}

/** The first place's code stands for the others. */
function cardsFor(findings: readonly Finding[], scope: Scope): string[] {
  return alike(findings).map((group) => card(note(group, scope), codeFor(group[0], scope)));
}

function hintFolds(hints: readonly Finding[], scope: Scope): string[] {
  return byRule(hints)
    .reverse()
    .map(([rule, group]) => {
      const summary = `<summary>${plural(group.length, `${rule} hint`)}</summary>`;
      return `<details class="group">${summary}${cardsFor(group, scope).join("")}</details>`;
    });
}

function causeCard(topic: Topic, scope: Scope): string {
  const { finding, followers, requests, held } = topic;
  const { reason = "", remedy = "" } = finding.holds ?? {};
  const retired = holdsRetired(topic) ? ' <span class="badge retired">on a retired model</span>' : "";
  const title = `<h3>Holds ${plural(held, "request")}${retired}</h3>`;
  const step = `<p><b>To free ${held === 1 ? "it" : "them"}:</b> ${htmlText(sentence(remedy))}</p>`;
  const root = note(topic.places, scope, `<p>${htmlText(sentence(reason))}</p>${step}`);
  const waiting = followers.length ? `, and ${plural(followers.length, "finding")} waiting on this` : "";
  const details =
    `<details><summary>The held ${held === 1 ? "request" : "requests"}${waiting}</summary>` +
    `${requestTable(requests)}${cardsFor(followers, scope).join("")}</details>`;
  const main = `<div class="card"><div class="notes">${root}</div>${codeFor(finding, scope)}</div>`;
  return `<div class="hold group">${title}${main}${details}</div>`;
}

/** The whole diff, once, with each edit's findings beside it. A passage with none joins its neighbour. */
function editCards(fixed: readonly Finding[], scope: Scope): string[] {
  const { pairing } = scope;
  const beside = groupBy(fixed, (finding) => pairing.spotOf(finding)?.passage);
  const elsewhere = groupBy(beside.get(undefined) ?? [], (finding) => finding.file);
  const files = [...new Set([...pairing.passages.keys(), ...elsewhere.keys()])].sort();
  return files.flatMap((file) => {
    const groups: { passages: DiffLine[][]; findings: Finding[] }[] = [];
    for (const passage of pairing.passages.get(file) ?? []) {
      const findings = beside.get(passage) ?? [];
      const last = groups.at(-1);
      if (last && !(last.findings.length && findings.length)) {
        last.passages.push(passage);
        last.findings.push(...findings);
      } else groups.push({ passages: [passage], findings: [...findings] });
    }
    const cards = groups.map(({ passages, findings }) => {
      const lines = new Set(findings.flatMap((finding) => pairing.spotOf(finding)?.line ?? []));
      const support = `<div class="support" data-status="fixed" data-file="${escapeHtml(file)}"><code class="place">${escapeHtml(file)}</code><p class="muted">Changed to suit edits in other places.</p></div>`;
      return card(
        alike(findings)
          .map((group) => note(group, scope))
          .join("") || support,
        diffBlock(passages, lines),
      );
    });
    return [...cards, ...cardsFor(elsewhere.get(file) ?? [], scope)];
  });
}

export function findingSections(result: Result, digest: Digest, context: ReportContext): string {
  const scope = { context, pairing: pairingOf(result.changes, context) };
  const sections = {
    "Held, by root cause": topicsOf([...digest.causes, ...digest.accepted]).map((topic) => causeCard(topic, scope)),
    "Needs review": cardsFor(
      digest.reviews.map((task) => task.finding),
      scope,
    ),
    [context.mode === "write" ? "Edits made" : "Edits to make"]: editCards(digest.fixed, scope),
    Hints: hintFolds(digest.hints, scope),
  };
  return Object.entries(sections)
    .filter(([, cards]) => cards.length)
    .map(([title, cards]) => `<section class="group"><h2>${title}</h2>\n${cards.join("\n")}</section>`)
    .join("\n");
}
