// Traffic on a request log, against a native LRU replay of the same file. It runs only in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load, openKeyFile } from "../../dist/library/index.js";
import { rootDirectory } from "../../wasm/toolchain/process.ts";
import { benchDirectory } from "./baselines.mjs";
import { createServerNames } from "./inputs.mjs";
import { measureBestTime } from "./timing.mjs";
import { createZipfSampler } from "./traffic.mjs";

const RUN_COUNT = 3;
const SERVER_COUNT = 10;
const RATE = 100_000;
/** The baseline starts with empty caches, and Ringshift replays the file once to warm them. */
const HIT_RATE_TOLERANCE = 0.03;

function writeRequestLog(path, requestCount) {
  const nextRank = createZipfSampler({ keys: requestCount / 10, zipf: 0.9 });
  const formatLine = () => `/images/products/${nextRank()}/thumbnail.png\n`;
  writeFileSync(path, "");
  for (let count = 0; count < requestCount; count += RATE)
    writeFileSync(path, Array.from({ length: RATE }, formatLine).join(""), { flag: "a" });
}

async function measureReplay(ringshift, program, requestCount) {
  const path = join(benchDirectory, "requests.log");
  writeRequestLog(path, requestCount);
  const cacheKeys = requestCount / 500;
  const scenario = {
    servers: createServerNames({ servers: SERVER_COUNT }),
    traffic: { seconds: requestCount / RATE, rate: RATE, cacheKeys },
  };
  let [hitRate, baselineHitRate] = [0, 0];
  const value = await measureBestTime(async () => {
    const { summary } = await ringshift.traffic(scenario, { keys: await openKeyFile(path) });
    hitRate = summary.usualHitRate;
  }, RUN_COUNT);
  const baselineValue = await measureBestTime(() => {
    baselineHitRate = Number(execFileSync(program, [path, `${SERVER_COUNT}`, `${cacheKeys}`]));
  }, RUN_COUNT);
  rmSync(path);
  assert(
    Math.abs(hitRate - baselineHitRate) < HIT_RATE_TOLERANCE,
    `${hitRate}, ${baselineHitRate}`,
  );
  return { input: `${requestCount} requests`, value, baselineValue };
}

export async function createReplayRows() {
  const ringshift = await load();
  return [1, 10].map((millions) => ({
    benchmark: `traffic, a log of ${millions} million requests`,
    baseline: "a native LRU replay",
    unit: "ms",
    async *samples() {
      const program = join(benchDirectory, "lru-replay");
      const source = join(rootDirectory, "tests/bench/native/lru/replay.cpp");
      execFileSync("c++", ["-std=c++23", "-O3", "-DNDEBUG", source, "-o", program]);
      yield await measureReplay(ringshift, program, millions * 1e6);
    },
  }));
}
