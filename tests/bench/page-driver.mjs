// What the page benchmarks share: a fresh instrumented page for each run, and their row format.

import { toLink } from "../../dist/library/link.js";
import { createServerNames } from "./inputs.mjs";
import { computeMedian } from "./timing.mjs";

const RUN_COUNT = 3;

export const createJoinScenario = (servers, fields = {}) => ({
  servers: createServerNames({ servers }),
  steps: [{ add: ["newcomer:11212"] }],
  ...fields,
});

/** Records the time of the last input event and of a figure's first result, and the long tasks. */
function instrumentPage(cores) {
  if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  window.longTasks = [];
  new PerformanceObserver((list) => {
    window.longTasks.push(...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  window.figureReadyTime = new Promise((resolve) => {
    addEventListener("ringshift-ready", () => resolve(performance.now()));
  });
  window.lastInputTime = 0;
  for (const type of ["input", "keydown", "click"]) {
    addEventListener(type, () => Object.assign(window, { lastInputTime: performance.now() }), true);
  }
}

/** Chromium reports only tasks above 50 ms, so 0 means that there was none. */
export const takeLongestTask = (page) =>
  page.evaluate(() => Math.max(0, ...window.longTasks.splice(0)));

/**
 * Resolves to the milliseconds from the last input, or the navigation, until an element in any
 * shadow root matches `selector` and has text that matches `pattern`. A Playwright locator polls
 * too seldom for this, and its script is a long task itself.
 */
export function waitForElement(page, selector, pattern = /(?:)/) {
  return page.evaluate(
    async ([selector, pattern]) => {
      const hasMatch = (root) =>
        [...root.querySelectorAll(selector)].some(({ textContent }) => pattern.test(textContent)) ||
        [...root.querySelectorAll("*")].some(
          ({ shadowRoot }) => shadowRoot && hasMatch(shadowRoot),
        );
      const getElapsed = () => performance.now() - window.lastInputTime;
      while (!hasMatch(document)) {
        if (getElapsed() > 60_000) throw new Error(`Timeout waiting for ${selector} ${pattern}`);
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return getElapsed();
    },
    [selector, pattern],
  );
}

/** Each run is on a fresh page, so it includes starting the workers. */
export async function repeatRun(measureOnce) {
  const values = [];
  for (let run = 0; run < RUN_COUNT; run++) values.push(await measureOnce());
  return values;
}

export const measureMedian = async (measureOnce) => computeMedian(await repeatRun(measureOnce));

export const createRow = (benchmark, unit, measureValue, measureBaselineValue, baseline) => ({
  benchmark: `page: ${benchmark}`,
  unit,
  baseline,
  async *samples() {
    yield {
      input: benchmark,
      value: await measureValue(),
      baselineValue: await measureBaselineValue?.(),
    };
  },
});

/** In `options`, `cores` overrides `hardwareConcurrency`, and `slowdown` throttles the CPU. */
export function createPageDriver({ browser, siteUrl }) {
  /** Calls `use` as soon as the page has loaded. */
  async function runOnLoad(scenario, use, { path = "", cores, slowdown } = {}) {
    const page = await browser.newPage({ locale: "en", viewport: { width: 1440, height: 900 } });
    await page.addInitScript(instrumentPage, cores);
    if (slowdown) {
      const session = await page.context().newCDPSession(page);
      await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    }
    await page.goto(`${siteUrl}${path}#${await toLink(scenario)}`);
    return use(page).finally(() => page.close());
  }

  /** Calls `use` once the playground is idle. On a first visit, that follows the precache. */
  function runOnPlayground(scenario, use, options) {
    const useWhenIdle = async (page) => {
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      await waitForElement(page, ".diagram-area > .diagram:not(.stale)");
      return use(page);
    };
    return runOnLoad(scenario, useWhenIdle, options);
  }

  return { runOnLoad, runOnPlayground };
}
