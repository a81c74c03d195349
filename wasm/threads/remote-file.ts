// Node.js cannot clone a file-backed Blob to a worker, so the worker requests its bytes instead.

import { DiskFile, type DiskRange, reopenDiskFile } from "../runtime/disk-file.ts";
import { getFileName } from "../runtime/key-file.ts";

export interface RemoteFileHandle {
  name: string;
  size: number;
  port: MessagePort;
  /** Set for a `DiskFile`, which the worker reads itself. */
  range: DiskRange | undefined;
}

interface RangeRequest {
  start: number;
  end: number;
  replyPort: MessagePort;
}

export async function openRemoteFile(handle: RemoteFileHandle): Promise<Blob> {
  return handle.range
    ? reopenDiskFile(handle.name, handle.range)
    : (new RemoteFile(handle) as never);
}

/** Answers range requests for `file` until the handle's port closes. */
export function serveFile(file: Blob): RemoteFileHandle {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: { start, end, replyPort } }: MessageEvent<RangeRequest>) =>
    file
      .slice(start, end)
      .arrayBuffer()
      .then(
        (buffer) => replyPort.postMessage(buffer, [buffer]),
        (error) => replyPort.postMessage(String(error)),
      );
  (port1 as MessagePort & { unref(): void }).unref();
  const range = file instanceof DiskFile ? file.range : undefined;
  return { name: getFileName(file), size: file.size, port: port2, range };
}

/** The part of `File` that the key file reader uses. */
class RemoteFile {
  readonly name: string;
  readonly size: number;
  readonly #port: MessagePort;
  readonly #offset: number;

  constructor({ name, size, port }: Omit<RemoteFileHandle, "range">, offset = 0) {
    this.name = name;
    this.size = size;
    this.#port = port;
    this.#offset = offset;
  }

  slice(start = 0, end = this.size): RemoteFile {
    const size = Math.max(0, Math.min(end, this.size) - start);
    return new RemoteFile({ name: "", size, port: this.#port }, this.#offset + start);
  }

  arrayBuffer(): Promise<ArrayBuffer> {
    const { port1, port2: replyPort } = new MessageChannel();
    const request = { start: this.#offset, end: this.#offset + this.size, replyPort };
    this.#port.postMessage(request, [replyPort]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        port1.close();
        if (typeof data === "string") reject(new Error(data));
        else resolve(data);
      };
    });
  }

  /** The key file reader streams small slices, several at a time. */
  stream(): ReadableStream<Uint8Array> {
    return new ReadableStream({
      start: async (controller) => {
        controller.enqueue(new Uint8Array(await this.arrayBuffer()));
        controller.close();
      },
    });
  }
}
