import createModule from "../generated/basic.js";
import { Engine } from "./engine.ts";
import { instantiateModule, type LoadOptions } from "./loader.ts";
import core from "./messages.ts";

/**
 * Loads the basic module, which fails with `needs-full` for any algorithm or task that it omits.
 */
export async function loadBasic(
  { wasmUrl }: LoadOptions = {},
  preloadedBytes?: ArrayBuffer,
): Promise<Engine> {
  const url = wasmUrl ?? new URL("../generated/basic.wasm", import.meta.url);
  return new Engine(await instantiateModule(createModule, url, preloadedBytes), core);
}
