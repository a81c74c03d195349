import type { DiagramRequest, StepDiagram } from "../../../wasm/types/diagram.ts";
import type { FindingsReport } from "../../../wasm/types/migration.ts";
import type { MoveReport, Report, StateReport } from "../../../wasm/types/report.ts";
import type { ParamsOf, Progress } from "../../../wasm/types/tasks.ts";
import { runTask, type TaskOptions } from "../worker/pool.ts";
import { createModuloBaseline, getSampleSize, type TaskInput } from "./sample.ts";

export type { TaskInput };

/** A diagram and its metrics, computed from the same input. */
export interface ResultSnapshot {
  input: TaskInput;
  request: DiagramRequest;
  scene: StepDiagram;
  report: Report;
  /** The selected state, the previous state, and the movement between them. */
  state: StateReport;
  before: StateReport | undefined;
  move: MoveReport | undefined;
  /** Whether `report` is provisional and covers only a sample of the first keys. */
  sampled: boolean;
  /** The baseline: the same steps under modulo, on the sample. */
  modulo: Baseline | undefined;
}

interface Baseline {
  keys: number;
  moves: Pick<MoveReport, "moved">[];
}

/** The findings of `step`, from the pass that counts the distinct keys of `input`. */
export interface Review {
  input: TaskInput;
  step: number;
  /** Resolves to undefined if the pass fails or is cancelled. */
  findings: Promise<FindingsReport | undefined>;
  onProgress?: (progress: Progress) => void;
}

type Metrics = Pick<ResultSnapshot, "input" | "report" | "sampled" | "modulo">;

const DEFAULT_REQUEST: DiagramRequest = { bins: 2048, maxPoints: 400, dots: 700 };
const FLOW_LIMIT = 200;

type SimulateTask = "simulate" | "simulateDistinct";

/** Whether the keys may repeat or have sizes, which only the full module counts. */
function needsDistinctCounts({ scenario: { keys = {} }, keys: file }: TaskInput): boolean {
  return (
    !!file ||
    keys.averageBytes !== undefined ||
    ("list" in keys && new Set(keys.list).size < keys.list?.length)
  );
}

function hasBytes({ states }: Report): boolean {
  return states.some((state) => typeof state?.servers[0]?.bytes === "number");
}

function hasRepeats({ keys, distinctKeys }: Report): boolean {
  return (distinctKeys ?? keys) < keys;
}

function simulate(
  task: SimulateTask,
  { scenario, keys }: TaskInput,
  params: ParamsOf<"simulate">,
  options: TaskOptions<"simulate">,
) {
  return runTask(task, scenario, { flowLimit: FLOW_LIMIT, ...params }, { keys, ...options });
}

function coversStep({ states, moves }: Report, step: number): boolean {
  return states[step] !== null && moves[step - 1] !== null;
}

/** Recomputes a model's results when it changes. A new request supersedes the previous one. */
export class Results {
  /** The latest successful result. It is retained while `error` is set, unless a key file failed. */
  snapshot: ResultSnapshot | undefined;
  error: unknown;
  /** The progress of the full count that follows a sampled result. */
  progress: Progress | undefined;
  review: Review | undefined;

  readonly #onChange: () => void;
  #pending: { input: TaskInput; request: DiagramRequest } | undefined;
  #requestOverrides: DiagramRequest = {};
  #lastSent: { input: TaskInput; request: string } | undefined;
  #metrics: Metrics | undefined;
  #baseline: { json: string; keys: unknown; result: Baseline | undefined } | undefined;
  #includesBaseline = false;
  #failedInput: TaskInput | undefined;
  #diagramController: AbortController | undefined;
  #countController: AbortController | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Whether `snapshot` is stale and its replacement is being computed. */
  get busy(): boolean {
    return this.#diagramController !== undefined;
  }

