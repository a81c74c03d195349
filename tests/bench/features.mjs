// Whole features through the library, on a typical input and on one ten times as large.

import { importConfig } from "../../dist/library/import.js";
import { fromLink, toLink } from "../../dist/library/link.js";
import { renderSvg } from "../../dist/library/svg.js";
import { createServerNames, encodeKeyLines, getKeys } from "./inputs.mjs";
import { measureBestTime } from "./timing.mjs";
import { measureTraffic } from "./traffic.mjs";

const RUN_COUNT = 3;

export const createJoinScenario = (servers, count, rest) => ({
  servers: createServerNames({ servers }),
  keys: { count },
  steps: [{ add: ["newcomer"] }],
  ...rest,
});

/** `prepare(scale)` returns the action at that multiple of its base size. The ratio is its growth. */
export const createScalingRow = (benchmark, prepare) => ({
  benchmark,
  baseline: "ten times the size",
  unit: "ms",
  async *samples() {
    const value = await measureBestTime(await prepare(1), RUN_COUNT);
    yield {
      input: benchmark,
      value,
      baselineValue: await measureBestTime(await prepare(10), RUN_COUNT),
    };
  },
});

export function createFeatureRows({ ringshift }) {
  const createSimulation = (scenario, options) => () => ringshift.simulate(scenario, options);
  return [
    {
      benchmark: "100 steps, 100 servers, 5 million keys",
      baseline: "100 runs of one step",
      unit: "ms",
      async *samples() {
        const steps = Array.from({ length: 100 }, (_, n) => ({ add: [`newcomer-${n}`] }));
        const value = await measureBestTime(
          createSimulation(createJoinScenario(100, 5e6, { steps })),
          RUN_COUNT,
        );
        const one = await measureBestTime(
          createSimulation(createJoinScenario(100, 5e6)),
          RUN_COUNT,
        );
        yield { input: "joins", value, baselineValue: 100 * one };
      },
    },
    {
      benchmark: "traffic, 2 million requests",
      baseline: "`lru-cache` with `consistent-hash`",
      unit: "ms",
      async *samples() {
        yield* await measureTraffic(ringshift);
      },
    },
    createScalingRow("simulate 2 million keys", (scale) =>
      createSimulation(createJoinScenario(100, 2e6 * scale)),
    ),
    createScalingRow("identify a client, 20 servers, 400 observations", (scale) => {
      const servers = createServerNames({ servers: 20 * scale });
      const cluster = ringshift.cluster({ algorithm: { type: "twemproxy" }, servers });
      const keys = getKeys({ shape: "url", count: 400 * scale });
      const observations = keys.map((key) => [key, cluster.locate(key).name]);
      return () => ringshift.identifyAlgorithm({ servers, observations });
    }),
    createScalingRow("simulate 1,000 servers", (scale) =>
      createSimulation(createJoinScenario(999 * scale, 1e5)),
    ),
    createScalingRow("simulate a file of 2 million keys, ketama", (scale) => {
      const keys = new Blob(Array(10 * scale).fill(encodeKeyLines({ shape: "image", count: 2e5 })));
      const algorithm = { type: "twemproxy", hash: "md5" };
      return createSimulation(createJoinScenario(100, 0, { algorithm }), { keys });
    }),
    createScalingRow("3 replicas in 3 zones, 100 servers", (scale) => {
      const servers = createServerNames({ servers: 100 * scale }).map((name, n) => ({
        name,
        zone: `z${n % 3}`,
      }));
      return createSimulation(createJoinScenario(0, 1e6 * scale, { servers, replicas: 3 }));
    }),
    createScalingRow("bounded loads, a million keys", (scale) =>
      createSimulation(createJoinScenario(100, 1e6 * scale, { algorithm: { balance: 1.25 } })),
    ),
    createScalingRow(
      "sweep virtual nodes, 100 servers",
      (scale) => () => ringshift.sweep(createJoinScenario(100 * scale, 1e6)),
    ),
    createScalingRow(
      "compare, 100 servers, a million keys",
      (scale) => () => ringshift.compare(createJoinScenario(100, 1e6 * scale)),
    ),
    createScalingRow(
      "placeTokens, 100 servers",
      (scale) => () => ringshift.placeTokens(createJoinScenario(100 * scale, 1e5), { points: 16 }),
    ),
    createScalingRow(
      "risk, 100 servers, 3 replicas",
      (scale) => () =>
        ringshift.risk(createJoinScenario(100 * scale, 1e5 * scale, { replicas: 3 })),
    ),
    createScalingRow("replay with quorums, 2,000 keys", (scale) => {
      const keys = Array.from({ length: 2000 * scale }, (_, n) => `cart:${n}`);
      const servers = createServerNames({ servers: 10 });
      const set = keys.map((key) => [key, "value"]);
      const failed = servers.slice(0, 2);
      const steps = [
        { set },
        { fail: failed, set },
        { recover: failed },
        { add: ["newcomer"], get: keys },
      ];
      return () =>
        ringshift.replay({ servers, replicas: 3, quorum: { hintedHandoff: true }, steps });
    }),
    createScalingRow("import Varnish, 1,000 backends", (scale) => {
      const calls = Array.from({ length: 1000 * scale }, (_, n) => `pool.add_backend(web${n});`);
      const config = `sub vcl_init {\nnew pool = directors.shard();\n${calls.join("\n")}\n}`;
      return () => importConfig(config);
    }),
    createScalingRow("`cluster.applyStep`, 100 servers", (scale) => {
      const cluster = ringshift.cluster(createJoinScenario(100 * scale, 0));
      return () => cluster.applyStep({ remove: ["newcomer"] }).dispose();
    }),
    createScalingRow("import nginx, 1,000 servers", (scale) => {
      const lines = createServerNames({ servers: 1000 * scale }).map(
        (name) => `  server ${name} weight=2;`,
      );
      const config = `upstream app {\n  hash $uri consistent;\n${lines.join("\n")}\n}`;
      return () => importConfig(config);
    }),
    createScalingRow(
      "renderSvg, 100 servers",
      (scale) => () => renderSvg(ringshift, createJoinScenario(100 * scale, 1e5 * scale)),
    ),
    createScalingRow("renderSvg, animated, 2 steps", (scale) => {
      const steps = Array.from({ length: 2 * scale }, (_, n) => ({ add: [`newcomer-${n}`] }));
      return () => renderSvg(ringshift, createJoinScenario(10, 1e5, { steps }), { animate: true });
    }),
    createScalingRow("checkGoal, 100 servers, 1 million keys", (scale) => {
      const goal = { conditions: [{ metric: "peak", max: 1.1 }], allow: ["points"] };
      const scenario = createJoinScenario(100 * scale, 1e6 * scale, { goal });
      return () => ringshift.checkGoal(scenario);
    }),
    createScalingRow("link, round trip, 1,000 servers", (scale) => {
      const scenario = createJoinScenario(1000 * scale, 1e5);
      return async () => fromLink(await toLink(scenario));
    }),
  ];
}
