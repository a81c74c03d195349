import { type Engine, executeShard, executeTask, type ShardExecutor } from "../runtime/driver.ts";
import { RingshiftError } from "../runtime/errors.ts";
import type { Progress } from "../types/tasks.ts";
import type { ClientMessage, Port, TaskRequest, WorkerMessage } from "./protocol.ts";

export type EngineLoader = (
  options: { wasmUrl: string },
  preloadedBytes?: ArrayBuffer,
) => Promise<Engine>;

interface PendingShard {
  onProgress(progress: Progress): void;
  resolve(partialResult: Uint8Array | undefined): void;
}

interface RunningTask {
  controller: AbortController;
  pendingShards: Map<number, PendingShard>;
  onOutputAck?: () => void;
}

/** Each progress message causes a render, which competes with the workers for CPU time. */
const PROGRESS_INTERVAL_MS = 100;

/** Executes the task requests received on `port`. Their time slices interleave on one engine. */
export function serveTasks(
  port: Port<WorkerMessage, ClientMessage>,
  load: EngineLoader,
  getKeys = async (request: TaskRequest) => request.keys,
): void {
  const runningTasks = new Map<number, RunningTask>();
  let enginePromise: Promise<Engine> | undefined;

  function getEngine(wasmUrl: string, preloadedBytes?: ArrayBuffer): Promise<Engine> {
    enginePromise ??= load({ wasmUrl }, preloadedBytes).catch((error: unknown) => {
      enginePromise = undefined;
      throw error;
    });
    return enginePromise;
  }

  async function executeRequest(
    engine: Engine,
    id: number,
    request: TaskRequest,
    task: RunningTask,
  ): Promise<Uint8Array | string> {
    const { signal } = task.controller;
    let reportedAt = performance.now();
    const onProgress = (progress: Progress) => {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      port.postMessage({ type: "progress", id, progress });
    };
    const options = { keys: await getKeys(request), signal, onProgress };
    if (request.shard) return executeShard(engine, request.invocation, request.shard, options);

    const cancelled = new Promise<never>((_, reject) => {
      signal.onabort = () => reject(signal.reason);
    });
    cancelled.catch(() => {});
    const sendAndWait = <Reply>(
      message: WorkerMessage,
      listen: (resolve: (reply: Reply) => void) => void,
    ) => {
      port.postMessage(message);
      return Promise.race([new Promise<Reply>(listen), cancelled]);
    };
    const shardExecutor: ShardExecutor = (shard, onProgress) =>
      sendAndWait<Uint8Array | undefined>({ type: "shard", id, shard }, (resolve) => {
        task.pendingShards.set(shard.index, { onProgress, resolve });
      });
    const onOutputJson = (json: string, ms: number) =>
      sendAndWait<void>({ type: "output", id, json, ms }, (resolve) => {
        task.onOutputAck = resolve;
      });
    const shardExecutors = Array.from(
      { length: request.maxShardWorkers ?? 0 },
      () => shardExecutor,
    );
    const result = await executeTask(engine, request.invocation, {
      ...options,
      onOutputJson,
      shardExecutors,
    });
    return JSON.stringify(result, request.resultFields);
  }

  async function startTask(id: number, request: TaskRequest, wasmUrl: string): Promise<void> {
    const task: RunningTask = { controller: new AbortController(), pendingShards: new Map() };
    const { signal } = task.controller;
    runningTasks.set(id, task);
    try {
      const engine = await getEngine(wasmUrl);
      // Yield so that queued cancellations are handled first; a drag queues many stale requests.
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
      port.postMessage({ type: "started", id });
      const result = await executeRequest(engine, id, request, task);
      const transfer = typeof result === "string" ? [] : [result.buffer];
      port.postMessage({ type: "done", id, result }, { transfer });
    } catch (error) {
      if (error instanceof RingshiftError) {
        const { code, path, params, message } = error;
        port.postMessage({ type: "failed", id, note: { code, path, params, message } });
      } else if (!signal.aborted) {
        port.postMessage({ type: "crashed", id, error });
      }
    } finally {
      runningTasks.delete(id);
    }
  }

  port.onmessage = ({ data }) => {
    if (data.type === "ping") return port.postMessage({ type: "pong" });
    // The first task repeats and reports any failure.
    if (data.type === "preload") return void getEngine(data.wasmUrl, data.bytes).catch(() => {});
    const task = runningTasks.get(data.id);
    switch (data.type) {
      case "run":
        return void startTask(data.id, data.request, data.wasmUrl);
      case "cancel":
        return task?.controller.abort();
      case "output-ack":
        return task?.onOutputAck?.();
      case "shard-progress":
        return task?.pendingShards.get(data.index)?.onProgress(data.progress);
      case "shard-done":
        return task?.pendingShards.get(data.index)?.resolve(data.partialResult);
    }
  };
  port.postMessage({ type: "pong" });
}
