// The planner through the library.

import { load } from "../../dist/library/index.js";
import { createScalingRow } from "./features.mjs";
import { createServerNames } from "./inputs.mjs";

const TRAFFIC = { rate: 100_000, hitRate: 0.95, databaseRate: 9000 };

/** A pool that grows by a fifth. */
function createGrowth(serverCount, type = "twemproxy") {
  const servers = createServerNames({ servers: 1.2 * serverCount });
  return {
    algorithm: { type },
    servers: servers.slice(0, serverCount),
    keys: { count: 1e6, averageBytes: 1000 },
    steps: [{ add: servers.slice(serverCount) }],
    traffic: TRAFFIC,
  };
}

export async function createPlanningRows() {
  const ringshift = await load();
  const createPlanner = (scenario, options) => async () => {
    const { feasible, reason } = await ringshift.planRollout(scenario, options);
    if (!feasible) throw new Error(`expected a plan, got: ${reason}`);
  };
  return [
    createScalingRow("planRollout, 10 servers and 2 joins", (scale) =>
      createPlanner(createGrowth(10 * scale)),
    ),
    createScalingRow("planRollout by bytes, 10 Redis masters and 2 joins", (scale) =>
      createPlanner(createGrowth(10 * scale, "redis-cluster"), { balance: "bytes" }),
    ),
    createScalingRow(
      "analyzeFailures, 12 servers",
      (scale) => () => ringshift.analyzeFailures(createGrowth(10 * scale)),
    ),
    createScalingRow(
      "createRunbook, 10 servers and 2 joins",
      (scale) => () => ringshift.createRunbook(createGrowth(10 * scale)),
    ),
  ];
}
