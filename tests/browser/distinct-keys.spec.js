import { expect, smallRing, test } from "./playground.js";

test("repeats that follow the sample are found by a second pass", async ({ playground }) => {
  // E takes 5 of every 32 keys. The first repeat is past the sample of 100,000 lines.
  const keys = Array.from({ length: 128_000 }, (_, n) => `img/${n}.png\n`).join("");
  await playground.open(smallRing);
  await playground.selectKeyFile("keys.txt", keys.repeat(3));
  await expect(playground.verdict).toHaveText(/moves 20,000 keys.*60,000/s);
});

test("the second pass over a key dump also produces the findings", async ({ page, playground }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.fullPasses = new Set();
    Worker.prototype.postMessage = function (message, ...rest) {
      const { keys, invocation } = message.request ?? {};
      const isPass = keys && /^(simulate|review|findings)/.test(invocation.name);
      if (isPass && !invocation.params.keyLimit) window.fullPasses.add(invocation.name);
      postMessage.call(this, message, ...rest);
    };
  });
  await playground.open({ servers: ["a", "b"], steps: [{ add: ["c"] }] });
  const keys = Array.from({ length: 128_000 }, (_, n) => `img/${n}.png\n`).join("");
  await playground.selectKeyFile("keys.txt", keys);
  await expect(page.getByText("will miss")).toBeVisible();
  expect(await page.evaluate(() => [...window.fullPasses])).toEqual(["simulate", "review"]);
});
