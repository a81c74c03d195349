import type { JobPhase, TaskHandle } from "../generated/full.js";
import type { OutputOf, Progress, ResultOf, TaskName } from "../types/tasks.ts";
import { type Engine, type TaskInvocation, wrapRuntimeError } from "./engine.ts";
import { RingshiftError } from "./errors.ts";
import {
  getFileName,
  isGzip,
  type KeyFileReader,
  type KeyFiles,
  listKeyFiles,
  readHead,
  type Shard,
  sliceShard,
} from "./key-file.ts";

export type { Engine, KeyFiles, Shard, TaskInvocation };

/**
 * Runs `executeShard` on another engine and resolves to its serialized partial result.
 * If the shard fails, it rejects or resolves to undefined.
 */
export type ShardExecutor = (
  shard: Shard,
  onProgress: (progress: Progress) => void,
) => Promise<Uint8Array | undefined>;

export interface RunOptions<Output = never> {
  /** Overrides `scenario.keys`. */
  keys?: KeyFiles | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Receives each streamed output and its compute time. The task awaits a returned promise. */
  onOutput?: ((output: Output, ms: number) => unknown) | undefined;
  /** Replaces `onOutput` in a worker, which forwards the JSON without parsing it. */
  onOutputJson?: ((json: string, ms: number) => unknown) | undefined;
  shardExecutors?: ShardExecutor[] | undefined;
}

/** The time slice after which the task yields to the event loop. */
const SLICE_MS = 10;
/** Below these input sizes, starting shard workers costs more than it saves. */
const MIN_SHARDED_KEYS = 2_000_000;
const MIN_SHARDED_BYTES = 24 << 20;
const MAX_REPLAYED_SHARD_BYTES = 32 << 20;

/** Uses a MessageChannel, because browsers clamp the delay of `setTimeout`. */
function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Advances `handle` in time slices until its phase is `ready`. */
async function advanceUntilReady<Output>(
  engine: Engine,
  handle: TaskHandle,
  options: RunOptions<Output>,
) {
  const { keys, signal, onProgress, onOutput, onOutputJson } = options;
  const Phase = engine.module.JobPhase;
  const passCount = handle.needsCountingPass() ? 2 : 1;
  const readPhaseFraction = handle.getReadingFraction();
  let reader: KeyFileReader | undefined;
  let completedPassCount = 0;
  let reportedFraction = 0;
  const reportProgress = () => {
    const fractionRead = keys
      ? (reader?.fractionRead ?? 0)
      : handle.getReadKeyCount() / (handle.getKeyCount() || 1);
    const fraction = (readPhaseFraction * (completedPassCount + fractionRead)) / passCount;
    reportedFraction = Math.min(1, Math.max(reportedFraction, fraction, handle.getWorkFraction()));
    onProgress?.({ fraction: reportedFraction, keys: handle.getReadKeyCount() });
  };

  // The cost per key ranges from nanoseconds to a millisecond, so `batchSize` adapts to elapsed
  // time.
  let batchSize = 64;
  let sliceStart = performance.now();
  try {
    for (let phase: JobPhase = Phase.busy; phase !== Phase.ready;) {
      signal?.throwIfAborted();
      const callStart = performance.now();
      phase = handle.advance(batchSize);
      if (phase === Phase.ready) engine.throwIfFailed(handle);
      const now = performance.now();
      if (now - callStart < SLICE_MS / 8) batchSize = Math.min(2 * batchSize, 1 << 16);

      const output = handle.takeOutput();
      if (output && onOutputJson) await onOutputJson(output, now - callStart);
      else if (output) await onOutput?.(JSON.parse(output), now - callStart);
      if (phase === Phase.needsRewind) {
        reader?.close();
        reader = undefined;
        completedPassCount += 1;
      } else if (phase === Phase.needsBytes && keys && engine.openKeyFiles) {
        reader ??= engine.openKeyFiles(listKeyFiles(keys));
        const chunk = await reader.read((name, isLast) => handle.describeFile(name, isLast));
        writeChunk(engine, handle, chunk);
      }
      if (now - sliceStart >= SLICE_MS && phase !== Phase.ready) {
        reportProgress();
        await yieldToEventLoop();
        sliceStart = performance.now();
      }
    }
    reportProgress();
    signal?.throwIfAborted();
  } finally {
    reader?.close();
  }
}

export function writeChunk(
  engine: Engine,
  handle: TaskHandle,
  bytes: Uint8Array | undefined,
): void {
  if (bytes) {
    // `reserveBytes` may grow the memory and detach `HEAPU8`, so read the view after it.
    const address = handle.reserveBytes(bytes.length);
    engine.module.HEAPU8.set(bytes, address);
    handle.commitBytes(bytes.length);
  } else {
    handle.closeBytes();
  }
}

async function withTaskHandle<Result>(
  engine: Engine,
  request: TaskInvocation,
  { keys, signal }: Pick<RunOptions, "keys" | "signal">,
  callback: (handle: TaskHandle) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const handle = engine.startTask(request, listKeyFiles(keys).length > 0);
  try {
    return await callback(handle);
  } catch (error) {
    throw wrapRuntimeError(error);
  } finally {
    handle.delete();
  }
}

