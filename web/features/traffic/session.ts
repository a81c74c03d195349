import type { ReactiveController, ReactiveControllerHost } from "lit";
import { runTraffic } from "../../../wasm/api/traffic.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";
import type { Model } from "../../shared/state/model.ts";
import type { TaskInput } from "../../shared/state/results.ts";
import { runTask } from "../../shared/worker/pool.ts";
import { type BaselineName, getBaselines } from "./baselines.ts";
import { Playhead, type SessionEvent } from "./playhead.ts";
import type { Run } from "./run.ts";
import { createSeries } from "./series.ts";

/** The state of the primary run or a baseline. `run` is kept until a new result replaces it. */
export interface RunState {
  name: "primary" | BaselineName;
  run?: Run | undefined;
  error?: unknown;
  /** The input that produced `run` or `error`. */
  input?: TaskInput;
  progress: number;
}

const sessions = new WeakMap<Model, TrafficSession>();

/** The traffic runs and playhead of one model. It computes only while it has listeners. */
export class TrafficSession {
  readonly playhead: Playhead;
  readonly primary: RunState = { name: "primary", progress: 0 };
  /** The primary run, followed by the baselines. */
  runStates: RunState[] = [this.primary];

  readonly #model: Model;
  /** Maps each listener to whether it needs the baselines. */
  readonly #listeners = new Map<(event: SessionEvent) => void, boolean>();
  #unsubscribe: (() => void) | undefined;
  #activeRequest: { input: TaskInput; names: string; abortController: AbortController } | undefined;

  static forModel(model: Model): TrafficSession {
    const session = sessions.get(model) ?? new TrafficSession(model);
    sessions.set(model, session);
    return session;
  }

  private constructor(model: Model) {
    this.#model = model;
    this.playhead = new Playhead(model, () => this.runs, this.#notify);
  }

  get runs(): Run[] {
    return this.runStates.flatMap(({ run }) => run ?? []);
  }

  /** Returns whether `state` has no result for the current input. */
  isStale(state: RunState): boolean {
    return state.input !== this.#model.input;
  }

  watch(listener: (event: SessionEvent) => void, withBaselines: boolean): () => void {
    this.#listeners.set(listener, withBaselines);
    this.#unsubscribe ??= this.#model.subscribe((change) => {
      if (change === "open") this.#clearResults();
      this.#updateRuns();
    });
    this.#updateRuns();
    return () => {
      if (!this.#listeners.delete(listener) || this.#listeners.size > 0) return;
      this.playhead.stop();
      this.#unsubscribe?.();
      this.#activeRequest?.abortController.abort();
      this.#unsubscribe = this.#activeRequest = undefined;
    };
  }

  /**
   * Resolves to the primary run for the current input, sharing the computation with other
   * listeners.
   */
  waitForPrimaryRun(): Promise<Run> {
    const { primary } = this;
    return new Promise((resolve, reject) => {
      const settleIfReady = () => {
        if (this.isStale(primary) || !(primary.run || primary.error)) return;
        unwatch();
        if (primary.error) reject(primary.error);
        else resolve(primary.run as Run);
      };
      const unwatch = this.watch(() => queueMicrotask(settleIfReady), false);
      settleIfReady();
    });
  }

  readonly #notify = (event: SessionEvent = "state"): void => {
    for (const listener of [...this.#listeners.keys()]) listener(event);
  };

  #clearResults(): void {
    this.playhead.reset();
    for (const state of this.runStates) state.run = undefined;
  }

  #updateRuns(): void {
    const { input } = this.#model;
    const baselines = [...this.#listeners.values()].includes(true)
      ? this.#getSelectedBaselines()
      : [];
    const names = baselines.map(({ name }) => name).join();
    if (input === this.#activeRequest?.input && names === this.#activeRequest.names) return;
    this.#activeRequest?.abortController.abort();
    this.#activeRequest = { input, names, abortController: new AbortController() };

    const queue = baselines.map(({ name, scenario }) => ({
      state: this.runStates.find((state) => state.name === name) ?? { name, progress: 0 },
      scenario,
    }));
    this.runStates = [this.primary, ...queue.map(({ state }) => state)];
    void this.#runSequentially(
      [{ state: this.primary, scenario: input.scenario }, ...queue],
      this.#activeRequest.abortController,
    );
    this.#notify();
  }

  #getSelectedBaselines() {
    try {
      return getBaselines(this.#model).filter(({ isSelected }) => isSelected);
    } catch {
      // An invalid scenario has no baselines; the primary run reports the core's error.
      return [];
    }
  }

  /** Runs sequentially, because each run may allocate hundreds of megabytes. */
  async #runSequentially(
    queue: { state: RunState; scenario: Scenario }[],
    { signal }: AbortController,
  ) {
    const { input } = this.#model;
    for (const { state, scenario } of queue.filter(
      ({ state }) => state.input !== input || !state.run,
    )) {
      const onProgress = ({ fraction }: { fraction: number }) => {
        state.progress = fraction;
        this.#notify();
      };
      try {
        const report = await runTraffic(runTask, scenario, {
          keys: input.keys,
          signal,
          onProgress,
        });
        const series = await createSeries(report);
        signal.throwIfAborted();
        Object.assign(state, {
          run: { scenario, report, series },
          error: undefined,
        });
      } catch (error) {
        if (signal.aborted) return;
        state.error = error;
        if (state !== this.primary) state.run = undefined;
      }
      Object.assign(state, { input, progress: 0 });
      this.#notify();
    }
  }
}

type Host = ReactiveControllerHost & { model: Model; isConnected: boolean };

/** Subscribes `host` to its model's session while connected, and returns a session getter. */
export function watchSession(
  host: Host,
  {
    withBaselines = false,
    onFrame = () => {},
  }: { withBaselines?: boolean; onFrame?: () => void } = {},
): () => TrafficSession {
  let subscribedModel: Model | undefined;
  let unwatch: (() => void) | undefined;
  function updateSubscription(): void {
    const model = host.isConnected ? host.model : undefined;
    if (model === subscribedModel) return;
    const previous = unwatch;
    subscribedModel = model;
    unwatch =
      model &&
      TrafficSession.forModel(model).watch(
        (event) => (event === "frame" ? onFrame() : host.requestUpdate()),
        withBaselines,
      );
    previous?.();
  }
  host.addController({
    hostUpdate: updateSubscription,
    hostDisconnected: updateSubscription,
  } satisfies ReactiveController);
  return () => TrafficSession.forModel(host.model);
}
