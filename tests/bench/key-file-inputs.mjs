// Seeded key files as real programs write them, each with DuckDB's ways to extract the same keys.

import { existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { benchDirectory } from "./baselines.mjs";
import { createRandom } from "./inputs.mjs";

const AGENTS = [
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36",
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1",
  "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0",
  "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
  "curl/8.11.1",
  "okhttp/4.12.0",
];
const TARGETS = [
  (id) => `/img/${id}.png`,
  (id) => `/api/v2/products/${id}?fields=name,price&lang=en`,
  (id) => `/static/js/chunk.${id.toString(16)}.min.js`,
  (id) => `/search?q=${id.toString(36)}%20sale&page=${id % 7}`,
  (id) => `/users/${id}/orders`,
];
const pad = (number) => String(number).padStart(2, "0");

/** Low ids are the most frequent; about 40% of `count` requests have distinct ones. */
function createRequest(nextInt, index, count) {
  const id = nextInt(1 + nextInt(count >> 1));
  const seconds = index >> 6;
  const isRead = nextInt(10) > 0;
  return {
    id,
    key: `${["user", "session", "product:detail"][id % 3]}:${id}`,
    client: `${1 + (id % 223)}.${(id >> 3) & 255}.${(id >> 11) & 255}.${(id * 7) & 255}`,
    clock: [Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60, seconds % 60]
      .map(pad)
      .join(":"),
    method: isRead ? "GET" : "POST",
    target: TARGETS[id % TARGETS.length](id),
    status: isRead ? 200 : 302,
    size: 40 + nextInt(1 << (6 + nextInt(12))),
    referer: nextInt(3) > 0 ? `https://shop.example.com/category/${nextInt(900)}` : "-",
    agent: AGENTS[nextInt(AGENTS.length)],
  };
}

/** A query for `key`, an expression of the text columns c0, c1 and so on. */
function selectFromCsv(key, columnCount, options) {
  const columns = Array.from({ length: columnCount }, (_, index) => `c${index}: 'VARCHAR'`);
  return `SELECT ${key} AS key FROM read_csv($path, auto_detect = false, columns = {${columns}}, ${options})`;
}

const selectFromWords = (key, count) =>
  selectFromCsv(
    key,
    count,
    "delim = ' ', quote = '', escape = '', header = false, strict_mode = false",
  );
const selectFromQuotes = (key, count) =>
  selectFromCsv(key, count, `delim = '"', quote = '', escape = ''`);
const selectFromJson = (member) =>
  `SELECT ${member} AS key FROM read_ndjson($path, columns = {${member}: 'VARCHAR'})`;

const formatCombined = (request) =>
  `${request.client} - - [07/Jan/2027:${request.clock} +0000] "${request.method} ${request.target} HTTP/1.1" ${request.status} ${request.size} "${request.referer}" "${request.agent}"`;
const formatJson = (request) =>
  JSON.stringify({
    time: `2027-01-07T${request.clock}+00:00`,
    remote_addr: request.client,
    request_method: request.method,
    request_uri: request.target,
    status: request.status,
    body_bytes_sent: request.size,
    http_referer: request.referer,
    http_user_agent: request.agent,
    cache_key: request.key,
  });
const getCells = ({ id, key, clock, size, status }) => [
  id,
  key,
  `2027-01-07 ${clock}`,
  size,
  status === 200 ? "active" : "expired",
];
const CSV_HEADER = "id,key,updated_at,size,state";

/** By name. `scenario` selects the keys for Ringshift, and each of `queries` for DuckDB. */
export const KEY_FILES = {
  "combined log": {
    formatLine: formatCombined,
    queries: [
      selectFromWords("c6", 7),
      selectFromQuotes("split_part(c1, ' ', 2)", 7),
      selectFromCsv("split_part(c5, ' ', 2)", 10, `delim = ' ', quote = '"'`),
    ],
  },
  "combined log, client address": {
    formatLine: formatCombined,
    scenario: { keyExpression: "$remote_addr" },
    queries: [selectFromWords("c0", 1), selectFromQuotes("split_part(c0, ' ', 1)", 7)],
  },
  "combined log, two variables": {
    formatLine: formatCombined,
    scenario: { keyExpression: "$http_user_agent:$request_uri" },
    queries: [selectFromQuotes("c5 || ':' || split_part(c1, ' ', 2)", 7)],
  },
  "HAProxy log": {
    formatLine: ({ client, clock, id, status, size, method, target }) =>
      `Jan  7 ${clock} lb1 haproxy[9543]: ${client}:${1024 + size} [07/Jan/2027:${clock}.655] web cache/c${id % 9} 10/0/30/69/109 ${status} ${size} - - ---- 1/1/1/1/0 0/0 "${method} ${target} HTTP/1.1"`,
    queries: [selectFromWords("c19", 21), selectFromQuotes("split_part(c1, ' ', 2)", 3)],
  },
  "custom log, CRLF": {
    formatLine: ({ clock, client, status, agent, target }) =>
      `2027-01-07T${clock}|${client}|${status}|${agent}|${target}\r`,
    scenario: {
      logFormat: { template: "$time_iso8601|$remote_addr|$status|$http_user_agent|$request_uri" },
    },
    queries: [selectFromCsv("c4", 5, "delim = '|', quote = ''")],
  },
  "W3C log": {
    header: "#Fields: date time c-ip cs-method cs-uri sc-status sc-bytes cs(User-Agent)",
    formatLine: ({ clock, client, method, target, status, size, agent }) =>
      `2027-01-07 ${clock} ${client} ${method} ${target} ${status} ${size} ${agent.replaceAll(" ", "+")}`,
    queries: [selectFromCsv("c4", 8, "delim = ' ', quote = '', skip = 1")],
  },
  "JSON-lines log": {
    formatLine: formatJson,
    scenario: { keyExpression: "$request_uri" },
    queries: [selectFromJson("request_uri")],
  },
  "JSON-lines log, last member": {
    formatLine: formatJson,
    queries: [selectFromJson("cache_key")],
  },
  CSV: {
    header: CSV_HEADER,
    formatLine: (request) => getCells(request).join(),
    scenario: { keys: { file: { format: "csv", field: "key" } } },
    queries: [selectFromCsv("c1", 5, "header = true")],
  },
  "CSV, quoted, CRLF": {
    header: `${CSV_HEADER},agent\r`,
    formatLine: (request) => `"${[...getCells(request), request.agent].join('","')}"\r`,
    scenario: { keys: { file: { format: "csv", field: "key" } } },
    queries: [selectFromCsv("c1", 6, `header = true, quote = '"', escape = '"'`)],
  },
  metadump: {
    formatLine: ({ key, id, size }) =>
      `key=${encodeURIComponent(key)} exp=${id % 4 ? 1799366400 + id : -1} la=${1799280000 + size} cas=${id} fetch=${id % 2 ? "yes" : "no"} cls=${1 + (id % 20)} size=${size} flags=0`,
    queries: [
      selectFromWords("url_decode(c0[5:])", 1),
      selectFromCsv("url_decode(c0[5:])", 8, "delim = ' ', quote = ''"),
    ],
  },
};

/** Yields the text of a file of `lineCount` lines, in chunks. */
export function* generateKeyFile({ header, formatLine }, lineCount) {
  const nextInt = createRandom(lineCount);
  let chunk = header ? `${header}\n` : "";
  for (let index = 0; index < lineCount; index++) {
    chunk += `${formatLine(createRequest(nextInt, index, lineCount))}\n`;
    if (chunk.length >= 1 << 20) {
      yield chunk;
      chunk = "";
    }
  }
  yield chunk;
}

/** Returns the path of a combined log, which is written once. */
export function getCombinedLog(lineCount) {
  const path = join(benchDirectory, `access-${lineCount}.log`);
  if (!existsSync(path)) {
    const chunks = generateKeyFile(KEY_FILES["combined log"], lineCount);
    writeFileSync(`${path}.part`, [...chunks].join(""));
    renameSync(`${path}.part`, path);
  }
  return path;
}
