import type { MainModule, TaskHandle } from "../generated/full.js";
import type { Catalogue } from "../types/catalogue.ts";
import type { Scenario } from "../types/scenario.ts";
import type { ParamsOf, ResultOf, TaskName } from "../types/tasks.ts";
import {
  type Diagnostic,
  formatDiagnostic,
  type MessageTemplates,
  RingshiftError,
} from "./errors.ts";
import type { KeyFileReader } from "./key-file.ts";
import { createError } from "./loader.ts";

export interface TaskInvocation<Name extends TaskName = TaskName> {
  name: Name;
  scenario: Scenario;
  /** Replaces `scenario`: a snapshot that later changes to the object do not affect. */
  scenarioJson?: string;
  params: ParamsOf<Name>;
}

type KeyFileOpener = (files: readonly Blob[]) => KeyFileReader;

interface DiagnosticContainer {
  notes?: Diagnostic[];
  remark?: Diagnostic;
}

/**
 * Creates a `JSON.stringify` replacer. It turns NaN, infinities and BigInts into strings, so that
 * the core validates them with a path, and replaces lone surrogates. It rejects functions and
 * symbols, which would otherwise be dropped in favor of a default.
 */
function createReplacer() {
  const paths = new Map<unknown, string>();
  return function (this: unknown, name: string, value: unknown): unknown {
    if (typeof value === "string") return value.toWellFormed();
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value === "bigint") return String(value);
    const parent = paths.get(this) ?? "";
    const path = Array.isArray(this) ? `${parent}[${name}]` : parent ? `${parent}.${name}` : name;
    if (typeof value === "function" || typeof value === "symbol")
      throw createError("not-json", path);
    paths.set(value, path);
    return value;
  };
}

export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, createReplacer()) ?? "null";
  } catch (cause) {
    throw cause instanceof RingshiftError ? cause : createError("not-json", "", {}, cause);
  }
}

/** Converts a wasm trap, which leaves the module's memory undefined, to `engine-failed`. */
export function wrapRuntimeError(error: unknown): unknown {
  return error instanceof WebAssembly.RuntimeError
    ? createError("engine-failed", "", {}, error)
    : error;
}

/** One instance of the wasm module, with the message templates for its errors and notes. */
export class Engine {
  readonly module: MainModule;
  /** Absent from the basic engine, which reads no key file and so need not bundle the reader. */
  readonly openKeyFiles: KeyFileOpener | undefined;
  readonly #messages: MessageTemplates;
  #catalogue: Catalogue | undefined;

  constructor(module: MainModule, messages: MessageTemplates, openKeyFiles?: KeyFileOpener) {
    this.module = module;
    this.openKeyFiles = openKeyFiles;
    this.#messages = messages;
  }

  /** The cached catalogue, for internal use; callers must not modify it. */
  get catalogue(): Catalogue {
    this.#catalogue ??= this.runTaskSync({
      name: "catalogue",
      scenario: { servers: [] },
      params: {},
    });
    return this.#catalogue;
  }

  /** Throws the error recorded by the last call on `handle`, if any. */
  throwIfFailed(handle: { takeError(): string }): void {
    const errorJson = handle.takeError();
    if (errorJson)
      throw new RingshiftError(formatDiagnostic(JSON.parse(errorJson), this.#messages));
  }

  /** Calls `construct`. If the new handle reports an error, deletes it and throws. */
  createHandle<Handle extends { takeError(): string; delete(): void }>(
    construct: () => Handle,
  ): Handle {
    let handle: Handle | undefined;
    try {
      handle = construct();
      this.throwIfFailed(handle);
      return handle;
    } catch (error) {
      handle?.delete();
      throw wrapRuntimeError(error);
    }
  }

  /** The caller must delete the returned handle. */
  startTask(
    { name, scenario, scenarioJson, params }: TaskInvocation,
    hasFile: boolean,
  ): TaskHandle {
    // Embind's own encoding of a string is ten times as slow.
    const json = new TextEncoder().encode(scenarioJson ?? toJson(scenario));
    return this.createHandle(() => new this.module.TaskHandle(name, json, toJson(params), hasFile));
  }

  finishTask<Name extends TaskName>(handle: TaskHandle): ResultOf<Name> {
    const text = handle.finish();
    this.throwIfFailed(handle);
    return this.parseResult(text);
  }

  /** Parses a JSON result and adds a `message` to each of its notes. */
  parseResult<Result>(text: string): Result {
    const result = JSON.parse(text);
    const { outline, report, follow } = result ?? {};
    for (const container of [result, outline, report, follow?.now, follow?.before] as (
      | DiagnosticContainer
      | undefined
    )[]) {
      if (container?.notes)
        container.notes = container.notes.map((note) => formatDiagnostic(note, this.#messages));
      if (container?.remark) container.remark = formatDiagnostic(container.remark, this.#messages);
    }
    return result;
  }

  /** Runs a short task synchronously. It cannot read a key file. */
  runTaskSync<Name extends TaskName>(request: TaskInvocation<Name>): ResultOf<Name> {
    const handle = this.startTask(request, false);
    try {
      while (handle.advance(1 << 16) === this.module.JobPhase.busy);
      this.throwIfFailed(handle);
      return this.finishTask<Name>(handle);
    } catch (error) {
      throw wrapRuntimeError(error);
    } finally {
      handle.delete();
    }
  }
}
