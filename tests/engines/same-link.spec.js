import { expect, test } from "@playwright/test";
import { toLink } from "../../web/library/link/index.ts";
import { PALETTE } from "../../web/shared/ui/palette.ts";
import { ENGINES, withBrowser } from "./drivers.js";
import { probePage } from "./probe.js";

const servers = ["10.0.0.1:80", "10.0.0.2:80", { name: "10.0.0.3:80", weight: 2 }];
const createJoinScenario = (algorithm) => ({
  algorithm,
  servers,
  keys: { pattern: "img/{n}.png", count: 20_000 },
  steps: [{ add: ["10.0.0.4:80"] }],
});

/**
 * Together these cover both wasm modules, SIMD hashing, floating-point scores and four diagram
 * kinds.
 */
const SCENARIOS = {
  ring: createJoinScenario({ type: "ring", points: 40 }),
  nginx: createJoinScenario({ type: "nginx", consistent: true }),
  maglev: createJoinScenario({ type: "maglev", tableSize: 251, hash: "md5" }),
  rendezvous: createJoinScenario({ type: "rendezvous" }),
  jump: { ...createJoinScenario({ type: "jump" }), servers: ["a", "b", "c"] },
};

// Positions 0 to 2,399 hold one key each. A owns half of them, B a third, and C a sixth.
const KNOWN_RING = {
  algorithm: { type: "ring", hash: "digits", space: 2400 },
  servers: [
    { name: "A", tokens: [1199] },
    { name: "B", tokens: [1999] },
    { name: "C", tokens: [2399] },
  ],
  keys: { pattern: "{n}", from: 0, count: 2400 },
};
const KNOWN_SECTORS = `${"A".repeat(12)}${"B".repeat(8)}${"C".repeat(4)}`;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const extractNumbers = (text) => text.match(/\d[\d,.]*%?/g) ?? [];

/** Returns the pixel counts by sector of each of the first four server colors. */
function countServerPixels({ colors }) {
  return PALETTE.slice(0, 4).map(([fill]) => {
    const expected = Buffer.from(fill.slice(1), "hex");
    // Premultiplied alpha rounds the color of a translucent pixel.
    const matchingColors = Object.entries(colors).filter(([rgb]) =>
      rgb.split(",").every((value, channel) => Math.abs(value - expected[channel]) <= 6),
    );
    return Array.from({ length: 24 }, (_, sector) =>
      sum(matchingColors.map(([, pixels]) => pixels[sector])),
    );
  });
}

function getPixelShares(observed) {
  const totals = countServerPixels(observed).map(sum);
  return totals.map((total) => total / sum(totals));
}

/** Opens the scenario's link and polls until two probes are equal and `check` passes. */
async function openAndProbe(browser, url, scenario, check) {
  await browser.goto("about:blank");
  await browser.goto(`${url}#${await toLink(scenario)}`);
  let observed;
  await expect(async () => {
    const before = observed;
    observed = await browser.evaluate(probePage);
    expect(observed).toEqual(before);
    check(observed);
  }).toPass({ intervals: [250], timeout: 90_000 });
  return observed;
}

/** Runs in the page. Each of the file's parts has 100 copies of the known ring's keys, in 3.7 MB. */
function dropKeys({ partCount, isGzipped }) {
  const block = Array.from({ length: 2400 }, (_, n) => `images/${n}.png\n`).join("");
  const text = block.repeat(100);
  const compress = () =>
    new Response(
      new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")),
    ).arrayBuffer();
  void Promise.resolve(isGzipped ? compress() : text).then((part) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(partCount).fill(part), "keys.txt"));
    const drop = new DragEvent("drop", { bubbles: true, composed: true });
    Object.defineProperty(drop, "dataTransfer", { value: dataTransfer });
    document.body.dispatchEvent(drop);
  });
}

const DROPPED_FILES = {
  "a dropped file of 20 million keys": { partCount: 84 },
  "a gzip file": { partCount: 1, isGzipped: true },
  "every member of a gzip file": { partCount: 3, isGzipped: true },
};

const chromiumResults = {};

// Chromium runs first; its results are the reference for the other engines.
test.describe.configure({ mode: "serial" });

for (const engine of Object.keys(ENGINES)) {
  test(`${engine} shows the expected metrics and diagrams`, async ({ baseURL }) => {
    await withBrowser(engine, async (browser, saveScreenshot) => {
      await openAndProbe(browser, baseURL, KNOWN_RING, (observed) => {
        expect(extractNumbers(observed.text)).toEqual(
          expect.arrayContaining(["1,200", "800", "400"]),
        );
        const pixelCounts = countServerPixels(observed);
        const owners = pixelCounts[0].map((_, sector) => {
          const pixels = pixelCounts.map((sectors) => sectors[sector]);
          return Math.max(...pixels) > 100 ? "ABC"[pixels.indexOf(Math.max(...pixels))] : "?";
        });
        expect(owners.join("")).toBe(KNOWN_SECTORS);
      });
      await saveScreenshot("known-ring");

      for (const [name, scenario] of Object.entries(SCENARIOS)) {
        const observed = await openAndProbe(browser, baseURL, scenario, (current) => {
          expect(current.text, name).toMatch(/moves [\d,]+ keys.*Modulo [\d.]+%.*Peak load/);
          expect(Math.min(...getPixelShares(current)), name).toBeGreaterThan(0);
          const expected = chromiumResults[name];
          if (!expected) return;
          expect(extractNumbers(current.text), name).toEqual(extractNumbers(expected.text));
          const shares = getPixelShares(expected).map((share) => expect.closeTo(share, 1));
          expect(getPixelShares(current), name).toEqual(shares);
        });
        chromiumResults[name] ??= observed;
        await saveScreenshot(name);
      }
    });
  });

  for (const [name, file] of Object.entries(DROPPED_FILES)) {
    test(`${engine} counts ${name}`, async ({ baseURL }) => {
      await withBrowser(engine, async (browser) => {
        await openAndProbe(browser, baseURL, KNOWN_RING, ({ text }) =>
          expect(text).toContain("1,200"),
        );
        await browser.evaluate(dropKeys, file);
        const expected = [120_000, 80_000, 40_000].map((count) =>
          (count * file.partCount).toLocaleString("en"),
        );
        await expect
          .poll(async () => extractNumbers((await browser.evaluate(probePage)).text), {
            timeout: 90_000,
          })
          .toEqual(expect.arrayContaining(expected));
      });
    });
  }
}
