import { withAlgorithm } from "../../../wasm/api/with-algorithm.ts";
import type { KeyFiles } from "../../../wasm/runtime/key-file.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";
import { defaults, switchAlgorithmType } from "./catalogue-summary.ts";

const BASELINE_TYPE = "modulo";
/** A larger file almost always needs a full count, which a larger sample would only delay. */
const LARGE_FILE_BYTES = 8 << 20;

/** A scenario with the key file that it refers to, if any. */
export interface TaskInput {
  scenario: Scenario;
  keys?: KeyFiles;
}

/** Returns the `keyLimit` of a quick estimate, or undefined if the full count is fast enough. */
export function getSampleSize({ scenario, keys: files = [] }: TaskInput): number | undefined {
  // Some algorithms hash once per server, and each step adds a state.
  const cost = scenario.servers.length * ((scenario.steps?.length ?? 0) + 1);
  const isLargeFile = [files].flat().some((file) => file.size > LARGE_FILE_BYTES);
  const size = cost > 1000 || isLargeFile ? 10_000 : 100_000;
  const { keys = {} } = scenario;
  if ("file" in keys) return size;
  const count = "list" in keys ? keys.list?.length : (keys.count ?? defaults.keys.count);
  return count > 2 * size ? size : undefined;
}

/**
 * Returns `input` under `hash % N`; undefined if it has no steps, already uses modulo or changes
 * algorithm.
 */
export function createModuloBaseline(input: TaskInput): TaskInput | undefined {
  const { algorithm: current = defaults.algorithm, steps = [] } = input.scenario;
  const baseline = switchAlgorithmType(current, BASELINE_TYPE);
  if (current.type === baseline.type || steps.length === 0) return;
  if (steps.some((step) => step.algorithm)) return;
  return {
    ...input,
    scenario: { ...withAlgorithm(input.scenario, baseline), replicas: 1, quorum: undefined },
  };
}
