import type { MainModule } from "../generated/full.js";
import { formatDiagnostic, type MessageParams, RingshiftError } from "./errors.ts";
import messages from "./messages.ts";

export interface LoadOptions {
  /** The URL of the `.wasm` file. Default: the directory of the library's scripts. */
  wasmUrl?: string | URL | undefined;
}

/** The factory that Emscripten's glue exports. */
export type ModuleFactory = (options: object) => Promise<MainModule>;

/** Creates an error that originates in TypeScript rather than in the core. */
export function createError(code: string, path = "", params: MessageParams = {}, cause?: unknown) {
  return new RingshiftError(formatDiagnostic({ code, path, params }, messages), { cause });
}

const MAX_ACTUAL_LENGTH = 40;

/** Creates an `expected-*` error for an argument, with the received value or type as `actual`. */
export function createTypeError(code: string, path: string, value: unknown): RingshiftError {
  const primitive = typeof value === "string" ? JSON.stringify(value) : value;
  const text = Object(value) === value ? Object.prototype.toString.call(value) : String(primitive);
  const actual = text.length > MAX_ACTUAL_LENGTH ? `${text.slice(0, MAX_ACTUAL_LENGTH)}…` : text;
  return createError(code, path, { actual });
}

async function readBytes(url: URL): Promise<BufferSource> {
  // Node cannot fetch a file: URL, and a static import of node:fs would break browser bundlers.
  if (url.protocol === "file:" && globalThis.process) {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** Avoids `compileStreaming`, which requires the server to send `application/wasm`. */
async function compileModule(url: URL, preloadedBytes?: ArrayBuffer): Promise<WebAssembly.Module> {
  const params = { url: url.protocol === "data:" ? "data:" : url.href };
  const bytes =
    preloadedBytes ??
    (await readBytes(url).catch((cause) => {
      throw createError("wasm-fetch", "", params, cause);
    }));
  return WebAssembly.compile(bytes).catch((cause) => {
    const code = WebAssembly.validate(bytes) ? "wasm-blocked" : "wasm-not-wasm";
    throw createError(code, "", params, cause);
  });
}

export async function instantiateModule(
  createModule: ModuleFactory,
  wasmUrl: string | URL,
  preloadedBytes?: ArrayBuffer,
): Promise<MainModule> {
  const compiled = await compileModule(new URL(wasmUrl, globalThis.location?.href), preloadedBytes);
  // Emscripten's `instantiateWasm` hook has no failure callback, so reject the outer promise.
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      onInstance: (instance: unknown) => void,
    ) => {
      WebAssembly.instantiate(compiled, imports)
        .then(onInstance)
        .catch((cause) => reject(createError("engine-failed", "", {}, cause)));
      return {};
    };
    createModule({ instantiateWasm, printErr: () => {} }).then(resolve, reject);
  });
}
