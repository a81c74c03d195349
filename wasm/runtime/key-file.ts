import { createError, createTypeError } from "./loader.ts";

/** One key file or several, each optionally gzipped. They are read in order. */
export type KeyFiles = Blob | readonly Blob[];

export interface Shard {
  index: number;
  count: number;
}

const IS_CHROMIUM = /Chrome/.test(globalThis.navigator?.userAgent);
/**
 * Bytes streamed per Blob slice. Node and WebKit read ahead to the end of a Blob, so they need
 * slices. Chromium does not read ahead, and copies each slice of an in-memory Blob until its quota
 * is exhausted.
 */
const SLICE_BYTES = IS_CHROMIUM ? 2 ** 53 : 1 << 20;
/** Slices that are read at once, so that waiting for a disk or a thread overlaps with parsing. */
const OPEN_SLICE_COUNT = 3;
/** Bytes passed to the core per call; small enough to stay in the CPU cache during lookup. */
export const CHUNK_BYTES = 1 << 18;
/** Each chunk is decompressed whole, and a key file's compression ratio can reach 1000:1. */
const GZIP_CHUNK_BYTES = 1 << 16;
/** Exceeds the maximum key length plus a line terminator. */
const LINE_SEARCH_BYTES = 1 << 17;
/** The bytes from which the core detects a format: its `kFileHeadBytes`. */
export const HEAD_BYTES = 1 << 16;
export const LINE_FEED = 10;

async function readByteRange(
  blob: Blob,
  start: number,
  end: number,
): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await blob.slice(start, end).arrayBuffer());
}

function throwUnreadable(cause: unknown): never {
  throw createError("keys-unreadable", "keys", {}, cause);
}

/** Validates the `keys` option. Returns no files if it is undefined. */
export function listKeyFiles(keys: KeyFiles | undefined): readonly Blob[] {
  if (keys === undefined) return [];
  const isList = Array.isArray(keys) && keys.length > 0;
  const files: Blob[] = isList ? keys : [keys];
  for (const [index, file] of files.entries()) {
    if (typeof file?.arrayBuffer !== "function")
      throw createTypeError("expected-blob", isList ? `keys[${index}]` : "keys", file);
  }
  return files;
}

export function getFileName(blob: Blob): string {
  return (blob as Partial<File>).name ?? "";
}

export function readHead(blob: Blob, size = HEAD_BYTES): Promise<Uint8Array> {
  return readByteRange(blob, 0, size).catch(throwUnreadable);
}

export function isGzip([first, second]: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}

/**
 * Returns the lines of `blob` that belong to a shard. Adjacent shards compute the same boundary.
 */
export async function sliceShard(blob: Blob, { index, count }: Shard): Promise<Blob> {
  const findShardStart = async (shardIndex: number): Promise<number> => {
    const offset = Math.floor((blob.size * shardIndex) / count);
    if (shardIndex === 0 || shardIndex === count) return offset;
    const lookahead = await readByteRange(blob, offset, offset + LINE_SEARCH_BYTES).catch(
      throwUnreadable,
    );
    const lineEnd = lookahead.indexOf(LINE_FEED);
    // `keys-unreadable` makes the driver retry unsharded, where the core reports the oversized
    // line.
    if (lineEnd < 0) throwUnreadable(new RangeError("no line terminator near the shard boundary"));
    return offset + lineEnd + 1;
  };
  return blob.slice(await findShardStart(index), await findShardStart(index + 1));
}

type Bytes = Uint8Array<ArrayBuffer>;

/** A Blob that has a faster way than `stream()` to its bytes. */
export interface ChunkSource {
  readChunks(): Iterable<Bytes>;
}

