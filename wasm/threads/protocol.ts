import type { Shard, TaskInvocation } from "../runtime/driver.ts";
import type { Note } from "../runtime/errors.ts";
import type { KeyFiles } from "../runtime/key-file.ts";
import type { Progress } from "../types/tasks.ts";
import type { RemoteFileHandle } from "./remote-file.ts";

export type ModuleVariant = "basic" | "full";

/** Either a whole task, split among at most `maxShardWorkers` extra workers, or one `shard`. */
export interface TaskRequest {
  invocation: TaskInvocation;
  keys: KeyFiles | undefined;
  /** Replaces `keys` on the way to a Node.js worker. */
  remoteFiles?: RemoteFileHandle[];
  maxShardWorkers?: number;
  shard?: Shard;
  /** The only property names, at any depth, that the caller reads from the result. Default: all. */
  resultFields?: string[] | undefined;
}

export type ClientMessage =
  | { type: "ping" }
  /** Starts compiling the module from bytes that the client fetched while the worker started. */
  | { type: "preload"; wasmUrl: string; bytes: ArrayBuffer }
  | { type: "run"; id: number; request: TaskRequest; wasmUrl: string }
  | { type: "cancel"; id: number }
  | { type: "output-ack"; id: number }
  | { type: "shard-progress"; id: number; index: number; progress: Progress }
  /** `partialResult` is undefined if the shard failed. */
  | { type: "shard-done"; id: number; index: number; partialResult: Uint8Array | undefined };

export type TaskEvent =
  | { type: "started"; id: number }
  | { type: "progress"; id: number; progress: Progress }
  | { type: "output"; id: number; json: string; ms: number }
  | { type: "shard"; id: number; shard: Shard }
  /** A shard's bytes, or a task's JSON, which parses faster than a structured clone is read. */
  | { type: "done"; id: number; result: Uint8Array | string }
  /**
   * A RingshiftError is sent as a `Note`, because structured cloning drops its class and fields.
   */
  | { type: "failed"; id: number; note: Note }
  | { type: "crashed"; id: number; error: unknown };

export type WorkerMessage = { type: "pong" } | TaskEvent;

/** The interface common to a Worker, its global scope and a MessagePort. */
export interface Port<Sent, Received> {
  postMessage(message: Sent, options?: StructuredSerializeOptions): void;
  onmessage: ((event: MessageEvent<Received>) => void) | null;
}
