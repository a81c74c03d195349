import type { ModuleVariant } from "../../../wasm/threads/protocol.ts";
import { startWebWorker, type Thread } from "../../../wasm/threads/thread.ts";
import { formatNumber } from "../../library/numbers.ts";
import { assetUrls } from "./asset-urls.ts";

/** Resolves to undefined on failure, after which the worker fetches `url` and reports the error. */
const fetchBytes = (url: string) =>
  fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);

/** Starts a worker, or falls back to the main thread if the Content Security Policy blocks it. */
export async function startThread(variant: ModuleVariant, onCrash: () => void): Promise<Thread> {
  const { worker, wasm } = assetUrls[variant];
  const wasmUrl = new URL(wasm, document.baseURI).href;
  const pendingThread = startWebWorker(new URL(worker, document.baseURI), wasmUrl, onCrash).catch(
    async () => (await import("./main-thread.ts")).startOnMainThread(variant, wasmUrl),
  );
  // The first diagram waits for this download, so it overlaps with the start of the worker.
  const isPreloaded = variant === "basic" && wasmUrl.startsWith("http");
  const [thread, bytes] = await Promise.all([pendingThread, isPreloaded && fetchBytes(wasmUrl)]);
  if (bytes) thread.port.postMessage({ type: "preload", wasmUrl, bytes });
  // The first use of Intl takes tens of milliseconds, which now overlap with the first task.
  setTimeout(() => formatNumber(0));
  return thread;
}
