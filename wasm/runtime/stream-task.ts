import type { JobPhase } from "../generated/full.js";
import type { OutputOf, ResultOf, TaskName } from "../types/tasks.ts";
import { writeChunk } from "./driver.ts";
import { type Engine, type TaskInvocation, wrapRuntimeError } from "./engine.ts";
import { HEAD_BYTES, LINE_FEED } from "./key-file.ts";

const BATCH_KEYS = 4096;

/**
 * Runs a single-pass task on a key file of unknown length, such as a pipe. It yields each chunk's
 * outputs before it reads the next, so the first complete lines alone determine the format.
 */
export async function* executeStreamTask<Name extends TaskName>(
  engine: Engine,
  request: TaskInvocation<Name>,
  fileName: string,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ output: OutputOf<Name> } | { result: ResultOf<Name> }> {
  const handle = engine.startTask(request, true);
  const Phase = engine.module.JobPhase;
  function* advanceWhileBusy() {
    for (let phase: JobPhase = Phase.busy; phase === Phase.busy;) {
      phase = handle.advance(BATCH_KEYS);
      const output = handle.takeOutput();
      if (output) yield { output: JSON.parse(output) };
      if (phase === Phase.ready) engine.throwIfFailed(handle);
    }
  }
  try {
    // The first call opens the file reader.
    yield* advanceWhileBusy();
    handle.describeFile(fileName, true);
    let head: Uint8Array | undefined = new Uint8Array();
    for await (const chunk of chunks) {
      if (head) {
        head = Uint8Array.from([...head, ...chunk.subarray(0, HEAD_BYTES - head.length)]);
        const end = head.length === HEAD_BYTES ? HEAD_BYTES : head.lastIndexOf(LINE_FEED) + 1;
        if (end > 0) {
          handle.inspectFile(fileName, head.subarray(0, end));
          head = undefined;
        }
      }
      writeChunk(engine, handle, chunk);
      yield* advanceWhileBusy();
    }
    writeChunk(engine, handle, undefined);
    yield* advanceWhileBusy();
    yield { result: engine.finishTask<Name>(handle) };
  } catch (error) {
    throw wrapRuntimeError(error);
  } finally {
    handle.delete();
  }
}
