// Access logs in the page, from the drop to the exact verdict.

import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { getCombinedLog } from "./key-file-inputs.mjs";
import { createJoinScenario, createRow, measureMedian, waitForElement } from "./page-driver.mjs";
import { measureBestTime } from "./timing.mjs";

const LINE_COUNT = 1_000_000;

function getGzippedLog() {
  const path = getCombinedLog(LINE_COUNT);
  writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
  return `${path}.gz`;
}

export function createPageLogRows({ runOnPlayground }) {
  const measureVerdict = (path) =>
    measureMedian(() =>
      runOnPlayground(createJoinScenario(100), async (page) => {
        await page.getByLabel("Key file", { exact: true }).setInputFiles(path);
        return waitForElement(page, '[role="status"]', /^(?!.*sample).*\d requests/s);
      }),
    );
  let gzipPath;
  return [
    createRow(
      "a log of 100,000 lines, drop to verdict",
      "ms",
      () => measureVerdict(getCombinedLog(LINE_COUNT / 10)),
      () => measureVerdict(getCombinedLog(LINE_COUNT)),
      "ten times the size",
    ),
    createRow(
      "a gzipped log of a million lines, drop to verdict",
      "ms",
      () => {
        gzipPath = getGzippedLog();
        return measureVerdict(gzipPath);
      },
      () =>
        measureBestTime(
          () => execSync('zcat "$LOG" | wc -l', { env: { ...process.env, LOG: gzipPath } }),
          3,
        ),
      "`zcat` piped to `wc -l`",
    ),
  ];
}
