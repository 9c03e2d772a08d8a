/** Tells tests from the program. A folder's name proves nothing: `app/api/test/route.ts` is in production. */

const TEST_PATH =
  /(?:^|\/)(?:__\w+__|tests?|specs?|e2e|fixtures?|mocks?)\/|[._-](?:test|spec|e2e|test-d|stories|cy)\.\w+$/;
/** Every test runner takes such a file for its own. */
const RUN_AS_TEST = /\.test(?:-d)?\.\w+$/;
const FRAMEWORKS =
  /vitest|node:test|bun:test|@jest\/globals|mocha|chai|ava|tape?|uvu|sinon|supertest|@playwright\/test|@(?:testing-library|storybook)\/[\w-]+/;
const IMPORTS_FRAMEWORK = new RegExp(String.raw`(?:\bfrom |\brequire\()["'](?:${FRAMEWORKS.source})["'/]`);
/** What test runners provide without an import. */
const USES_FRAMEWORK =
  /^\s*(?:describe|suite|it|test|Deno\.test)(?:\.\w+)*\(|\b(?:jest|vi)\.(?:fn|mock|spyOn)\b|\bexpect\(.*\)\.(?:to|not)/m;

/** For wording or ranking a finding. It must release nothing. `file` has forward slashes. */
export function isNamedLikeTest(file: string): boolean {
  return TEST_PATH.test(file);
}

/** A prompt may quote a test, so without such a name only an import above all templates counts. */
export function isTestFile(file: string, raw: string): boolean {
  if (RUN_AS_TEST.test(file)) return true;
  if (isNamedLikeTest(file)) return USES_FRAMEWORK.test(raw) || IMPORTS_FRAMEWORK.test(raw);
  const [head = ""] = raw.slice(0, 2000).split("`", 1);
  return (
    head.split("\n").some((line) => /^(?:import|const|\})/.test(line) && IMPORTS_FRAMEWORK.test(line)) &&
    USES_FRAMEWORK.test(raw)
  );
}
