/** `--format github`: annotations, the job summary, and under `--comment` the pull request's comment. */
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { messageOf } from "../../model/errors.js";
import type { Result } from "../../model/result.js";
import { repositoryPath, type ReportContext } from "../../reports/context.js";
import { renderAnnotations, renderJobSummary } from "../../reports/github.js";
import { COMMENT_LIMIT, renderMarkdown } from "../../reports/markdown.js";
import { errorLine } from "../cli/terminal.js";
import { hasWork } from "../plan.js";
import { Comments, GitHubError, type PullRequest } from "./comments.js";

/** GitHub answers 404 for what a token may not see. */
const NOT_ALLOWED = new Set([401, 403, 404]);

function pullRequestOf(env: NodeJS.ProcessEnv): PullRequest {
  const { GITHUB_EVENT_PATH: eventFile, GITHUB_REPOSITORY: repository, GITHUB_API_URL: apiUrl } = env;
  if (!eventFile || !repository || !apiUrl) throw new Error("this is not a GitHub Actions job");
  const event = JSON.parse(readFileSync(eventFile, "utf8")) as { pull_request?: { number?: number } };
  const number = event.pull_request?.number;
  if (number === undefined) throw new Error("this run is not for a pull request");
  const token = env.GITHUB_TOKEN?.trim();
  if (!token) throw new Error("GITHUB_TOKEN is not set");
  return { apiUrl, repository, number, token };
}

/** Checks of different paths in one pull request keep a comment each. */
function tagOf(context: ReportContext): string {
  const given = context.options.paths?.length ? context.options.paths : ["."];
  const paths = given.map((path) => repositoryPath(path, context)).sort();
  return `<!-- tool-migrate ${createHash("sha256").update(paths.join("\0")).digest("hex").slice(0, 12)} -->\n`;
}

async function keepComment(result: Result, context: ReportContext): Promise<void> {
  const comments = new Comments(pullRequestOf(process.env));
  const tag = tagOf(context);
  const body = tag + renderMarkdown(result, context, COMMENT_LIMIT - tag.length);
  const own = await comments.findOwn(tag);
  if (own && own.body !== body) await comments.update(own, body);
  // A pull request that never had work gets no comment.
  if (!own && hasWork(result)) await comments.create(body);
}

function whyNoComment(error: unknown): string {
  if (!(error instanceof GitHubError && NOT_ALLOWED.has(error.status))) return messageOf(error);
  return `${error.message}. The token needs \`pull-requests: write\`, which it lacks on a fork's pull request`;
}

/** A comment that cannot be posted does not change the run's outcome: the job summary has the same report. */
export async function publishToGitHub(result: Result, context: ReportContext, comment: boolean): Promise<void> {
  process.stdout.write(renderAnnotations(result, context));
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile) appendFileSync(summaryFile, renderJobSummary(result, context));
  if (!comment) return;
  await keepComment(result, context).catch((error: unknown) => {
    const fallback = summaryFile ? " The report is in the job summary." : "";
    process.stderr.write(errorLine(`no comment was posted: ${whyNoComment(error)}.${fallback}`));
  });
}
