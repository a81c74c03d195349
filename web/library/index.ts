import type { TaskRunner } from "../../wasm/api/compare.ts";
import { createApi, createTaskRunner, type LoadOptions } from "../../wasm/api/index.ts";
import { checkOptions, withCheckedOptions } from "../../wasm/api/options.ts";
import { loadFull } from "../../wasm/runtime/full.ts";
import type { GoalResult } from "../../wasm/types/goal.ts";
import type { Scenario } from "../../wasm/types/scenario.ts";
import { checkGoal, type GoalOptions } from "./goal/check.ts";
import { createEnglishTranslator } from "./messages.ts";
import reportMessages from "./report/report.en.ts";
import { formatReport } from "./report/report.ts";
import { collectReportData, type ReportOptions } from "./report/report-data.ts";
import { analyzeStep, forPass, type ReviewOptions, type StepFinding } from "./review/analysis.ts";
import { getDatabaseImpact } from "./review/database-impact.ts";
import { formatFinding } from "./review/finding-messages.ts";
import findingMessages from "./review/findings.en.ts";
import { type MovedKey, streamMovedKeys } from "./review/moved-keys.ts";
import type { Runbook, RunbookOptions, StagedScenario } from "./runbook/types.ts";
import { taskRunners } from "./task-runners.ts";

export type * from "../../wasm/api/index.ts";
export { openKeyFile } from "../../wasm/runtime/disk-file.ts";
export { RingshiftError } from "../../wasm/runtime/errors.ts";
export type * from "../../wasm/types/goal.ts";
export type { Change, KeyCheck, RunbookStage } from "./runbook/types.ts";
export type { GoalOptions, MovedKey, ReportOptions, ReviewOptions, Runbook, RunbookOptions };
export type Finding = StepFinding & { message: string; remedy: string };

const findingTranslator = createEnglishTranslator(findingMessages);
const formatters = { formatServer: String, formatKey: String, formatText: String };

function createReviewApi(runTask: TaskRunner) {
  return {
    /** Lists the keys that `step` moves, each once. */
    streamMovedKeys: (scenario: Scenario, options: ReviewOptions = {}): AsyncIterable<MovedKey> =>
      streamMovedKeys(runTask, scenario, checkOptions(options)),
    ...withCheckedOptions({
      /** Checks the scenario against its `goal`: each condition, and that every edit is allowed. */
      checkGoal: (scenario: Scenario, options?: GoalOptions): Promise<GoalResult> =>
        checkGoal(runTask, scenario, options),
      /** Lists the problems of a step and the state that it leads to, most severe first. */
      async getFindings(
        scenario: Scenario,
        { step, ...options }: ReviewOptions = {},
      ): Promise<Finding[]> {
        const analysis = await analyzeStep(runTask, scenario, { ...forPass(options, 0, 2), step });
        const database = await getDatabaseImpact(runTask, analysis, forPass(options, 1, 2));
        options.onProgress?.({ fraction: 1, keys: analysis.keys });
        const context = { t: findingTranslator, formatters, analysis, database };
        return analysis.findings.map((finding) => ({
          ...finding,
          ...formatFinding(context, finding),
        }));
      },
      /** Returns each stage's diff or commands, checks and rollback, as data and as Markdown. */
      async createRunbook(
        plan: StagedScenario | Scenario,
        options: RunbookOptions = {},
      ): Promise<Runbook & { markdown: string }> {
        // Loaded on demand, because it needs the importers and their parsers.
        const { createEnglishRunbook } = await import("./runbook/index.ts");
        return createEnglishRunbook(runTask, plan, options);
      },
      /** Returns a Markdown report on a step. It quotes no key of a file or a list. */
      async createReport(scenario: Scenario, options: ReportOptions = {}): Promise<string> {
        const data = await collectReportData(runTask, scenario, options);
        return formatReport(createEnglishTranslator(reportMessages), findingTranslator, data);
      },
    }),
  };
}

export type Ringshift = ReturnType<typeof createApi> & ReturnType<typeof createReviewApi>;

/** Instantiates the core. One instance serves any number of scenarios. */
export async function load(options: LoadOptions = {}): Promise<Ringshift> {
  const engine = await loadFull(checkOptions(options));
  const runTask = createTaskRunner(engine, options);
  const ringshift = { ...createApi(engine, runTask), ...createReviewApi(runTask) };
  taskRunners.set(ringshift, runTask);
  return ringshift;
}
