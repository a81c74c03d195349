import type { RunOptions } from "../runtime/driver.ts";
import type { Engine } from "../runtime/engine.ts";
import { loadFull } from "../runtime/full.ts";
import type { Catalogue } from "../types/catalogue.ts";
import type { MovedRange } from "../types/diagram.ts";
import type { Report } from "../types/report.ts";
import type { Scenario } from "../types/scenario.ts";
import { type Cluster, openCluster } from "./cluster.ts";
import type { TaskRunner } from "./compare.ts";
import { createIdentificationApi } from "./identification.ts";
import { createKeysApi } from "./keys.ts";
import { checkOptions, withCheckedOptions } from "./options.ts";
import { createPlanningApi } from "./planning.ts";
import { createTaskRunner, type RunnerOptions as LoadOptions } from "./task-runner.ts";
import { createTrafficApi } from "./traffic.ts";
import { createTuningApi } from "./tuning.ts";

export { type Note, RingshiftError } from "../runtime/errors.ts";
export type * from "../types/catalogue.ts";
export type {
  Explanation,
  MovedRange,
  Point,
  ResolvedServer,
  VisitedPoint,
} from "../types/diagram.ts";
export type * from "../types/identification.ts";
export type * from "../types/planning.ts";
export type * from "../types/report.ts";
export type * from "../types/scenario.ts";
export type { Progress } from "../types/tasks.ts";
export type * from "../types/traffic.ts";
export type * from "../types/tuning.ts";
export type { CompareOptions } from "./compare.ts";
export type { IdentifyOptions } from "./identification.ts";
export type { KeyFormat, ReadKeysOptions } from "./keys.ts";
export type { FailureOptions, RolloutOptions } from "./planning.ts";
export type { SweepOptions, TuningApi } from "./tuning.ts";
export type { Cluster, LoadOptions };
export { createTaskRunner };

export type JobOptions = Pick<RunOptions, "keys" | "signal" | "onProgress">;

export interface SimulateOptions extends JobOptions {
  /** False skips the distinct counts, which take up to 256 MiB for a key file. Default: true. */
  distinct?: boolean | undefined;
}

export interface StepOptions {
  /** The number of steps to apply. Default: all. */
  step?: number | undefined;
}

/** Creates the methods that need only the core. web/library/index.ts adds those that write text. */
export function createApi(engine: Engine, runTask: TaskRunner = createTaskRunner(engine)) {
  const { replay, ...trafficApi } = createTrafficApi(engine, runTask);
  return {
    /** Builds one state of the scenario for single and batch lookups. */
    cluster: (scenario: Scenario, options: StepOptions = {}): Cluster =>
      openCluster(engine, scenario, checkOptions(options).step),
    /**
     * Lists the hash ranges that `step` moves; null if its two states use different hash spaces.
     */
    ranges(scenario: Scenario, options: StepOptions = {}): MovedRange[] | null {
      const { step } = checkOptions(options);
      return engine.runTaskSync({ name: "ranges", scenario, params: { step } }).ranges;
    },
    /** Lists every algorithm with its options and defaults, and the limits. */
    catalogue: (): Catalogue => structuredClone(engine.catalogue),
    replay,
    ...withCheckedOptions({
      /** Computes the load of every state and the key movement of every step. */
      simulate(
        scenario: Scenario,
        { distinct = true, ...options }: SimulateOptions = {},
      ): Promise<Report> {
        const name = distinct ? "simulateDistinct" : "simulate";
        return runTask(name, scenario, {}, options);
      },
      ...createIdentificationApi(runTask),
      ...createKeysApi(runTask),
      ...trafficApi,
      ...createPlanningApi(runTask),
      ...createTuningApi(runTask),
    }),
  };
}

export type Ringshift = ReturnType<typeof createApi>;

/** Instantiates the core. One instance serves any number of scenarios. */
export async function load(options: LoadOptions = {}): Promise<Ringshift> {
  const engine = await loadFull(checkOptions(options));
  return createApi(engine, createTaskRunner(engine, options));
}
