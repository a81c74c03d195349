import type { Shard } from "../runtime/driver.ts";
import { formatDiagnostic, RingshiftError } from "../runtime/errors.ts";
import type { Progress } from "../types/tasks.ts";
import templates from "./errors.ts";
import type { ClientMessage, TaskEvent, TaskRequest, WorkerMessage } from "./protocol.ts";
import type { Thread, ThreadStarter } from "./thread.ts";

export interface TaskListeners {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  onOutput?: ((output: never, ms: number) => unknown) | undefined;
  /** Runs one shard of the task on another worker. */
  runShard?: (shard: Shard, listeners: TaskListeners) => Promise<Uint8Array>;
}

interface Job extends TaskListeners {
  request: TaskRequest;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
  /** Aborted when the current attempt ends, which cancels its shards. */
  attemptController: AbortController;
  crashCount: number;
  /** Whether any output was delivered. Such a job cannot be retried without duplicating it. */
  hasStreamed: boolean;
}

const LARGE_RESULT_LENGTH = 500_000;
const WATCHDOG_INTERVAL_MS = 1000;
/** The number of unanswered pings before a restart, by the job that the worker last reported on. */
const MAX_MISSED_PINGS = { cancelledJob: 2, activeJob: 45 };

const createWorkerError = (code: keyof typeof templates, cause?: unknown) =>
  new RingshiftError(formatDiagnostic({ code, path: "", params: {} }, templates), { cause });

/** Receives, parses and uses a large result in three tasks, because one would block input. */
async function parseResult(json: string): Promise<unknown> {
  const yieldIfLarge = () =>
    json.length > LARGE_RESULT_LENGTH && new Promise((resolve) => setTimeout(resolve));
  await yieldIfLarge();
  const result = JSON.parse(json);
  await yieldIfLarge();
  return result;
}

/** Supervises one worker. If it crashes or hangs, its pending jobs are retried on a new one. */
export class WorkerClient {
  readonly #jobs = new Map<number, Job>();
  #nextId = 0;
  #thread: Thread | undefined;
  #starting = false;
  #lastActiveJobId = -1;
  #missedPings = 0;
  #idleTicks = 0;
  #watchdog: ReturnType<typeof setInterval> | undefined;

  readonly #startThread: ThreadStarter;
  /** The idle time after which the worker is terminated. */
  idleSeconds: number;

  constructor(startThread: ThreadStarter, idleSeconds = Number.POSITIVE_INFINITY) {
    this.#startThread = startThread;
    this.idleSeconds = idleSeconds;
  }