  /** Adds the modulo baseline, which only some views show, to this and every later snapshot. */
  includeBaseline(): void {
    if (this.#includesBaseline) return;
    this.#includesBaseline = true;
    if (this.#metrics) this.retry();
  }

  /** Adds a `window`, or a default key to `follow`, to every later diagram request. */
  extendRequest(overrides: DiagramRequest): void {
    this.#requestOverrides = { ...this.#requestOverrides, ...overrides };
    void this.#refresh();
  }

  /**
   * Requests results for `input`. With `inGesture`, the request in flight is not aborted; otherwise
   * a fast drag would never render a result.
   */
  update(input: TaskInput, request: DiagramRequest, inGesture: boolean): void {
    if (input !== this.#pending?.input) {
      this.#abortCount();
      if (!inGesture) this.#abortDiagram();
    }
    this.#pending = { input, request };
    void this.#refresh();
  }

  /** Aborts the full count. The snapshot keeps its sampled metrics. */
  cancel(): void {
    this.#abortCount();
    this.#onChange();
  }

  /** Recomputes the results after a cancellation or an error. */
  retry(): void {
    this.#failedInput = undefined;
    this.#metrics = undefined;
    this.#abortCount();
    this.#abortDiagram();
    void this.#refresh();
    this.#onChange();
  }

  stop(): void {
    if (this.#countController) this.#metrics = undefined;
    if (this.#countController || this.#diagramController) this.#abortDiagram();
    this.#abortCount();
    this.#pending = undefined;
  }

  #abortDiagram(): void {
    this.#diagramController?.abort();
    this.#diagramController = undefined;
    this.#lastSent = undefined;
  }

  #abortCount(): void {
    this.#countController?.abort();
    this.#countController = undefined;
    this.progress = undefined;
  }

  async #refresh(): Promise<void> {
    if (!this.#pending || this.#diagramController) return;
    const { input } = this.#pending;
    if (input === this.#failedInput) return;
    const request = { ...DEFAULT_REQUEST, ...this.#requestOverrides, ...this.#pending.request };
    const sent = { input, request: JSON.stringify(request) };
    if (input === this.#lastSent?.input && sent.request === this.#lastSent.request) return;
    this.#lastSent = sent;
    this.#diagramController = new AbortController();
    const { signal } = this.#diagramController;
    const { step = 0 } = request;
    const previous = this.#metrics;
    const cached =
      previous?.input === input && coversStep(previous.report, step) ? previous : undefined;
    try {
      const { scenario, ...keys } = input;
      const [scene, metrics] = await Promise.all([
        runTask("scene", scenario, request, { ...keys, signal }),
        cached ?? this.#computeEstimate(input, step, signal),
      ]);
      if (signal.aborted) return;
      // Views cache their server directory by this array.
      const { identities } = this.snapshot?.scene.outline ?? {};
      if (
        identities?.length === scene.outline.identities.length &&
        scene.outline.identities.every((identity, index) => identity === identities[index])
      )
        scene.outline.identities = identities;
      if (!cached) {
        this.#abortCount();
        this.#metrics = metrics;
      }
      this.error = undefined;
      // The full count may have finished while the diagram request was in flight.
      this.#publish({ request, scene }, this.#metrics ?? metrics);
      if (!cached && metrics.sampled && input === this.#pending?.input)
        void this.#countAllKeys(metrics, step);
    } catch (error) {
      if (signal.aborted) return;
      this.#diagramController?.abort();
      this.#setError(input, error);
    }
    this.#diagramController = undefined;
    void this.#refresh();
    this.#onChange();
  }

  /** Numbers from other keys, or from the readable part of a file, must not stand for that file. */
  #setError(input: TaskInput, error: unknown): void {
    this.error = error;
    if (input.keys && (input === this.#failedInput || input !== this.snapshot?.input))
      this.snapshot = this.#metrics = undefined;
  }

  async #computeEstimate(input: TaskInput, around: number, signal: AbortSignal): Promise<Metrics> {
    const params = { around, keyLimit: getSampleSize(input) };
    const task = needsDistinctCounts(input) ? "simulateDistinct" : "simulate";
    // In turn, because for a large cluster each concurrent task occupies a worker of its own.
    const report = await simulate(task, input, params, { signal });
    const modulo = await this.#computeBaseline(input, params, signal);
    return { input, report, modulo, sampled: report.keys === params.keyLimit };
  }

  /** Reuses the last result, because a drag changes only what modulo ignores. */
  async #computeBaseline(input: TaskInput, params: ParamsOf<"simulate">, signal: AbortSignal) {
    const baseline = this.#includesBaseline && createModuloBaseline(input);
    if (!baseline) return;
    const { scenario, keys } = baseline;
    const json = JSON.stringify([scenario, params]);
    if (json === this.#baseline?.json && keys === this.#baseline.keys) return this.#baseline.result;
    const options = { signal, resultFields: ["keys", "moves", "moved"] };
    // Modulo rejects some clusters, such as those with fractional weights.
    const result = await simulate("simulate", baseline, params, options).catch(() => undefined);
    if (result) this.#baseline = { json, keys, result };
    return result;
  }

  async #countAllKeys(estimate: Metrics, around: number): Promise<void> {
    this.#countController = new AbortController();
    const { signal } = this.#countController;
    this.progress = { fraction: 0, keys: 0 };
    const onProgress = (progress: Progress) => {
      if (signal.aborted) return;
      this.progress = progress;
      this.#onChange();
    };
    try {
      const { input, report: sample } = estimate;
      const publishReport = (report: Report) => {
        signal.throwIfAborted();
        this.#metrics = { ...estimate, report, sampled: false };
        if (this.snapshot) this.#publish(this.snapshot, this.#metrics);
      };
      const task =
        sample.requests || hasRepeats(sample) || hasBytes(sample) ? "simulateDistinct" : "simulate";
      publishReport(await simulate(task, input, { around }, { signal, onProgress }));
      // A key dump seldom has repeats, so the slower pass that finds them follows its result.
      if (task === "simulate" && needsDistinctCounts(input)) {
        this.progress = undefined;
        this.#onChange();
        const report = await this.#reviewStep(input, around, signal);
        if (hasRepeats(report) || hasBytes(report)) publishReport(report);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.#abortDiagram();
      // A later diagram request would succeed on the first keys, and clear the error.
      this.#failedInput = estimate.input;
      this.#setError(estimate.input, error);
    }
    this.cancel();
  }

  async #reviewStep(input: TaskInput, step: number, signal: AbortSignal): Promise<Report> {
    const { scenario, keys } = input;
    const params = { step, around: step, flowLimit: FLOW_LIMIT };
    const onProgress = (progress: Progress) => this.review?.onProgress?.(progress);
    const result = runTask("review", scenario, params, { keys, signal, onProgress });
    this.review = {
      input,
      step,
      findings: result.then(
        ({ findings }) => findings,
        () => undefined,
      ),
    };
    return (await result).report;
  }

  #publish({ request, scene }: Pick<ResultSnapshot, "request" | "scene">, metrics: Metrics): void {
    const { states, moves } = metrics.report;
    const { step } = scene.outline;
    const state = states[step] as StateReport;
    this.snapshot = {
      ...metrics,
      request,
      scene,
      state,
      before: states[step - 1],
      move: moves[step - 1],
    };
  }
}
