import type { TaskRunner } from "../../../wasm/api/compare.ts";
import type { JobOptions, StepOptions } from "../../../wasm/api/index.ts";
import catalogue from "../../../wasm/generated/catalogue.json" with { type: "json" };
import type { Note } from "../../../wasm/runtime/errors.ts";
import type { AlgorithmDescriptor, Catalogue } from "../../../wasm/types/catalogue.ts";
import type { ResolvedState } from "../../../wasm/types/diagram.ts";
import type { Finding, FindingsReport } from "../../../wasm/types/migration.ts";
import type { Report } from "../../../wasm/types/report.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";
import { getPlacementNotes } from "./source-notes.ts";

export type ReviewOptions = JobOptions & StepOptions;

/** Settings of the imported config that affect placement, and were assumed or not modeled. */
export interface UnmodeledFinding extends Partial<Omit<Finding, "code" | "cause">> {
  code: "unmodeled";
  cause: "config";
  notes: Note[];
}

export type StepFinding = Finding | UnmodeledFinding;

/** The findings of one step, with the states that they describe. */
export interface StepAnalysis extends Omit<FindingsReport, "findings"> {
  scenario: Scenario;
  descriptor: AlgorithmDescriptor | undefined;
  state: ResolvedState;
  previousState: ResolvedState | undefined;
  findings: StepFinding[];
}

/** Maps the progress of pass `index` of `passCount` into one range from 0 to 1. */
export function forPass(options: JobOptions, index: number, passCount: number): JobOptions {
  return {
    ...options,
    onProgress: ({ fraction, keys }) =>
      options.onProgress?.({ fraction: (index + fraction) / passCount, keys }),
  };
}

type StepStates = Pick<StepAnalysis, "scenario" | "state" | "previousState">;

async function resolveStates(
  runTask: TaskRunner,
  scenario: Scenario,
  { step: requestedStep, keys, signal }: ReviewOptions,
): Promise<StepStates> {
  const resolveState = (step: number | undefined) =>
    runTask("outline", scenario, { step }, { keys, signal });
  const state = await resolveState(requestedStep);
  // `keys` replaces the scenario's own key source, which the resolved state still describes.
  if (keys && !("file" in state.keys))
    state.keys = { file: { name: keys instanceof File ? keys.name : "" } };
  const previousState = state.step > 0 ? await resolveState(state.step - 1) : undefined;
  return { scenario, state, previousState };
}

function createAnalysis(states: StepStates, report: FindingsReport): StepAnalysis {
  const notes = getPlacementNotes(states.scenario);
  const findings: StepFinding[] = [...report.findings];
  if (notes.length > 0) findings.unshift({ code: "unmodeled", cause: "config", notes });
  const descriptor = (catalogue as Catalogue).rules.find(
    ({ type }) => type === states.state.algorithm.type,
  );
  return { ...report, ...states, descriptor, findings };
}

/** Computes the findings of a step from all keys, most severe first, unless `report` has them. */
export async function analyzeStep(
  runTask: TaskRunner,
  scenario: Scenario,
  options: ReviewOptions,
  report?: FindingsReport,
): Promise<StepAnalysis> {
  const states = await resolveStates(runTask, scenario, options);
  const params = { step: states.state.step, distinct: true };
  return createAnalysis(states, report ?? (await runTask("findings", scenario, params, options)));
}

/** Like `analyzeStep`, and computes the report around the step in the same pass over the keys. */
export async function reviewStep(
  runTask: TaskRunner,
  scenario: Scenario,
  options: ReviewOptions,
  flowLimit: number,
): Promise<{ analysis: StepAnalysis; report: Report }> {
  const states = await resolveStates(runTask, scenario, options);
  const { step } = states.state;
  const params = { step, around: step, flowLimit };
  const { findings, report } = await runTask("review", scenario, params, options);
  return { analysis: createAnalysis(states, findings), report };
}

export function hasFinding({ findings }: StepAnalysis, code: string, cause?: string): boolean {
  return findings.some(
    (finding) => finding.code === code && finding.cause === (cause ?? finding.cause),
  );
}