async function advanceShard(engine: Engine, handle: TaskHandle, shard: Shard, options: RunOptions) {
  const [file] = listKeyFiles(options.keys);
  handle.selectShard(shard.index, shard.count);
  await advanceUntilReady(engine, handle, {
    ...options,
    keys: file && (await sliceShard(file, shard)),
  });
}

/** Lets the core select the format of a file that can be split: a single, uncompressed one. */
async function inspectFile(handle: TaskHandle, keys: KeyFiles | undefined): Promise<void> {
  const [file, ...otherFiles] = listKeyFiles(keys);
  if (!file || otherFiles.length > 0) return;
  const head = await readHead(file);
  if (!isGzip(head)) handle.inspectFile(getFileName(file), head);
}

async function shouldShard(
  handle: TaskHandle,
  { keys, shardExecutors = [] }: RunOptions,
): Promise<boolean> {
  // A single executor would parse nearly all replayed shards, while this thread waits for it.
  if (shardExecutors.length < (handle.replaysShards() ? 2 : 1)) return false;
  if (listKeyFiles(keys).some(({ size }) => size < MIN_SHARDED_BYTES)) return false;
  await inspectFile(handle, keys);
  return handle.isShardable() && (keys !== undefined || handle.getKeyCount() >= MIN_SHARDED_KEYS);
}

/** Replayed shards are small and many, which bounds the keys that are held in memory. */
function getShardCount(handle: TaskHandle, { keys, shardExecutors = [] }: RunOptions): number {
  const replayedBytes = handle.replaysShards() ? (listKeyFiles(keys)[0]?.size ?? 0) : 0;
  return Math.max(shardExecutors.length + 1, Math.ceil(replayedBytes / MAX_REPLAYED_SHARD_BYTES));
}

/** Runs shard 0 and merges the executors' partial results. Returns false if any shard failed. */
async function advanceSharded(engine: Engine, handle: TaskHandle, options: RunOptions) {
  const { shardExecutors = [], keys, signal, onProgress } = options;
  const count = getShardCount(handle, options);
  const shardProgress: Progress[] = [];
  let finished = false;
  const createProgressListener = (index: number) => (progress: Progress) => {
    shardProgress[index] = progress;
    if (finished) return;
    onProgress?.({
      fraction: shardProgress.reduce((sum, { fraction }) => sum + fraction / count, 0),
      keys: shardProgress.reduce((sum, { keys }) => sum + keys, 0),
    });
  };
  let nextIndex = 1;
  const queue: { executor: ShardExecutor; result: Promise<Uint8Array | undefined> }[] = [];
  const startNextShard = (executor: ShardExecutor) => {
    if (nextIndex === count) return;
    const index = nextIndex++;
    const result = executor({ index, count }, createProgressListener(index)).catch(() => undefined);
    queue.push({ executor, result });
  };
  shardExecutors.forEach(startNextShard);
  try {
    const firstShard = { index: 0, count };
    await advanceShard(engine, handle, firstShard, {
      ...options,
      onProgress: createProgressListener(0),
    });
    for (let index = 1, shard = queue.shift(); shard; index++, shard = queue.shift()) {
      const partialResult = await shard.result;
      signal?.throwIfAborted();
      if (!partialResult) return false;
      startNextShard(shard.executor);
      const address = handle.reservePartialResult(partialResult.length);
      engine.module.HEAPU8.set(partialResult, address);
      handle.mergePartialResult();
      engine.throwIfFailed(handle);
      if (!handle.replaysShards()) continue;
      const previousKeyCount = handle.getReadKeyCount();
      await advanceUntilReady(engine, handle, { keys, signal });
      const fraction = handle.getReadingFraction();
      createProgressListener(index)({
        fraction,
        keys: handle.getReadKeyCount() - previousKeyCount,
      });
    }
    return true;
  } catch (error) {
    // A shard may end inside a quoted cell, and a browser may have enough memory for a Blob but not
    // for copies of its slices.
    if (error instanceof RingshiftError && ["key-quote", "keys-unreadable"].includes(error.code))
      return false;
    throw error;
  } finally {
    finished = true;
  }
}

/** Runs a task in time slices. Between slices it checks `signal` and yields to the event loop. */
export function executeTask<Name extends TaskName>(
  engine: Engine,
  request: TaskInvocation<Name>,
  options: RunOptions<OutputOf<Name>> = {},
): Promise<ResultOf<Name>> {
  return withTaskHandle(engine, request, options, async (handle) => {
    if (!(await shouldShard(handle, options))) {
      await advanceUntilReady(engine, handle, options);
    } else if (!(await advanceSharded(engine, handle, options))) {
      // Retry unsharded: this recovers from a failed executor, and reports line numbers relative to
      // the start of the file.
      return executeTask(engine, request, { ...options, shardExecutors: [] });
    }
    return engine.finishTask<Name>(handle);
  });
}

/** Runs one shard of a task and returns its serialized partial result. */
export function executeShard(
  engine: Engine,
  request: TaskInvocation,
  shard: Shard,
  options: RunOptions = {},
): Promise<Uint8Array> {
  return withTaskHandle(engine, request, options, async (handle) => {
    await inspectFile(handle, options.keys);
    await advanceShard(engine, handle, shard, options);
    const size = handle.savePartialResult();
    const address = handle.reservePartialResult(size);
    return engine.module.HEAPU8.slice(address, address + size);
  });
}
