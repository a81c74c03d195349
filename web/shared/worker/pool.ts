import type { KeyFiles } from "../../../wasm/runtime/key-file.ts";
import { MAX_SHARED_COST, withMaxCost } from "../../../wasm/threads/cost.ts";
import type { ModuleVariant, TaskRequest } from "../../../wasm/threads/protocol.ts";
import { type TaskListeners, WorkerClient } from "../../../wasm/threads/worker-client.ts";
import { getThreadCount, rethrowUnless, WorkerPool } from "../../../wasm/threads/worker-pool.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";
import type {
  OutputOf,
  ParamsOf,
  Progress,
  ResultOf,
  TaskName,
} from "../../../wasm/types/tasks.ts";
import { startThread } from "./thread.ts";

export interface TaskOptions<Name extends TaskName> {
  keys?: KeyFiles | undefined;
  signal?: AbortSignal | undefined;
  /** Omits every other property from the result, which shortens the message for a large cluster. */
  resultFields?: string[];
  onProgress?: ((progress: Progress) => void) | undefined;
  /**
   * `ms` is the compute time of this output. The task awaits a returned promise, which provides
   * backpressure.
   */
  onOutput?: ((output: OutputOf<Name>, ms: number) => unknown) | undefined;
}

function createWorkers(variant: ModuleVariant) {
  const start = (onCrash: () => void) => startThread(variant, onCrash);
  return { shared: new WorkerClient(start), dedicated: new WorkerPool(start) };
}

type Workers = ReturnType<typeof createWorkers>;

const basicWorkers = createWorkers("basic");
const fullWorkers = createWorkers("full");
/** Switches to the full module after its first result, so that only one worker stays alive. */
let activeWorkers = basicWorkers;

function runOnWorkers(
  { shared, dedicated }: Workers,
  request: TaskRequest,
  listeners: TaskListeners,
): Promise<unknown> {
  const runShard = dedicated.createShardRunner(request);
  return shared
    .run(withMaxCost(request, MAX_SHARED_COST), { ...listeners, runShard })
    .catch((error) => {
      rethrowUnless("needs-thread", error);
      return dedicated.run(request, listeners);
    });
}

let isPreloaded = false;

/** Starts the worker and compiles its module, if `isNeeded` and no earlier call did. */
export function preloadEngine(isNeeded: () => boolean): void {
  if (isPreloaded || !isNeeded()) return;
  isPreloaded = true;
  // The first real task repeats and reports any failure.
  runTask("outline", { servers: [] }, {}).catch(() => {});
}

/** Starts the full module's worker, which a key file needs. */
export function preloadFullEngine(): void {
  const invocation = { name: "outline" as const, scenario: { servers: [] }, params: {} };
  runOnWorkers(fullWorkers, { invocation, keys: undefined }, {}).catch(() => {});
}

/**
 * Runs a task in a worker. Rejects with a `RingshiftError`, or with `signal.reason` as soon as
 * `signal` aborts.
 */
export async function runTask<Name extends TaskName>(
  name: Name,
  scenario: Scenario,
  params: ParamsOf<Name>,
  { keys, resultFields, ...listeners }: TaskOptions<Name> = {},
): Promise<ResultOf<Name>> {
  const maxShardWorkers = getThreadCount() - 1;
  const request = { invocation: { name, scenario, params }, keys, maxShardWorkers, resultFields };
  try {
    return (await runOnWorkers(activeWorkers, request, listeners)) as ResultOf<Name>;
  } catch (error) {
    rethrowUnless("needs-full", error);
  }
  const result = await runOnWorkers(fullWorkers, request, listeners);
  activeWorkers = fullWorkers;
  basicWorkers.shared.terminateWhenIdle();
  return result as ResultOf<Name>;
}
