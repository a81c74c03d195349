// A seeded search for scenarios that block a shared thread or take much memory.
// Usage: node tests/fuzz/blocking.js SECONDS [FIRST_SEED]

import { executeTask } from "../../wasm/runtime/driver.ts";
import { RingshiftError } from "../../wasm/runtime/errors.ts";
import { loadFull } from "../../wasm/runtime/full.ts";
import { MAX_SHARED_COST } from "../../wasm/threads/cost.ts";
import { createRequest } from "./large-scenarios.js";

const MAX_CALL_MS = 100;
/** A task is aborted after this time, since its later calls repeat the earlier ones. */
const TASK_TIMEOUT_MS = 400;
const REPORTED_CASE_COUNT = 8;

/** CPU time, so that other processes do not affect the result. */
function getThreadMilliseconds() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Runs one task on a new instance, as the shared thread or, without `maxCost`, a worker would. */
async function measureTask({ name, scenario, params }, maxCost) {
  const engine = await loadFull();
  const result = { outcome: "finished", longestCall: "", milliseconds: 0 };
  function timeCalls(object, method) {
    const original = object[method].bind(object);
    object[method] = (...args) => {
      const start = getThreadMilliseconds();
      try {
        const value = original(...args);
        if (method === "startTask") timeCalls(value, "advance");
        return value;
      } finally {
        const milliseconds = getThreadMilliseconds() - start;
        if (milliseconds > result.milliseconds)
          Object.assign(result, { milliseconds, longestCall: method });
      }
    };
  }
  timeCalls(engine, "startTask");
  timeCalls(engine, "finishTask");
  const invocation = { name, scenario, params: { ...params, maxCost } };
  const signal = AbortSignal.timeout(TASK_TIMEOUT_MS);
  await executeTask(engine, invocation, { signal }).catch((error) => {
    if (error === signal.reason) result.outcome = "aborted";
    else if (!(error instanceof RingshiftError) || error.code === "engine-failed") throw error;
    else result.outcome = error.code === "needs-thread" ? "sent to a worker" : "refused";
  });
  return { ...result, megabytes: engine.module.HEAPU8.length / 2 ** 20 };
}

const [seconds, firstSeed = 1] = process.argv.slice(2).map(Number);
const { catalogue } = await loadFull();
const results = [];
for (let seed = firstSeed; performance.now() < 1000 * seconds; seed++) {
  const request = createRequest(catalogue, seed);
  let result = await measureTask(request, MAX_SHARED_COST).catch((cause) => {
    throw new Error(`seed ${seed}: ${request.description}`, { cause });
  });
  // A first run also compiles the functions that it calls.
  if (result.milliseconds > MAX_CALL_MS) result = await measureTask(request, MAX_SHARED_COST);
  // A worker's long calls block nothing else, but its memory counts.
  if (result.outcome === "sent to a worker")
    result.megabytes = (await measureTask(request)).megabytes;
  results.push({ seed, description: request.description, ...result });
}

function printLargest(title, field) {
  console.log(title);
  const largest = results.toSorted((a, b) => b[field] - a[field]).slice(0, REPORTED_CASE_COUNT);
  for (const { seed, description, longestCall, milliseconds, megabytes } of largest) {
    const figures = `${Math.round(milliseconds)} ms in ${longestCall}, ${Math.round(megabytes)} MiB`;
    console.log(`  seed ${seed}: ${figures}; ${description}`);
  }
}

for (const [outcome, { length }] of Map.groupBy(results, ({ outcome }) => outcome))
  console.log(`${length} ${outcome}`);
printLargest("Longest calls:", "milliseconds");
printLargest("Peak memory:", "megabytes");
const slowCount = results.filter(({ milliseconds }) => milliseconds > MAX_CALL_MS).length;
console.log(`${slowCount} of ${results.length} tasks had a call above ${MAX_CALL_MS} ms`);
process.exitCode = slowCount > 0 ? 1 : 0;
