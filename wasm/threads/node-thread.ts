import { listKeyFiles } from "../runtime/key-file.ts";
import type { ClientMessage } from "./protocol.ts";
import { serveFile } from "./remote-file.ts";
import type { Thread } from "./thread.ts";

/** Gives the worker script the global scope of a web worker. */
const BOOTSTRAP = `import { parentPort, workerData } from "node:worker_threads";
globalThis.self = Object.assign(parentPort, { location: new URL(workerData) });
await import(workerData);`;

export function startNodeWorker(
  script: URL,
  wasmUrl: string,
  onCrash: () => void,
): Promise<Thread> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(BOOTSTRAP)}`), {
    workerData: script.href,
    execArgv: [],
  });
  const port: Thread["port"] = {
    onmessage: null,
    postMessage(message: ClientMessage, options) {
      if (message.type !== "run") return worker.postMessage(message, options?.transfer as never);
      const remoteFiles = listKeyFiles(message.request.keys).map(serveFile);
      const request = { ...message.request, keys: undefined, remoteFiles };
      worker.postMessage(
        { ...message, request },
        remoteFiles.map(({ port }) => port as never),
      );
    },
  };
  return new Promise((resolve, reject) => {
    worker.on("error", reject).once("message", () => {
      worker
        .on("error", onCrash)
        .on("message", (data) => port.onmessage?.({ data } as MessageEvent));
      resolve({
        port,
        wasmUrl,
        isWorker: true,
        terminate: () => void worker.terminate(),
        setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      });
    });
  });
}
