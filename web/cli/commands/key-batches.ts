/** Reads a key file or a pipe in batches, with memory use that is independent of its size. */
import { basename } from "node:path";
import { Readable } from "node:stream";
import type { Cluster } from "../../../wasm/api/index.ts";
import type { Engine } from "../../../wasm/runtime/engine.ts";
import { CHUNK_BYTES, isGzip } from "../../../wasm/runtime/key-file.ts";
import { executeStreamTask } from "../../../wasm/runtime/stream-task.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";

/** Each key is a binary string, with one character per byte. `owners` index `cluster.servers`. */
export interface KeyBatch {
  keys: string[];
  owners: Int32Array | number[];
  /** The number of malformed lines, which have no key. */
  skippedLineCount?: number;
}

export interface LookupContext {
  engine: Engine;
  scenario: Scenario;
  cluster: Cluster;
}

export const toBinaryString = (text: string): string => Buffer.from(text).toString("latin1");

/** Keeps a key on one line and in one column of the output. */
export function escapeSeparators(key: string): string {
  return key.replace(/[\t\n\r]/g, (separator) => `\\x0${separator.charCodeAt(0).toString(16)}`);
}

async function* decompress(stream: Readable): AsyncGenerator<Uint8Array> {
  const iterator = stream[Symbol.asyncIterator]();
  const first: Buffer = (await iterator.next()).value ?? Buffer.alloc(0);
  async function* replayChunks() {
    yield first;
    yield* iterator;
  }
  if (!isGzip(first)) return yield* replayChunks();
  const { createGunzip } = await import("node:zlib");
  yield* Readable.from(replayChunks()).compose(createGunzip({ chunkSize: CHUNK_BYTES }));
}

/** Yields the keys of `stream` with their owners. `scenario.keys.file` may fix the format. */
export async function* locateStream(
  { engine, scenario, cluster }: LookupContext,
  stream: Readable,
  path: string,
): AsyncGenerator<KeyBatch> {
  // With bounded loads, the cluster knows the owners of the scenario's own keys.
  const findStoredOwner = (key: string) => {
    const server = cluster.locate(Buffer.from(key, "latin1"));
    return server ? cluster.servers.indexOf(server) : -1;
  };
  const invocation = { name: "keyOwners" as const, scenario, params: {} };
  const events = executeStreamTask(engine, invocation, basename(path), decompress(stream));
  for await (const event of events) {
    if ("output" in event) {
      const { lines, owners } = event.output;
      const keys = lines.slice(0, -1).split("\n");
      yield { keys, owners: owners.length > 0 ? owners : keys.map(findStoredOwner) };
    } else {
      const skipped = event.result.find(({ code }) => code === "key-lines-skipped");
      yield { keys: [], owners: [], skippedLineCount: Number(skipped?.params.count ?? 0) };
    }
  }
}
