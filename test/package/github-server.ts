/** A loopback stand-in for the issue comments of GitHub's REST API, on one pull request. */
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { listen } from "../support/api-server.js";

export const [WORKFLOW_TOKEN, READ_ONLY_TOKEN, PERSONAL_TOKEN] = ["workflow", "read-only", "personal"] as const;
export const PERSON = { login: "ada", type: "User" };
export const PULL_NUMBER = 7;

const BOT = { login: "github-actions[bot]", type: "Bot" };
const ISSUES = "/api/v3/repos/acme/shop/issues";
const FORBIDDEN = [403, { message: "Resource not accessible by integration" }] as const;

interface Comment {
  id: number;
  body: string;
  user: typeof PERSON;
}

type Answer = readonly [status: number, body: object, headers?: Record<string, string>];

function page(comments: Comment[], url: URL): Answer {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const last = Math.ceil(comments.length / size);
  const link = (to: number, rel: string): string =>
    `<${url.origin}${url.pathname}?per_page=${size}&page=${to}>; rel="${rel}"`;
  const links = [
    ...(number > 1 ? [link(number - 1, "prev")] : []),
    ...(number < last ? [link(number + 1, "next"), link(last, "last")] : []),
  ];
  return [200, comments.slice((number - 1) * size, number * size), links.length ? { link: links.join(", ") } : {}];
}

export async function startGitHub() {
  const comments: Comment[] = [];
  const add = (user: Comment["user"], body: string): Comment => {
    comments.push({ id: 1000 + comments.length, body, user });
    return comments.at(-1)!;
  };

  function answer(method: string, url: URL, token: string | undefined, body: string): Answer {
    const route = `${method} ${url.pathname}`;
    if (!token) return [401, { message: "Requires authentication" }];
    if (route === "GET /api/v3/user") return token === PERSONAL_TOKEN ? [200, PERSON] : FORBIDDEN;
    if (route === `GET ${ISSUES}/${PULL_NUMBER}/comments`) return page(comments, url);
    if (token === READ_ONLY_TOKEN) return FORBIDDEN;
    if (body.length > 65_536) return [422, { message: "Validation Failed" }];
    if (route === `POST ${ISSUES}/${PULL_NUMBER}/comments`)
      return [201, add(token === PERSONAL_TOKEN ? PERSON : BOT, body)];
    const edited = comments.find(({ id }) => route === `PATCH ${ISSUES}/comments/${id}`);
    return edited ? [200, Object.assign(edited, { body })] : [404, { message: "Not Found" }];
  }

  const server = await listen(async (request, response) => {
    const { method = "GET", url = "", headers } = request;
    const { body } = method === "GET" ? { body: "" } : ((await json(request)) as { body: string });
    const [status, data, more] = answer(
      method,
      new URL(url, server.url),
      headers.authorization?.replace("Bearer ", ""),
      body,
    );
    response.writeHead(status, { "content-type": "application/json", ...more }).end(JSON.stringify(data));
  });
  onTestFinished(() => server.close());
  return { comments, add, env: { GITHUB_API_URL: `${server.url}/api/v3`, GITHUB_REPOSITORY: "acme/shop" } };
}
