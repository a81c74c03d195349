// The built page and figure, driven as a user would. Times are taken inside the page.

import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { benchDirectory, measureBaseline } from "./baselines.mjs";
import { createServerNames } from "./inputs.mjs";
import {
  createJoinScenario,
  createPageDriver,
  createRow,
  measureMedian,
  takeLongestTask,
  waitForElement,
} from "./page-driver.mjs";
import { createPageFeatureRows } from "./page-features.mjs";
import { createPageLogRows } from "./page-logs.mjs";

const KEY_COUNT = 20_000_000;
const KETAMA = createJoinScenario(100, { algorithm: { type: "twemproxy", hash: "md5" } });

const getButton = (page, name) => page.getByRole("button", { name });
const getPointHandle = (page) =>
  page.locator("ringshift-magnifier-view").getByRole("slider").nth(1);
const getPointsSlider = (page) => page.locator("ringshift-points-control input[type=range]");

function getKeyFile(count) {
  const path = join(benchDirectory, `keys-${count}.txt`);
  if (!existsSync(path)) {
    writeFileSync(`${path}.part`, "");
    for (let first = 0; first < count; first += 1e5) {
      const lines = Array.from({ length: 1e5 }, (_, n) => `img/${first + n}.png\n`);
      appendFileSync(`${path}.part`, lines.join(""));
    }
    renameSync(`${path}.part`, path);
  }
  return path;
}

/** Milliseconds from the last action until the summary shows exact counts in the millions. */
const waitForExactResult = (page) =>
  waitForElement(page, '[role="status"]', /^(?!.*sample).*moves\D*[\d,]{7}/s);

async function uploadKeyFile(page) {
  await page.getByLabel("Key file", { exact: true }).setInputFiles(getKeyFile(KEY_COUNT));
  return waitForExactResult(page);
}

async function enterKeyCount(page, keys) {
  await page.getByLabel("Key count").fill(String(keys));
  await page.keyboard.press("Enter");
  return waitForExactResult(page);
}

async function measureDragFrameRate(page, handle) {
  const { x, y, width, height } = await handle(page).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  const frameRate = page.evaluate(async () => {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < 2000; frames++) await new Promise(requestAnimationFrame);
    return (1000 * frames) / (performance.now() - start);
  });
  let finished = false;
  void frameRate.then(() => {
    finished = true;
  });
  for (let move = 0; !finished; move++) {
    await page.mouse.move(x + width / 2 + 12 * Math.sin(move / 4), y + height / 2);
  }
  return frameRate;
}

async function measureLongestOpeningTask(page) {
  await waitForElement(page, ".diagram-area:has(.magnifier) > .diagram:not(.stale)");
  await page.waitForTimeout(1000);
  return takeLongestTask(page);
}

async function measureLongestEditTask(page) {
  const addButton = await getButton(page, "Add a server").elementHandle();
  await takeLongestTask(page);
  await addButton.click();
  await waitForElement(page, '[role="status"]', /Adding/);
  await getPointsSlider(page).press("ArrowLeft");
  await page.waitForTimeout(3000);
  return takeLongestTask(page);
}

/** Resident megabytes of the browser's renderers, which run the pages and their workers. */
async function getRendererMegabytes(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = String(execFileSync("ps", ["-o", "rss=", "-p", ids.join(",")])).match(/\d+/g);
  return sizes.reduce((sum, kilobytes) => sum + kilobytes / 1024, 0);
}

async function measureAddedMemory(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const before = await getRendererMegabytes(session);
  let peak = before;
  let finished = false;
  const upload = uploadKeyFile(page).finally(() => {
    finished = true;
  });
  while (!finished) peak = Math.max(peak, await getRendererMegabytes(session));
  await upload;
  return peak - before;
}

async function measureExportTime(page) {
  await uploadKeyFile(page);
  await page.getByText("will miss").waitFor();
  await getButton(page, /^File$/).click();
  await getButton(page, "Export").click();
  const start = performance.now();
  await Promise.all([page.waitForEvent("download"), getButton(page, "Moved keys (CSV)").click()]);
  return performance.now() - start;
}

export function createPageRows(site) {
  const driver = createPageDriver(site);
  const { runOnLoad, runOnPlayground } = driver;
  const onPlayground =
    (...args) =>
    () =>
      measureMedian(() => runOnPlayground(...args));
  const onLoad =
    (...args) =>
    () =>
      measureMedian(() => runOnLoad(...args));
  const createLargeRun = (cores) =>
    onPlayground(KETAMA, (page) => enterKeyCount(page, 5 * KEY_COUNT), { cores });

  function createResponsivenessRows(suffix, options) {
    const dragRows = Object.entries({
      "a handle": getPointHandle,
      "the virtual-node slider": getPointsSlider,
    }).map(([name, getHandle]) =>
      createRow(
        `drag ${name}, 100 × 160${suffix}`,
        "frames/s",
        onPlayground(
          createJoinScenario(100),
          (page) => measureDragFrameRate(page, getHandle),
          options,
        ),
      ),
    );
    const taskRows = [
      ["1,000 × 1,000", 1000, 1000],
      ["10,000 servers", 9999, 160],
    ].flatMap(([name, servers, points]) => {
      const scenario = { algorithm: { points }, servers: createServerNames({ servers }) };
      return [
        createRow(
          `longest task, opening ${name}${suffix}`,
          "ms",
          onLoad(scenario, measureLongestOpeningTask, options),
        ),
        createRow(
          `longest task, editing ${name}${suffix}`,
          "ms",
          onPlayground(scenario, measureLongestEditTask, options),
        ),
      ];
    });
    return [...dragRows, ...taskRows];
  }

  return [
    createRow(
      "ketama, a file of 20 million keys, upload to exact result",
      "ms",
      onPlayground(KETAMA, uploadKeyFile),
      async () => {
        const sample = { servers: 100, shape: "image", count: 1e5 };
        return ((await measureBaseline("measureHashringDiff", sample)).time * KEY_COUNT) / 1e6;
      },
      "`hashring`, timed on a sample of 20,000",
    ),
    createRow(
      "default ring, 20 million generated keys",
      "ms",
      onPlayground(createJoinScenario(100), (page) => enterKeyCount(page, KEY_COUNT)),
    ),
    createRow(
      "ketama, 100 million keys, two workers",
      "ms",
      createLargeRun(2),
      createLargeRun(1),
      "one worker",
    ),
    createRow(
      "memory added by streaming 20 million keys",
      "MB",
      onPlayground(KETAMA, measureAddedMemory),
    ),
    createRow("export the moved keys of 20 million", "ms", onPlayground(KETAMA, measureExportTime)),
    ...createResponsivenessRows(""),
    ...createResponsivenessRows(", CPU throttled twofold", { slowdown: 2 }),
    createRow(
      "a figure, from navigation to its first diagram",
      "ms",
      onLoad(
        createJoinScenario(4, { algorithm: { points: 6 } }),
        (page) => page.evaluate(() => window.figureReadyTime),
        { path: "embed.html" },
      ),
    ),
    ...createPageLogRows(driver),
    ...createPageFeatureRows(driver),
  ];
}