/** Each yielded chunk is valid until the next one is requested. */
async function* streamChunks(blob: Blob): AsyncGenerator<Bytes> {
  const stream = blob.stream();
  // Another implementation may yield buffers that it still uses.
  const isNativeStream = blob.stream === Blob.prototype.stream;
  // A BYOB reader's reused buffer creates no garbage. WebKit has none for these streams, and in Node
  // it adds a copy.
  const reader = IS_CHROMIUM ? stream.getReader({ mode: "byob" }) : stream.getReader();
  try {
    for (let buffer = new Uint8Array(IS_CHROMIUM ? CHUNK_BYTES : 0); ;) {
      const { done, value } = await reader.read(buffer);
      if (done) return;
      yield value;
      if (IS_CHROMIUM) buffer = new Uint8Array(value.buffer);
      // Leaving the chunks to the garbage collector makes reading four times as slow in Node.
      else if (isNativeStream) value.buffer.transfer?.(0);
    }
  } finally {
    await reader.cancel();
  }
}

async function* streamSlices(blob: Blob): AsyncGenerator<Bytes> {
  const slices: { chunks: AsyncGenerator<Bytes>; first: Promise<IteratorResult<Bytes>> }[] = [];
  try {
    for (let start = 0; start < blob.size || slices.length > 0; slices.shift()) {
      for (; start < blob.size && slices.length < OPEN_SLICE_COUNT; start += SLICE_BYTES) {
        const chunks = streamChunks(blob.slice(start, start + SLICE_BYTES));
        const first = chunks.next();
        // Its error is thrown when the slice's turn comes.
        first.catch(() => {});
        slices.push({ chunks, first });
      }
      const [slice] = slices;
      for (let next = await slice?.first; next && !next.done; next = await slice?.chunks.next())
        yield next.value;
    }
  } finally {
    await Promise.allSettled(slices.map(({ chunks }) => chunks.return(undefined)));
  }
}

async function* splitChunks(
  chunks: AsyncGenerator<Bytes>,
  maxBytes: number,
): AsyncGenerator<Bytes> {
  for await (const chunk of chunks) {
    for (let offset = 0; offset < chunk.length; offset += maxBytes)
      yield chunk.subarray(offset, offset + maxBytes);
  }
}

/** Reads key files in chunks, one file after the other. */
export class KeyFileReader {
  fractionRead = 0;
  readonly #files: readonly Blob[];
  readonly #totalSize: number;
  #fileIndex = 0;
  #chunks: AsyncGenerator<Uint8Array> | undefined;

  constructor(files: readonly Blob[]) {
    this.#files = files;
    this.#totalSize = files.reduce((sum, { size }) => sum + size, 0);
  }

  /**
   * Returns a chunk that is valid until the next call, or undefined at the end of each file. Calls
   * `onFileStart` before a file's first chunk.
   */
  async read(
    onFileStart: (name: string, isLast: boolean) => void,
  ): Promise<Uint8Array | undefined> {
    const file = this.#files[this.#fileIndex];
    if (!this.#chunks && file) {
      onFileStart(getFileName(file), ++this.#fileIndex === this.#files.length);
      this.#chunks = await this.#openFile(file);
    }
    const chunk = (await this.#chunks?.next().catch(throwUnreadable))?.value;
    if (!chunk) this.#chunks = undefined;
    return chunk;
  }

  close(): void {
    this.#chunks?.return(undefined).catch(() => {});
  }

  async #openFile(file: Blob): Promise<AsyncGenerator<Uint8Array>> {
    const earlierFraction = this.fractionRead;
    const openChunks = (maxBytes: number) =>
      splitChunks(this.#readRawChunks(file, earlierFraction), maxBytes);
    if (!isGzip(await readHead(file, 2))) return openChunks(CHUNK_BYTES);
    const { gunzip } = await import("./gunzip.ts");
    return gunzip(() => openChunks(GZIP_CHUNK_BYTES), CHUNK_BYTES);
  }

  async *#readRawChunks(
    blob: Blob & Partial<ChunkSource>,
    earlierFraction: number,
  ): AsyncGenerator<Bytes> {
    let byteCount = 0;
    for await (const chunk of blob.readChunks?.() ?? streamSlices(blob)) {
      byteCount += chunk.length;
      yield chunk;
      this.fractionRead = earlierFraction + byteCount / this.#totalSize;
    }
  }
}
