import { execFileSync } from "node:child_process";
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { executeTask } from "../../wasm/runtime/driver.ts";
import { loadFull } from "../../wasm/runtime/full.ts";
import { MAX_SHARED_COST } from "../../wasm/threads/cost.ts";
import { WorkerPool } from "../../wasm/threads/worker-pool.ts";
import { load } from "../../web/library/index.ts";

const ringshift = await load();
const engine = await loadFull();
const directory = mkdtempSync(join(tmpdir(), "ringshift-threads-"));
afterAll(() => rmSync(directory, { recursive: true }));

const createServers = (count) => Array.from({ length: count }, (_, index) => `s${index}`);
const createAdditions = (count) => createServers(count).map((name) => ({ add: [`new-${name}`] }));
const createRing = (serverCount, points) => ({
  servers: createServers(serverCount),
  algorithm: { type: "ring", points },
  steps: createAdditions(1),
});
const simulateLocally = (scenario, keys) =>
  executeTask(engine, { name: "simulateDistinct", scenario, params: {} }, { keys });

function writeKeyFile(keyCount) {
  const path = join(directory, `${keyCount}.txt`);
  const keys = Array.from({ length: keyCount }, (_, index) => `${"k".repeat(90)}:${index}\n`);
  writeFileSync(path, keys.join(""));
  return openAsBlob(path);
}

const LABEL = `${"{name}".repeat(15)}{i}`;
const createLongLabels = (points) => ({
  servers: ["n".repeat(1024)],
  algorithm: { type: "ring", hash: "java", label: LABEL, points },
});

test.each([
  ["long labels", createLongLabels(1_000_000)],
  ["many steps", { servers: createServers(110), replicas: 100, steps: createAdditions(1000) }],
  [
    "Redis Cluster",
    {
      servers: createServers(500),
      algorithm: { type: "redis-cluster" },
      steps: createAdditions(1000),
    },
  ],
  ["many virtual nodes", createRing(999, 10_000)],
  ["a large table", { servers: ["a", "b"], algorithm: { type: "maglev", tableSize: 5_000_011 } }],
])("a scenario with %s leaves the calling thread, and abort stops it", async (_name, scenario) => {
  using runInWorker = vi.spyOn(WorkerPool.prototype, "run");
  const controller = new AbortController();
  const result = ringshift.simulate(scenario, { signal: controller.signal });
  // A timer runs only if the calling thread is not blocked until the result.
  await new Promise((resolve) => setTimeout(resolve));
  expect(runInWorker).toHaveBeenCalledOnce();
  controller.abort("stopped");
  await expect(result).rejects.toBe("stopped");
});

test.each([
  [
    "a long text",
    { servers: ["a"], keys: { list: Array(2000).fill("k".repeat(1000)), unknown: 1 } },
  ],
  ["many partitions", { servers: ["a"], algorithm: { type: "partitions", partitions: 200_000 } }],
])("a scenario with %s needs a worker before it is resolved", async (_name, scenario) => {
  const request = { name: "outline", scenario, params: { maxCost: MAX_SHARED_COST } };
  await expect(executeTask(engine, request)).rejects.toMatchObject({ code: "needs-thread" });
});

test("a small scenario starts no worker", async () => {
  using runInWorker = vi.spyOn(WorkerPool.prototype, "run");
  await ringshift.simulate(createRing(100, 160));
  expect(runInWorker).not.toHaveBeenCalled();
});

test("a worker gives the calling thread's result for a file on disk", async () => {
  const keys = await writeKeyFile(30_000);
  const scenario = createRing(100, 5000);
  const expected = await simulateLocally(scenario, keys);
  const result = ringshift.simulate(scenario, { keys });
  scenario.servers.pop();
  expect(await result).toEqual(expected);
  expect(expected.keys).toBe(30_000);
});

test("an error in a worker keeps its code and path", async () => {
  const scenario = { ...createRing(100, 5000), steps: [{ remove: ["absent"] }] };
  await expect(ringshift.simulate(scenario)).rejects.toMatchObject({
    code: "unknown-server",
    path: "steps[0].remove[0]",
  });
});

test("a second call on a large file runs in a worker", async () => {
  using runInWorker = vi.spyOn(WorkerPool.prototype, "run");
  const options = { keys: await writeKeyFile(100_000) };
  const threaded = await load({ threads: 2 });
  const [first, second] = await Promise.all(
    [1, 2].map(() => threaded.simulate(createRing(10, 160), options)),
  );
  expect(runInWorker).toHaveBeenCalledOnce();
  expect(first.keys).toBe(100_000);
  expect(second).toEqual(first);
});

test("three threads give the result of one", async () => {
  using runInWorker = vi.spyOn(WorkerPool.prototype, "run");
  const options = { keys: await writeKeyFile(300_000), distinct: false };
  const scenario = createRing(10, 160);
  const report = await (await load({ threads: 3 })).simulate(scenario, options);
  expect(report).toEqual(await ringshift.simulate(scenario, options));
  expect(runInWorker.mock.settledResults.map(({ type }) => type)).toEqual([
    "fulfilled",
    "fulfilled",
  ]);
  await expect(load({ threads: 0 })).rejects.toMatchObject({
    code: "out-of-range",
    path: "threads",
  });
});

test("a worker keeps the process alive until its result, and no longer", () => {
  const script = `import { load } from "./web/library/index.ts";
    const report = await (await load()).simulate(${JSON.stringify(createRing(100, 5000))});
    console.log(report.keys, process.getActiveResourcesInfo().includes("Timeout"));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  });
  expect(output).toBe("100000 false\n");
});

test("labels that would take minutes to hash are refused", async () => {
  // 10 million labels of 15 x 1,024 bytes and one digit.
  await expect(ringshift.simulate(createLongLabels(10_000_000))).rejects.toMatchObject({
    code: "limit",
    params: { limit: "hashedLabelBytes", actual: 153_610_000_000 },
  });
});

test.each(["ring", "rendezvous", "jump", "partitions"])(
  "%s names a server without a zone that stores a replica of every key",
  async (type) => {
    const servers = createServers(20).map((name, index) => ({ name, zone: `z${index % 2}` }));
    async function getZoneNotes(server) {
      const scenario = { servers, algorithm: { type }, replicas: 3, steps: [{ add: [server] }] };
      return (await ringshift.simulate(scenario)).notes.filter(
        ({ code }) => code === "zone-missing",
      );
    }
    expect(await getZoneNotes("x")).toMatchObject([{ params: { server: "x" } }]);
    expect(await getZoneNotes({ name: "x", zone: "z0" })).toEqual([]);
  },
);
