import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { fromLink } from "../../web/library/link/index.ts";
import { expectAccessible } from "./playground.js";

const chapters = readdirSync(new URL("../../web/features/learn/chapters", import.meta.url)).map(
  (directory) => directory.replace(/^\d+-/, ""),
);

for (const [locale, colorScheme, width] of [
  ["en", "light", 1440],
  ["zh-CN", "dark", 360],
]) {
  test.describe(`${locale}, ${colorScheme}, ${width} px`, () => {
    test.use({ locale, colorScheme, reducedMotion: "reduce", viewport: { width, height: 900 } });

    for (const chapter of chapters.filter((name) => name !== "summary")) {
      test(`every button of "${chapter}" works`, async ({ page }) => {
        const errors = [];
        page.on("pageerror", (error) => errors.push(error.message));
        await page.exposeFunction("report", (message) => errors.push(message));
        await page.addInitScript(() =>
          addEventListener("ringshift-error", ({ detail }) => report(detail.message)),
        );
        await page.goto(`/#learn/${chapter}`);
        const article = page.getByRole("article");
        await expect(article.getByRole("heading", { level: 1 })).toHaveText(
          locale === "en" ? /^[A-Z]/ : /\p{sc=Han}/u,
        );

        await expect(article.locator(".answer")).toBeHidden();
        await article.locator("[data-right]").click();
        await expect(article.locator(".answer")).toBeVisible();
        await article.locator(".solution summary").click();
        for (const button of await article.locator("a[data-ringshift]").all()) await button.click();
        for (const figure of await article.locator("ringshift-figure").all()) {
          await figure.scrollIntoViewIfNeeded();
          await expect(figure.locator("[part=open]")).toBeVisible();
        }
        for (const value of await article.locator("[data-value]").all())
          await expect(value).toHaveText(/\d/);

        // A pending result is dimmed, which the contrast check would report.
        await expect(article.locator("ringshift-sweep-view .stale")).toHaveCount(0);

        expect(errors).toEqual([]);
        expect(await article.evaluate((element) => element.scrollWidth)).toBeLessThanOrEqual(width);
        await expectAccessible(page);
      });
    }
  });
}

test("each chapter has a URL that survives Back and reload", async ({ page }) => {
  const title = page.getByRole("article").getByRole("heading", { level: 1 });
  await page.goto("/#learn/modulo");
  await page.getByRole("link", { name: "Next The cache avalanche" }).click();
  await expect(title).toHaveText("The cache avalanche");
  await expect(page).toHaveURL(/#learn\/avalanche$/);
  await page.reload();
  await expect(title).toHaveText("The cache avalanche");
  await page.goBack();
  await expect(title).toHaveText("Modulo: keep the remainder");
});

test("Share in a chapter gives the chapter's URL, not the playground's scenario", async ({
  page,
}) => {
  await page.goto("/#learn/modulo");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(/\/#learn\/modulo$/);
});

test("dragging a server rebalances the ring and updates the live values", async ({ page }) => {
  await page.goto("/#learn/ring");
  await page.getByRole("button", { name: "take C away" }).click();
  const peak = page.locator("[data-value=peak]");
  // D holds 16 of 32 positions among three servers, and then 15.
  await expect(peak).toHaveText("1.50");
  await page.locator("#leave").getByRole("slider", { name: /^D/ }).press("ArrowLeft");
  await expect(peak).toHaveText("1.41");
  // The 1,502 pages of C have moved, and now the 187 at position 26: 1,689 of 6,000.
  await expect(page.locator("[data-value=moved]")).toHaveText("28.2%");
  await expect(page.locator("#join").getByRole("slider")).toHaveCount(0);
});

test("an incorrect answer is corrected, and the chapter ends in the playground", async ({
  page,
}) => {
  await page.goto("/#learn/ring");
  await page.getByRole("button", { name: "B, the server before it" }).click();
  await expect(page.getByText("Not quite. The answer is: C, the server after it.")).toBeVisible();
  await page.getByRole("button", { name: "take C away" }).press("Space");
  await page.getByRole("button", { name: "Open in the playground" }).click();
  await expect(page.getByRole("status").filter({ hasText: "1,502" })).toBeVisible();
  await expect(page).toHaveURL(/#v1\./);
  expect(await fromLink(page.url())).toMatchObject({ steps: [{ remove: ["C"] }] });

  await page.goBack();
  await expect(page.getByText("Not quite.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Open in the playground" })).toBeInViewport();
  await expect.poll(() => page.locator("#join").evaluate(({ step }) => step)).toBe(1);
});

test("reload and Back restore the reading position and the answer", async ({ page }) => {
  await page.goto("/#learn/ring");
  await page.getByRole("button", { name: "B, the server before it" }).click();
  const next = page.getByRole("link", { name: "Next Four billion positions" });
  await next.scrollIntoViewIfNeeded();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const expectRestored = async () => {
    await expect(page.getByText("Not quite.")).toBeVisible();
    await expect(next).toBeInViewport();
  };
  await page.reload();
  await expectRestored();
  await next.click();
  await expect(page.getByRole("heading", { name: "Four billion positions" })).toBeInViewport();
  await page.goBack();
  await expectRestored();
});

test("on a phone, answering scrolls the figure into view", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("/#learn/ring");
  await page.getByRole("button", { name: "C, the server after it" }).click();
  await expect(page.locator("#join canvas").first()).toBeInViewport({ ratio: 1 });
});

test("the load view of chapter 2 shows each added server", async ({ page }) => {
  await page.goto("/#learn/modulo");
  const figure = page.locator("#growth");
  await figure.scrollIntoViewIfNeeded();
  for (let server = 3; server < 8; server++) {
    await figure.getByRole("button", { name: "Add a server" }).click();
    await expect(figure.getByRole("row", { name: new RegExp(`^${server}`) })).toBeInViewport();
  }
});

test("the summary prints on one page, and its terms link to the chapters", async ({ page }) => {
  await page.goto("/#learn/summary");
  await expect(page.getByRole("rowheader", { name: "Rendezvous" })).toBeVisible();
  await expectAccessible(page);
  for (const format of ["A4", "Letter"]) {
    const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
    const pdf = (await page.pdf({ format, margin })).toString("latin1");
    expect(pdf.match(/\/Type \/Page\b/g), format).toHaveLength(1);
  }
  await page.getByRole("link", { name: "K/N" }).click();
  await expect(page.getByRole("heading", { name: "Modulo: keep the remainder" })).toBeInViewport();
});
