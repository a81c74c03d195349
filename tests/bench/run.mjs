// npm run bench [-- --only REGEX] [--host node|chromium] [--detail]

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { rootDirectory } from "../../wasm/toolchain/process.ts";
import { serveDirectory } from "../../web/cli/serve.mjs";
import { findChromium, installChromium } from "../chromium.ts";
import { benchDirectory, buildBaselines, measureBaseline } from "./baselines.mjs";
import { commandRows } from "./commands.mjs";
import { createKeyFileRows } from "./key-files.mjs";
import { measureLibrary, measureRows } from "./library.mjs";
import { createPageRows } from "./page.mjs";
import { createPlanningRows } from "./planning.mjs";
import { formatRow, formatTable } from "./table.mjs";
import { createReplayRows } from "./traffic-replay.mjs";

const { only, host, detail } = parseArgs({
  options: {
    only: { type: "string", default: "" },
    host: { type: "string" },
    detail: { type: "boolean" },
  },
}).values;

const rowsByHost = {};
function createRecorder(name) {
  rowsByHost[name] = [];
  return (row) => {
    rowsByHost[name].push(row);
    console.error(formatRow(name, row, detail));
  };
}

async function bundleForBrowser() {
  const outDir = join(benchDirectory, "site");
  await build({
    configFile: false,
    logLevel: "error",
    base: "./",
    build: {
      outDir,
      emptyOutDir: true,
      rollupOptions: {
        input: join(rootDirectory, "tests/bench/library.mjs"),
        preserveEntrySignatures: "strict",
        output: { entryFileNames: "bench.js" },
      },
    },
  });
  writeFileSync(join(outDir, "index.html"), "<!doctype html><title>Benchmark</title>");
  return outDir;
}

async function measureInChromium() {
  await installChromium();
  const browser = await chromium.launch({ executablePath: findChromium() });
  const sites = [
    await serveDirectory(await bundleForBrowser(), 0),
    await serveDirectory(join(rootDirectory, "dist/site"), 0),
  ];
  try {
    const onRow = createRecorder(`Chromium ${Number.parseInt(browser.version(), 10)}`);
    const page = await browser.newPage();
    await page.exposeFunction("measureBaseline", measureBaseline);
    await page.exposeFunction("onRow", onRow);
    await page.goto(sites[0].url);
    await page.evaluate(async (only) => {
      const { measureLibrary } = await import("./bench.js");
      await measureLibrary({ measureBaseline: window.measureBaseline, only, onRow: window.onRow });
    }, only);
    await page.close();
    await measureRows(createPageRows({ browser, siteUrl: sites[1].url }), only, onRow);
  } finally {
    await browser.close();
    for (const { server } of sites) server.close();
  }
}

buildBaselines();
if (host !== "chromium") {
  const onRow = createRecorder(`Node ${Number.parseInt(process.versions.node, 10)}`);
  await measureLibrary({ measureBaseline, only, onRow });
  await measureRows(await createKeyFileRows(), only, onRow);
  await measureRows(commandRows, only, onRow);
  await measureRows([...(await createReplayRows()), ...(await createPlanningRows())], only, onRow);
}
if (host !== "node") await measureInChromium();
console.log(`\n${cpus().length} × ${cpus()[0].model}\n\n${formatTable(rowsByHost)}`);
