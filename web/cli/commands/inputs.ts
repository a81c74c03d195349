import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Readable } from "node:stream";
import { blob } from "node:stream/consumers";
import { openKeyFile as openDiskFile } from "../../../wasm/runtime/disk-file.ts";
import { CHUNK_BYTES } from "../../../wasm/runtime/key-file.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";
import type { Config } from "../../library/import/config.ts";
import { classifyFile } from "../../library/import/detect.ts";
import { checkSize } from "../../library/import/text.ts";
import { fromLink } from "../../library/link/decode.ts";
import { parseScenario } from "../../library/link/parse.ts";
import { runWithLabel } from "./errors.ts";

/** What a CONFIG, BEFORE or AFTER argument refers to. `label` names it in messages. */
export type Input = { label: string } & (
  | { config: Config; text: string; scenario?: undefined }
  | { scenario: Scenario; config?: undefined }
);

const LINK_ARGUMENT = /^\w+:\/\/|#v\d+\.|^v\d+\.[\w-]{16}/;
const LINK_TEXT = /^\s*(?:[^\s#]*#)?v\d+\.[\w-]{32,}\s*$/;

export const getPathLabel = (path: string): string => (path === "-" ? "standard input" : path);

export function openStream(path: string, stdin: Readable): Readable {
  return path === "-" ? stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

export async function readText(path: string, stdin: Readable): Promise<string> {
  const stats = path === "-" ? undefined : statSync(path);
  if (stats?.isFile()) {
    checkSize(stats.size);
    return readFileSync(path, "utf8");
  }
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of openStream(path, stdin)) {
    byteCount += chunk.length;
    checkSize(byteCount);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Reads a config, a scenario file or a link, which it tells apart by content. */
export function readInput(argument: string, stdin: Readable): Promise<Input> {
  const isLink = LINK_ARGUMENT.test(argument) && !existsSync(argument);
  const label = isLink ? "link" : getPathLabel(argument);
  return runWithLabel(label, async (): Promise<Input> => {
    const text = isLink ? argument : await readText(argument, stdin);
    if (isLink || LINK_TEXT.test(text)) return { label, scenario: await fromLink(text) };
    if (/^\s*\{/.test(text) && classifyFile(text) !== "config")
      return { label, scenario: parseScenario(text) };
    const { Config } = await import("../../library/import/config.ts");
    return { label, text, config: new Config(text) };
  });
}

/** Opens a key file for several passes. A pipe cannot be rewound, so it is read into memory. */
export function openKeyFile(path: string, stdin: Readable): Promise<File> {
  return runWithLabel(getPathLabel(path), async () => {
    if (path !== "-" && statSync(path).isFile()) return openDiskFile(path);
    return new File([(await blob(openStream(path, stdin))) as Blob], basename(path));
  });
}
