// Each feature in the page, at its usual size and ten times it.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "../../dist/library/index.js";
import { benchDirectory } from "./baselines.mjs";
import { generateEnvoyConfig } from "./envoy-input.mjs";
import { createServerNames, getKeys } from "./inputs.mjs";
import {
  createJoinScenario,
  createRow,
  repeatRun,
  takeLongestTask,
  waitForElement,
} from "./page-driver.mjs";
import { computeMedian } from "./timing.mjs";

const SERVERS = createServerNames({ servers: 10 });

const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();
const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** Playwright passes a buffer through the page's main thread, which would be a long task. */
function selectFile(input, text) {
  const path = join(benchDirectory, "page-input.txt");
  writeFileSync(path, text);
  return input.setInputFiles(path);
}

async function runTraffic(page) {
  await openTab(page, "Traffic");
  return waitForElement(page, '.runs:not(:has([aria-busy="true"])) [role="status"]', /hit rate/i);
}

async function importEnvoyConfig(page, byteCount) {
  await clickButton(page, "Paste a config");
  await selectFile(page.locator("dialog input[type=file]").first(), generateEnvoyConfig(byteCount));
  return waitForElement(page, "[aria-live]", /Envoy/);
}

async function identifyClient(page, count) {
  using cluster = (await load()).cluster({
    algorithm: { type: "libmemcached", ketamaWeighted: true },
    servers: SERVERS,
  });
  const rows = getKeys({ shape: "url", count }).map((key) => `${key},${cluster.locate(key).name}`);
  await clickButton(page, "Paste a config");
  await clickButton(page, "Which client is this?");
  await selectFile(page.getByLabel(/: Observations/), rows.join("\n"));
  return waitForElement(page, '[role="status"]', /reproduces? all/);
}

/** `create` returns the scenario for a size, and `run` the milliseconds of the job on its page. */
const FEATURES = [
  {
    name: "Plan tab, 10 servers",
    size: 10,
    create: (servers) =>
      createJoinScenario(servers, { traffic: { hitRate: 0.95, databaseRate: 5500 } }),
    async run(page) {
      await openTab(page, "Plan");
      await waitForElement(page, '.verdict[role="status"][aria-busy="false"]', /\S/);
      return waitForElement(page, '.verdict[aria-live][aria-busy="false"]', /\S/);
    },
  },
  { name: "Traffic tab, 10 servers", size: 10, create: createJoinScenario, run: runTraffic },
  {
    name: "Traffic tab, 8,640 seconds",
    size: 8640,
    create: (seconds) => createJoinScenario(10, { traffic: { seconds, rate: 10 } }),
    run: runTraffic,
  },
  { name: "import dialog, 500 KB of Envoy JSON", size: 5e5, run: importEnvoyConfig },
  { name: "import dialog, 2 MB of Envoy JSON", size: 2e6, run: importEnvoyConfig },
  {
    name: "identify dialog, 1,000 observations",
    size: 1000,
    create: () => ({ servers: SERVERS }),
    run: identifyClient,
  },
  {
    name: "SVG export, 10 servers",
    size: 10,
    create: createJoinScenario,
    async run(page) {
      await clickButton(page, "File");
      await clickButton(page, "Export");
      return waitForElement(page, ".preview img");
    },
  },
  {
    name: "a figure with a goal, 10 servers",
    size: 10,
    path: "embed.html",
    create: (servers) =>
      createJoinScenario(servers, {
        goal: { conditions: [{ metric: "moved", max: 100 }], allow: ["add"] },
      }),
    run: (page) => waitForElement(page, '.goal[aria-busy="false"] [role="status"]', /solved/i),
  },
];

export function createPageFeatureRows({ runOnLoad, runOnPlayground }) {
  return FEATURES.flatMap(({ name, size, path, create = () => createJoinScenario(10), run }) => {
    function measureRuns(scaledSize) {
      const measure = async (page) => {
        await takeLongestTask(page);
        const time = await run(page, scaledSize);
        await page.waitForTimeout(300);
        return { time, longestTask: await takeLongestTask(page) };
      };
      const open = path ? runOnLoad : runOnPlayground;
      return repeatRun(() => open(create(scaledSize), measure, { path }));
    }
    const getMedian = async (runs, field) => computeMedian((await runs).map((run) => run[field]));
    let largeRuns;
    const getLargeMedian = (field) => {
      largeRuns ??= measureRuns(10 * size);
      return getMedian(largeRuns, field);
    };
    return [
      createRow(
        name,
        "ms",
        () => getMedian(measureRuns(size), "time"),
        () => getLargeMedian("time"),
        "ten times the size",
      ),
      createRow(`${name}, longest task at ten times the size`, "ms", () =>
        getLargeMedian("longestTask"),
      ),
    ];
  });
}
