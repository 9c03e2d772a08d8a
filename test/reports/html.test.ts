import fs from "node:fs";
import path from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { renderReport } from "../../src/reports/index.js";
import { asWritten } from "../../src/reports/relocate.js";
import type { Result } from "../../src/model/result.js";
import { awkward, change, context, finding, inserting, large, replacing, result, sample } from "./results.js";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((directory) => path.join(directory, name)))
  .find((file) => fs.existsSync(file));

// A fresh clone passes without a browser; CI must have one.
describe.skipIf(!executablePath && !process.env.CI)("the HTML report in Chromium", { timeout: 120_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  }, 120_000);
  afterAll(() => browser.close());

  /** Any request, script error or policy violation fails the test. */
  async function open(one: Result, settings = context(), options = {}): Promise<Page> {
    const page = await browser.newPage({ offline: true, ...options });
    const problems: string[] = [];
    page.on("request", (request) => problems.push(request.url()));
    page.on("console", (message) => problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.setContent(renderReport("html", one, settings));
    return page;
  }

  const shown = (page: Page): Promise<(string | null)[]> =>
    page.$$eval(".finding", (all) =>
      all.filter((one) => !one.closest("[hidden]")).map((one) => one.querySelector(".place")?.textContent ?? null),
    );

  it("charts requests by model and state, retired models first", async () => {
    const page = await open(sample());
    expect(await page.locator(".chart .label").allTextContents()).toEqual([
      "claude-sonnet-4-5 retired2 held",
      "claude-sonnet-4-6 → claude-sonnet-5-51 migrated",
    ]);
    const [held, migrated] = await page.$$eval(".bar span", (bars) => bars.map((bar) => bar.clientWidth));
    expect(held / migrated).toBeCloseTo(2, 1);
  });

  it.each([
    ["dry-run", sample(), ['"claude-sonnet-4-6"', '{ type: "tool"']],
    ["write", asWritten(sample()), ['"claude-sonnet-5-5"', '{ type: "auto"']],
  ] as const)("points each finding at its line of the diff after a %s", async (mode, one, lines) => {
    const page = await open(one, context({ mode }));
    const marked = (text: string): Promise<string[]> =>
      page.locator(".card", { hasText: text }).locator(".here").allTextContents();
    expect(await marked("Moved the model.")).toEqual(lines.map((line) => expect.stringContaining(line)));
    expect(await marked("Read the field instead.")).toEqual([expect.stringContaining("JSON.stringify")]);
  });

  it("shows edits that have no finding of their own, and the changed part of a long line", async () => {
    const text = `const prompt = "${"word ".repeat(500)}";\nlet face = "😀";\n`;
    const changes = [change("a.ts", text, [inserting(text, '";', "Call it."), replacing(text, "😀", "😁")])];
    const page = await open(result({ changes }));
    expect(await page.locator(".add mark").allTextContents()).toEqual(["Call it.", "😁"]);
  });

  it("filters by keyboard alone, and keeps a root cause above its follower", async () => {
    const page = await open(sample());
    await page.keyboard.press("Tab");
    await page.keyboard.type("hint");
    expect(await shown(page)).toEqual(["src/sort.ts:7"]);
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await expect.poll(() => shown(page)).toHaveLength(7);
    await page.keyboard.type("/bill");
    expect(await shown(page)).toEqual(["src/prices.ts:2", "src/bill.ts:7"]);
    expect(await page.getByRole("status").textContent()).toBe("1 of 7 findings");
    expect(await page.getByText("Still forced.").first().isVisible()).toBe(true);
  });

  it("filters 5,000 findings by rule, status and file", async () => {
    const page = await open(large(100));
    expect(await shown(page)).toHaveLength(5000);
    await page.selectOption("#rule", "model");
    expect(await shown(page)).toHaveLength(3100);
    await page.selectOption("#status", "fixed");
    await page.fill("#file", "part-42.");
    expect(await shown(page)).toHaveLength(30);
  });

  it("folds hints away, and says one message once", async () => {
    const findings = Array.from({ length: 228 }, (_, line) => finding({ status: "hint", line }));
    const page = await open(result({ findings }));
    expect(await page.getByText("Look at this.").isVisible()).toBe(false);
    await page.getByText("228 model hints").click();
    expect(await page.getByText("Look at this.").isVisible()).toBe(true);
    expect(await shown(page)).toHaveLength(228);
  });

  it("shows every finding without scripts", async () => {
    const page = await open(sample(), context(), { javaScriptEnabled: false });
    expect(await page.getByText("Read the field instead.").isVisible()).toBe(true);
    expect(await page.locator("#filters").isVisible()).toBe(false);
  });

  it("shows source text as text", async () => {
    const page = await open(awkward());
    expect(await page.locator("#loose").count()).toBe(0);
    expect(await page.locator(".code").first().textContent()).toContain('<b id="loose">x</b></script>');
    await page.fill("#file", '<b id="loose">');
    expect(await shown(page)).toHaveLength(5);
  });

  it("needs no sideways scrolling on a phone", async () => {
    const page = await open(sample(), context(), { viewport: { width: 375, height: 700 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });

  it.each(["light", "dark"])("has a contrast of 4.5 for every text colour on every surface in %s", async (scheme) => {
    const page = await open(sample(), context(), { colorScheme: scheme });
    const luminance = async (name: string): Promise<number> => {
      const color = await page.evaluate((variable) => {
        document.body.style.color = `var(--${variable})`;
        return getComputedStyle(document.body).color;
      }, name);
      const [r, g, b] = (color.match(/\d+/g) ?? []).map((value) => ((Number(value) / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    expect((await luminance("bg")) > 0.5).toBe(scheme === "light");
    for (const surface of ["bg", "panel", "blue-bg", "green-bg", "amber-bg", "red-bg"]) {
      for (const ink of ["text", "muted", "blue", "green", "amber", "red", "purple"]) {
        const [a, b] = [await luminance(surface), await luminance(ink)];
        expect(Math.max(a / b, b / a), `${ink} on ${surface}`).toBeGreaterThanOrEqual(4.5);
      }
    }
  });
});
