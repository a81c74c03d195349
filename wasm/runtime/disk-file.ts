// Node's `openAsBlob` reads 64 KiB per turn of the event loop, which takes longer than parsing, and
// fails once a log has grown.

import { CHUNK_BYTES, type ChunkSource } from "./key-file.ts";

/** A byte range of a file. Its inode tells it from a later file at the same path. */
export interface DiskRange {
  path: string;
  inode: bigint;
  offset: number;
  size: number;
}

const getFileSystem = () => process.getBuiltinModule("node:fs");

function* readRange({ path, inode, offset, size }: DiskRange, chunkSize: number) {
  const { closeSync, fstatSync, openSync, readSync } = getFileSystem();
  const descriptor = openSync(path, "r");
  try {
    if (fstatSync(descriptor, { bigint: true }).ino !== inode)
      throw new Error(`${path} was replaced after it was opened`);
    const buffer = new Uint8Array(chunkSize);
    for (let position = offset; position < offset + size;) {
      const length = Math.min(chunkSize, offset + size - position);
      const readCount = readSync(descriptor, buffer, { length, position });
      if (readCount === 0) throw new Error(`${path} was truncated after it was opened`);
      position += readCount;
      yield buffer.subarray(0, readCount);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Overrides the methods that the key file reader uses. */
export class DiskFile extends File implements ChunkSource {
  readonly range: DiskRange;

  constructor(blob: Blob, name: string, range: Omit<DiskRange, "size">) {
    super([blob], name);
    this.range = { ...range, size: blob.size };
  }

  override slice(start = 0, end?: number): DiskFile {
    const offset = this.range.offset + this.size - super.slice(start).size;
    return new DiskFile(super.slice(start, end), "", { ...this.range, offset });
  }

  override async arrayBuffer(): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(this.size);
    let offset = 0;
    for (const chunk of this.readChunks()) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return bytes.buffer;
  }

  readChunks(): Iterable<Uint8Array<ArrayBuffer>> {
    return readRange(this.range, Math.min(this.size, CHUNK_BYTES));
  }
}

/** Node.js only. Opens a regular file for the `keys` option, without the bytes appended later. */
export async function openKeyFile(path: string): Promise<File> {
  const { openAsBlob, realpathSync, statSync } = getFileSystem();
  const { basename } = process.getBuiltinModule("node:path");
  const range = {
    path: realpathSync(path),
    inode: statSync(path, { bigint: true }).ino,
    offset: 0,
  };
  return new DiskFile((await openAsBlob(path)) as Blob, basename(path), range);
}

/** Opens the file of another thread. */
export async function reopenDiskFile(name: string, range: DiskRange): Promise<DiskFile> {
  const blob = (await getFileSystem().openAsBlob(range.path)) as Blob;
  const slice = blob.slice(range.offset, range.offset + range.size);
  if (slice.size < range.size) throw new Error(`${range.path} was truncated after it was opened`);
  return new DiskFile(slice, name, range);
}
