// Key files against DuckDB, and Envoy's JSON against JSON.parse. DuckDB runs only in Node.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { openAsBlob } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import { importConfig } from "../../dist/library/import.js";
import { load, openKeyFile } from "../../dist/library/index.js";
import { benchDirectory } from "./baselines.mjs";
import { generateEnvoyConfig } from "./envoy-input.mjs";
import { createScalingRow } from "./features.mjs";
import { createServerNames } from "./inputs.mjs";
import { generateKeyFile, getCombinedLog, KEY_FILES } from "./key-file-inputs.mjs";
import { measureBestTime } from "./timing.mjs";

const LINE_COUNTS = [100_000, 1_000_000];
const SERVER_COUNT = 100;
const COMPARED_KEY_COUNT = 10_000;
const RUN_COUNT = 3;

const createScenario = (settings) => ({
  servers: createServerNames({ servers: SERVER_COUNT }),
  steps: [{ add: ["newcomer"] }],
  ...settings,
});

/** Both sides read the file from the page cache. */
async function measureKeyFile(ringshift, keyFile, lineCount, distinct, openFile = openKeyFile) {
  const path = join(benchDirectory, "key-file");
  await writeFile(path, generateKeyFile(keyFile, lineCount));
  const keys = await openFile(path);
  const scenario = createScenario(keyFile.scenario);
  const database = await DuckDBInstance.create(":memory:", { threads: "1" });
  const connection = await database.connect();
  const runQuery = async (query) => (await connection.runAndReadAll(query, { path })).getRows();
  const simulate = () => ringshift.simulate(scenario, { keys, distinct });

  const report = await simulate();
  assert.equal(report.keys, lineCount);
  const firstKeys = await ringshift.readKeys(scenario, { keys, limit: COMPARED_KEY_COUNT });
  const baselineTimes = [];
  for (const source of keyFile.queries) {
    assert.deepEqual(firstKeys, (await runQuery(`${source} LIMIT ${COMPARED_KEY_COUNT}`)).flat());
    const query = distinct
      ? `SELECT count(DISTINCT key) FROM (${source})`
      : `SELECT hash(key) % ${SERVER_COUNT}, count(*) FROM (${source}) GROUP BY 1`;
    if (distinct) assert.equal(report.distinctKeys, Number((await runQuery(query))[0][0]));
    baselineTimes.push(await measureBestTime(() => runQuery(query), RUN_COUNT));
  }
  connection.closeSync();
  database.closeSync();
  const time = await measureBestTime(simulate, RUN_COUNT);
  await rm(path);
  return {
    input: `${lineCount} lines`,
    value: (time * 1e6) / lineCount,
    baselineValue: (Math.min(...baselineTimes) * 1e6) / lineCount,
  };
}

const createGzipRow = (ringshift) => ({
  benchmark: "key file: gzipped combined log, distinct keys",
  baseline: "`zcat` piped to `wc -l`",
  unit: "ms",
  async *samples() {
    const path = join(benchDirectory, "key-file.gz");
    const scenario = createScenario();
    for (const lineCount of LINE_COUNTS) {
      const bytes = gzipSync([...generateKeyFile(KEY_FILES["combined log"], lineCount)].join(""));
      await writeFile(path, bytes);
      const keys = await openKeyFile(path);
      const simulate = () => ringshift.simulate(scenario, { keys });
      const countLines = () => execSync("zcat key-file.gz | wc -l", { cwd: benchDirectory });
      assert.equal((await simulate()).keys, Number(countLines()));
      yield {
        input: `${lineCount} lines`,
        value: await measureBestTime(simulate, RUN_COUNT),
        baselineValue: await measureBestTime(countLines, RUN_COUNT),
      };
    }
    await rm(path);
  },
});

const envoyRow = {
  benchmark: "import Envoy JSON, 5 and 20 MB",
  baseline: "`JSON.parse`",
  unit: "ms",
  async *samples() {
    for (const byteCount of [5e6, 20e6]) {
      const text = generateEnvoyConfig(byteCount);
      yield {
        input: `${text.length} bytes`,
        value: await measureBestTime(() => importConfig(text), RUN_COUNT),
        baselineValue: await measureBestTime(() => JSON.parse(text), RUN_COUNT),
      };
    }
  },
};

export async function createKeyFileRows() {
  const ringshift = await load();
  const rows = Object.entries(KEY_FILES).flatMap(([name, keyFile]) =>
    [false, true].map((distinct) => ({
      benchmark: `key file: ${name}${distinct ? ", distinct keys" : ""}`,
      baseline: distinct ? "DuckDB `count(DISTINCT key)`" : "DuckDB, counting by hash",
      unit: "ns/line",
      async *samples() {
        for (const lineCount of LINE_COUNTS)
          yield await measureKeyFile(ringshift, keyFile, lineCount, distinct);
      },
    })),
  );
  const blobRow = {
    ...rows[0],
    benchmark: "key file: combined log, from `fs.openAsBlob`",
    async *samples() {
      for (const lineCount of LINE_COUNTS)
        yield await measureKeyFile(
          ringshift,
          KEY_FILES["combined log"],
          lineCount,
          false,
          openAsBlob,
        );
    },
  };
  const scalingRows = Object.entries({
    getFindings: (scenario, options) => ringshift.getFindings(scenario, options),
    createReport: (scenario, options) => ringshift.createReport(scenario, options),
    streamMovedKeys: (scenario, options) =>
      Array.fromAsync(ringshift.streamMovedKeys(scenario, options)),
    readKeys: (scenario, options, limit) => ringshift.readKeys(scenario, { ...options, limit }),
  }).map(([name, call]) =>
    createScalingRow(`${name}, a log of 100,000 lines`, async (scale) => {
      const keys = await openKeyFile(getCombinedLog(1e5 * scale));
      return () => call(createScenario(), { keys }, 1e5 * scale);
    }),
  );
  return [...rows, blobRow, ...scalingRows, createGzipRow(ringshift), envoyRow];
}
