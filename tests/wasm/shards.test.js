import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { createTaskRunner } from "../../wasm/api/task-runner.ts";
import { openKeyFile } from "../../wasm/runtime/disk-file.ts";
import { executeShard, executeTask } from "../../wasm/runtime/driver.ts";
import { getFullWasmUrl, loadFull } from "../../wasm/runtime/full.ts";
import { startNodeWorker } from "../../wasm/threads/node-thread.ts";
import { WorkerPool } from "../../wasm/threads/worker-pool.ts";
import workerUrl from "../../wasm/threads/worker-url.ts";

const engine = await loadFull();
const directory = mkdtempSync(join(tmpdir(), "ringshift-shards-"));
afterAll(() => rmSync(directory, { recursive: true }));

const cluster = { servers: ["a", "b", "c"], steps: [{ add: ["d"] }] };
const csvScenario = { ...cluster, keys: { file: { format: "csv", field: "key" } } };
const REVIEW_PARAMS = { step: 1, around: 1, flowLimit: 10 };
/** 26 MB of lines, which is above the threshold for sharding. */
const LINE_COUNT = 26_000;
const PADDING = "x".repeat(1000);
const DISTINCT_COUNT = 5003;

const createLines = (formatLine, count = LINE_COUNT) =>
  Array.from({ length: count }, (_, index) => formatLine(index % DISTINCT_COUNT, index));
const toBlob = (lines) => new Blob([lines.join("\r\n")]);
const formatLogLine = (id, status, size) =>
  `192.0.2.1 - - [05/Mar/2024:10:00:01 +0000] "GET /${id} HTTP/1.1" ${status} ${size} "-" "${PADDING}"`;
const sumBytes = ({ states }) => states[0].servers.reduce((sum, { bytes }) => sum + bytes, 0);

/** Asserts that `executorCount` executors give the unsharded result, and returns that. */
async function compareWithUnsharded(name, scenario, keys, executorCount = 3) {
  const request = { name, scenario, params: name === "review" ? REVIEW_PARAMS : {} };
  const executor = (shard) => executeShard(engine, request, shard, { keys });
  const shardExecutors = Array(executorCount).fill(vi.fn(executor));
  using startTask = vi.spyOn(engine, "startTask");
  const result = await executeTask(engine, request, { keys, shardExecutors });
  const shardCount = shardExecutors[0].mock.calls.length + 1;
  const isRetried = startTask.mock.calls.length > shardCount;
  expect(result).toEqual(await executeTask(engine, request, { keys }));
  return { result, shardCount, isRetried };
}

describe("a log", () => {
  // A key's first known size counts, and a key's lines are in several shards.
  const lines = createLines(
    (id, index) => (index < 20_000 ? formatLogLine(id, 304, 0) : formatLogLine(id, 200, index)),
    70_000,
  );
  lines[60_000] = "truncated";
  const keys = toBlob(lines);

  test("has the same distinct keys and bytes with more shards than executors", async () => {
    const run = await compareWithUnsharded("simulateDistinct", cluster, keys, 2);
    expect(run).toMatchObject({ shardCount: 3, isRetried: false });
    expect(run.result).toMatchObject({
      keys: 69_999,
      distinctKeys: DISTINCT_COUNT,
      notes: [{ code: "key-lines-skipped", params: { count: 1, line: 60_001 } }],
    });
    expect(sumBytes(run.result)).toBe((DISTINCT_COUNT * (2 * 20_000 + DISTINCT_COUNT - 1)) / 2);
  });

  test("has the same findings and report in one pass as in two", async () => {
    const run = await compareWithUnsharded("review", cluster, keys);
    expect(run).toMatchObject({ shardCount: 4, isRetried: false });
    const execute = (name, params) =>
      executeTask(engine, { name, scenario: cluster, params }, { keys });
    expect(run.result).toEqual({
      findings: await execute("findings", { step: 1, distinct: true }),
      report: await execute("simulateDistinct", REVIEW_PARAMS),
    });
  });

  test("has the same result in workers that read it from disk", async () => {
    const path = join(directory, "access.log");
    writeFileSync(path, lines.join("\n"));
    using runInWorker = vi.spyOn(WorkerPool.prototype, "run");
    const options = { keys: await openKeyFile(path) };
    appendFileSync(path, `\n${lines[0]}`);
    const review = (threads) =>
      createTaskRunner(engine, { threads })("review", cluster, REVIEW_PARAMS, options);
    const expected = await review(1);
    expect(expected.report.keys).toBe(lines.length - 1);
    expect(await review(3)).toEqual(expected);
    expect(runInWorker.mock.settledResults.map(({ type }) => type)).toEqual([
      "fulfilled",
      "fulfilled",
    ]);
  });
});

describe("a CSV file", () => {
  const createTable = (formatRow, ...lastRows) =>
    toBlob(["\uFEFFExport", "", "note;key;size", ...createLines(formatRow), ...lastRows]);

  test.for(["simulate", "simulateDistinct"])("with quoted cells is split for %s", async (name) => {
    const keys = createTable((id) => `"${PADDING},;""";"k,${id}";7`, "Total;all;1");
    const run = await compareWithUnsharded(name, csvScenario, keys);
    expect(run).toMatchObject({ shardCount: 4, isRetried: false, result: { keys: LINE_COUNT } });
    if (name === "simulateDistinct") expect(sumBytes(run.result)).toBe(7 * DISTINCT_COUNT);
  });

  test.for([
    ["inside a quoted cell", (id) => `"${PADDING}\nx;y;1\n";k${id};7`],
    ["after a row that looks like totals", (id) => `total;k${id};7;${PADDING}`],
  ])("that is split %s is read again unsharded", async ([, formatRow]) => {
    const keys = createTable(formatRow, "x;k0;7");
    expect(await compareWithUnsharded("simulateDistinct", csvScenario, keys)).toMatchObject({
      isRetried: true,
      result: { keys: LINE_COUNT + 1, distinctKeys: DISTINCT_COUNT },
    });
  });
});

test("an error in a worker's shard has the line number in the file", async () => {
  const lines = createLines((id) => `${id}${PADDING}`);
  lines[25_000] = "k".repeat(100_000);
  const invocation = { name: "simulate", scenario: cluster, params: {} };
  const pool = new WorkerPool((onCrash) =>
    startNodeWorker(new URL(workerUrl), getFullWasmUrl({}).href, onCrash),
  );
  await expect(
    pool.run({ invocation, keys: toBlob(lines), maxShardWorkers: 1 }, {}),
  ).rejects.toMatchObject({ code: "limit", path: "keys, line 25001" });
});
