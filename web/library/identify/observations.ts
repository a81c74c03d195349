import Papa from "papaparse";
import { formatDiagnostic, RingshiftError } from "../../../wasm/runtime/errors.ts";
import type { Observation } from "../../../wasm/types/identification.ts";
import templates from "./identify.en.ts";

interface Row {
  cells: string[];
  line: number;
}

export interface ObservationFile {
  observations: Observation[];
  /** Each observation's line number. */
  lines: number[];
}

/** What `ringshift locate` prints for a key without a fixed owner. */
const NO_OWNER = "-";
const MAX_HEADER_ROW = 10;
const SAMPLED_LINE_COUNT = 200;
const KEY_HEADING = /^[\p{L} _-]*(?:key|ur[il]|path|键)[\p{L} _-]*$/iu;
const SERVER_HEADING =
  /^[\p{L} _-]*(?:server|host|node|backend|upstream|shard|partition|owner|address|服务器|节点)[\p{L} _-]*$/iu;
const SPACE_SEPARATED = /^\s*(.*?\S)\s+(?:(?:[-=]>|→)\s+)?(\S+)\s*$/;
const QUOTED = /^"(?:[^"]|"")*"$/;

function createError(code: `observations-${string}` & keyof typeof templates, line?: number) {
  const diagnostic = { code, path: line ? `line ${line}` : "", params: {} };
  return new RingshiftError(formatDiagnostic(diagnostic, { [code]: templates[code] }));
}

/** Keys may contain any separator, but server names do not, so the last one on a line counts. */
function detectSeparator(lines: string[]): string | undefined {
  const lastSeparators = lines
    .slice(-SAMPLED_LINE_COUNT)
    .map((line) => line.replace(/"[^"\t]*"/g, "quoted"))
    .map((line) => (/\S *\t+ *\S/.test(line) ? "\t" : /([,;|])[^,;|]*$/.exec(line)?.[1]));
  return ["\t", ",", ";", "|"].find(
    (candidate) =>
      2 * lastSeparators.filter((separator) => separator === candidate).length >
      lastSeparators.length,
  );
}

/** `ringshift locate` escapes separators and quotes nothing. A spreadsheet doubles quotes. */
function splitOnTabs(text: string): string[] {
  const cells = text.split(/\t+/);
  const isQuoted = cells.every((cell) => QUOTED.test(cell));
  return cells.map((cell) =>
    QUOTED.test(cell) && (isQuoted || cell.includes('""'))
      ? cell.slice(1, -1).replaceAll('""', '"')
      : cell.replace(/\\x(0[9ad])/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
  );
}

function splitJsonLine(text: string, line: number): string[] {
  try {
    const { key, server, alias } = JSON.parse(text);
    return [key, server === null ? NO_OWNER : (alias ?? server)].map((cell) => cell.toString());
  } catch {
    throw createError("observations-row", line);
  }
}

function splitLine(text: string, line: number, separator: string | undefined): string[] {
  if (separator === undefined) return SPACE_SEPARATED.exec(text)?.slice(1) ?? [text];
  if (separator === "\t") return splitOnTabs(text);
  if (!text.includes('"')) return text.split(separator);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: "\n" });
  if (errors.length > 0) throw createError("observations-quote", line);
  return data[0] ?? [];
}

function splitRows(text: string): { rows: Row[]; separator: string | undefined } {
  const lines = text
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text, line: index + 1 }))
    .filter(({ text }) => !/^(?:[\s,;|"]*$|sep=.$|```\w*$|# [^\t]*$)/.test(text));
  const isJson = /^\{"key": ?".*\}$/.test(lines[0]?.text ?? "");
  const separator = detectSeparator(lines.map(({ text }) => text));
  const rows = lines.map(({ text, line }) => {
    const cells = isJson ? splitJsonLine(text, line) : splitLine(text, line, separator);
    return { cells: cells.slice(0, cells.findLastIndex((cell) => cell.trim()) + 1), line };
  });
  return { rows, separator };
}

/** Returns the header's row index and the indexes of its key and server columns. */
function findHeader(rows: Row[], serverNames: Set<string>) {
  for (const [index, { cells }] of rows.slice(0, MAX_HEADER_ROW).entries()) {
    const headings = cells.map((cell) => cell.trim());
    if (headings.some((heading) => serverNames.has(heading))) break;
    const key = headings.findIndex((heading) => KEY_HEADING.test(heading));
    const server = headings.findIndex(
      (text, column) => column !== key && SERVER_HEADING.test(text),
    );
    if (key >= 0 && server >= 0) return { index, key, server, width: cells.length };
  }
  return undefined;
}

/** Without a header, the key is first unless only the first column names servers. */
function inferColumns(rows: Row[], serverNames: Set<string>) {
  const countServers = (column: number) =>
    rows.filter(({ cells }) => serverNames.has(cells[column]?.trim() ?? "")).length;
  const server = countServers(0) > rows.length / 2 && countServers(1) === 0 ? 0 : 1;
  return { index: -1, key: 1 - server, server, width: 2 };
}

/** Parses a table of keys and servers. A row that contains one of `serverNames` is no header. */
export function parseObservations(text: string, serverNames: Set<string>): ObservationFile {
  if (text.includes("\0")) throw createError("observations-encoding");
  const { rows, separator } = splitRows(text.replace(/^\uFEFF/, ""));
  const header = findHeader(rows, serverNames) ?? inferColumns(rows, serverNames);
  const file: ObservationFile = { observations: [], lines: [] };
  for (const { cells, line } of rows.slice(header.index + 1)) {
    const [key, server] = [cells[header.key], cells[header.server]];
    if (key === undefined || !server?.trim()) throw createError("observations-row", line);
    if (cells.length > header.width) throw createError("observations-columns", line);
    if (server.trim() === NO_OWNER) continue;
    // Spaces belong to a key unless the row is padded for alignment.
    const isPadded = separator !== undefined && server !== server.trimStart();
    file.observations.push([isPadded ? key.trim() : key, server.trim()]);
    file.lines.push(line);
  }
  if (file.observations.length === 0) throw createError("observations-empty");
  return file;
}
