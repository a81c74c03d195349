import { Inflate } from "pako";

type Bytes = Uint8Array<ArrayBuffer>;
/** A chunk is valid only until the next one is requested. */
type Chunks = AsyncIterable<Bytes>;

/** For a consumer that reads ahead. */
async function* copyChunks(chunks: Chunks): AsyncGenerator<Bytes> {
  for await (const chunk of chunks) yield new Uint8Array(chunk);
}

/** Each input chunk is decompressed whole. */
async function* gunzipWithPako(chunks: Chunks, chunkSize: number): AsyncGenerator<Uint8Array> {
  const output: Uint8Array[] = [];
  let inflater: Inflate | undefined;
  for await (const chunk of chunks) {
    // An inflater ends if a member ends where a chunk does.
    if (!inflater || inflater.ended) {
      inflater = new Inflate({ chunkSize });
      inflater.onData = (bytes) => void output.push(bytes);
    }
    if (!inflater.push(chunk)) throw new Error(`invalid gzip data: ${inflater.msg}`);
    yield* output.splice(0);
  }
  if (!inflater?.ended) throw new Error("unexpected end of gzip data");
}

async function* gunzipSingleMember(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const copies = copyChunks(chunks);
  const input = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await copies.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await copies.return(undefined)),
  });
  const reader = input.pipeThrough(new DecompressionStream("gzip")).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

/** `DecompressionStream` is twice as fast as pako, but rejects a file of several members. */
export async function* gunzipInBrowser(
  openChunks: () => Chunks,
  chunkSize: number,
): AsyncGenerator<Uint8Array> {
  let yieldedCount = 0;
  try {
    for await (const chunk of gunzipSingleMember(openChunks())) {
      yieldedCount += chunk.length;
      yield chunk;
    }
  } catch {
    for await (const chunk of gunzipWithPako(openChunks(), chunkSize)) {
      if (yieldedCount < chunk.length) yield chunk.subarray(yieldedCount);
      yieldedCount = Math.max(0, yieldedCount - chunk.length);
    }
  }
}

/** Node's zlib runs on another thread. */
async function* gunzipInNode(
  openChunks: () => Chunks,
  chunkSize: number,
): AsyncGenerator<Uint8Array> {
  const { createGunzip } = process.getBuiltinModule("node:zlib");
  const { pipeline } = process.getBuiltinModule("node:stream");
  // The iterator throws the pipeline's error.
  yield* pipeline(copyChunks(openChunks()), createGunzip({ chunkSize }), () => {});
}

/** Decompresses every member of a gzip file. `openChunks` reads the file from its start. */
export const gunzip = globalThis.process?.versions?.node ? gunzipInNode : gunzipInBrowser;
