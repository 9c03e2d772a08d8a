/** The part of GitHub's REST API that keeps one comment on a pull request. */

const TIMEOUT_MS = 30_000;
const NEXT_PAGE = /<([^>]+)>;\s*rel="next"/;

interface Comment {
  id: number;
  body?: string;
  user: { login: string; type: string } | null;
}

export interface PullRequest {
  apiUrl: string;
  /** `owner/name` */
  repository: string;
  number: number;
  token: string;
}

export class GitHubError extends Error {
  constructor(readonly status: number) {
    super(`GitHub answered ${status}`);
  }
}

export class Comments {
  readonly #issues: string;

  constructor(private readonly pull: PullRequest) {
    this.#issues = `${pull.apiUrl}/repos/${pull.repository}/issues`;
  }

  /** Anyone can start a comment with `tag`, so its author must be the token's too. */
  async findOwn(tag: string): Promise<Comment | undefined> {
    const login = await this.#login();
    const isOwn = ({ body, user }: Comment): boolean =>
      body?.startsWith(tag) === true && (login === undefined ? user?.type === "Bot" : user?.login === login);
    let page: string | undefined = `${this.#issues}/${this.pull.number}/comments?per_page=100`;
    while (page?.startsWith(`${this.pull.apiUrl}/`)) {
      const response = await this.#send("GET", page);
      const own = ((await response.json()) as Comment[]).find(isOwn);
      if (own) return own;
      page = NEXT_PAGE.exec(response.headers.get("link") ?? "")?.[1];
    }
    return undefined;
  }

  async create(body: string): Promise<void> {
    await this.#send("POST", `${this.#issues}/${this.pull.number}/comments`, { body });
  }

  async update({ id }: Comment, body: string): Promise<void> {
    await this.#send("PATCH", `${this.#issues}/comments/${id}`, { body });
  }

  /** Undefined for a workflow's or an app's token, which has no user and comments as a bot. */
  async #login(): Promise<string | undefined> {
    try {
      const response = await this.#send("GET", `${this.pull.apiUrl}/user`);
      return ((await response.json()) as { login?: string }).login;
    } catch (error) {
      if (error instanceof GitHubError && error.status < 500) return undefined;
      throw error;
    }
  }

  async #send(method: string, url: string, json?: object): Promise<Response> {
    const response = await fetch(url, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${this.pull.token}`,
        "content-type": "application/json",
        "user-agent": "tool-migrate",
        "x-github-api-version": "2022-11-28",
      },
      body: json && JSON.stringify(json),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new GitHubError(response.status);
    return response;
  }
}