  run(request: TaskRequest, listeners: TaskListeners): Promise<unknown> {
    const { signal } = listeners;
    const id = this.#nextId++;
    const cancel = () => this.#failJob(id, signal?.reason);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", cancel);
      const attemptController = new AbortController();
      const job = {
        ...listeners,
        request,
        resolve,
        reject,
        attemptController,
        crashCount: 0,
        hasStreamed: false,
      };
      this.#jobs.set(id, job);
      if (this.#thread) this.#dispatchJob(this.#thread, id, job);
      else void this.#startWorker();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** Stops the worker at once. It must have no pending job; the next job starts a new one. */
  terminate(): void {
    this.#stopWatchdog();
    this.#thread?.terminate();
    this.#thread = undefined;
    this.#lastActiveJobId = -1;
  }

  /** Terminates the worker as soon as it has no pending job. */
  terminateWhenIdle(): void {
    this.idleSeconds = 0;
    if (this.#jobs.size === 0) this.terminate();
  }

  async #startWorker(): Promise<void> {
    if (this.#starting) return;
    this.#starting = true;
    try {
      const thread = await this.#startThread(() => this.#restartWorker({ crashed: true }));
      thread.port.onmessage = ({ data }) => this.#thread === thread && this.#handleMessage(data);
      this.#thread = thread;
      for (const [id, job] of this.#jobs) this.#dispatchJob(thread, id, job);
      this.#updateActivity();
    } catch (error) {
      for (const id of this.#jobs.keys())
        this.#failJob(id, createWorkerError("worker-missing", error));
    } finally {
      this.#starting = false;
    }
  }

  #dispatchJob({ port, wasmUrl, isWorker }: Thread, id: number, job: Job): void {
    const request = isWorker ? job.request : { ...job.request, maxShardWorkers: 0 };
    this.#updateActivity();
    try {
      port.postMessage({ type: "run", id, request, wasmUrl });
    } catch (error) {
      this.#failJob(id, error);
    }
  }

  /** Restarts the idle timeout. In Node.js, only a pending job keeps the process alive. */
  #updateActivity(): void {
    if (!this.#thread) return;
    this.#watchdog ??= setInterval(() => this.#runWatchdog(), WATCHDOG_INTERVAL_MS);
    this.#watchdog.unref?.();
    this.#idleTicks = 0;
    this.#thread.setBusy?.(this.#jobs.size > 0);
  }

  #postMessage(message: ClientMessage, transfer: Transferable[] = []): void {
    this.#thread?.port.postMessage(message, { transfer });
  }

  #removeJob(id: number): Job | undefined {
    const job = this.#jobs.get(id);
    this.#jobs.delete(id);
    job?.attemptController.abort();
    this.#updateActivity();
    return job;
  }

  #failJob(id: number, reason: unknown): void {
    this.#postMessage({ type: "cancel", id });
    this.#removeJob(id)?.reject(reason);
  }

  #handleMessage(event: WorkerMessage): void {
    this.#missedPings = 0;
    if (event.type === "pong") return;
    this.#lastActiveJobId = event.id;
    const job = this.#jobs.get(event.id);
    if (job) {
      const { signal } = job.attemptController;
      this.#handleTaskEvent(event, job).catch(
        (error) => signal.aborted || this.#failJob(event.id, error),
      );
    }
    if (event.type === "failed" && event.note.code === "engine-failed") {
      this.#restartWorker({ crashed: false });
    }
  }

  async #handleTaskEvent(event: TaskEvent, job: Job): Promise<void> {
    const { id } = event;
    switch (event.type) {
      case "progress":
        return job.onProgress?.(event.progress);
      case "output":
        job.hasStreamed = true;
        await job.onOutput?.(JSON.parse(event.json) as never, event.ms);
        return this.#postMessage({ type: "output-ack", id });
      case "shard": {
        const { index } = event.shard;
        const { signal } = job.attemptController;
        const pendingResult = job.runShard?.(event.shard, {
          signal,
          onProgress: (progress) =>
            this.#postMessage({ type: "shard-progress", id, index, progress }),
        });
        // A shard's error has line numbers relative to the shard, so the task retries unsharded.
        const partialResult = await pendingResult?.catch(() => undefined);
        if (!signal.aborted)
          this.#postMessage(
            { type: "shard-done", id, index, partialResult },
            partialResult && [partialResult.buffer],
          );
        return;
      }
      case "done": {
        const { result } = event;
        const value = typeof result === "string" ? await parseResult(result) : result;
        return this.#removeJob(id)?.resolve(value);
      }
      case "failed":
        return this.#removeJob(id)?.reject(new RingshiftError(event.note));
      case "crashed":
        return this.#removeJob(id)?.reject(event.error);
    }
  }

  /**
   * A worker that misses pings has crashed, or is blocked in a wasm call and cannot be cancelled.
   */
  #runWatchdog(): void {
    if (this.#jobs.size === 0 && this.#missedPings === 0 && this.#idleTicks > 0) {
      this.#handleIdle();
      return;
    }
    if (this.#jobs.size === 0) this.#idleTicks++;
    const hasActiveJob =
      this.#jobs.has(this.#lastActiveJobId) ||
      [...this.#jobs.values()].some((job) => job.hasStreamed);
    if (++this.#missedPings > MAX_MISSED_PINGS[hasActiveJob ? "activeJob" : "cancelledJob"]) {
      this.#restartWorker({ crashed: hasActiveJob });
    } else {
      this.#postMessage({ type: "ping" });
    }
  }

  #handleIdle(): void {
    if (this.idleSeconds === Number.POSITIVE_INFINITY) this.#stopWatchdog();
    else if (this.#idleTicks++ * WATCHDOG_INTERVAL_MS >= this.idleSeconds * 1000) this.terminate();
  }

  #stopWatchdog(): void {
    clearInterval(this.#watchdog);
    this.#watchdog = undefined;
    this.#missedPings = 0;
  }

  #restartWorker({ crashed }: { crashed: boolean }): void {
    for (const id of this.#jobs.keys()) this.#postMessage({ type: "cancel", id });
    this.terminate();
    for (const [id, job] of this.#jobs) {
      job.attemptController.abort();
      job.attemptController = new AbortController();
      if (crashed) job.crashCount++;
      if (job.hasStreamed || job.crashCount > 1)
        this.#failJob(id, createWorkerError("worker-lost"));
    }
    if (this.#jobs.size > 0) void this.#startWorker();
  }
}
