import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { PassThrough, Readable, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { runCommand } from "../../../web/cli/commands/main.ts";
import { toLink } from "../../../web/library/link/index.ts";
import { CASES } from "../../wasm/systems/support.js";
import { readCase, runCli, writeExecutable, writeFile } from "./support.js";

const formatOwners = ({ keys, owners, scenario }) =>
  keys.map((key, index) => `${key}\t${scenario.servers[owners[index]].name}\n`).join("");
const getColumn = (output, index) =>
  output
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\t")[index]);
const splitChunks = (text, size) => {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
};

const nginx = readCase("nginx/consistent-weights.json");
const nginxPath = writeFile("nginx.conf", nginx.config);
const keyText = nginx.keys.join("\n");
const expectedOutput = formatOwners(nginx);

test.each([
  "nginx/plain-weights-down",
  "twemproxy/ketama-md5-named-weights",
  "haproxy/consistent-djb2-mixed-ids",
  "redis-cluster/after-failover",
])("prints the recorded owners of %s", async (name) => {
  const recording = readCase(`${name}.json`);
  const { status, stdout } = await runCli(["locate", "-", "--", ...recording.keys], {
    input: recording.config,
  });
  expect([status, stdout]).toEqual([0, formatOwners(recording)]);
});

test("accepts a scenario file, a link, and a file that contains a link", async () => {
  const link = await toLink(nginx.scenario);
  const scenarioPath = writeFile("scenario.json", JSON.stringify(nginx.scenario));
  for (const argument of [
    scenarioPath,
    link,
    `https://example.com/#${link}`,
    writeFile("link.txt", `${link}\n`),
  ])
    expect((await runCli(["locate", argument], { input: keyText })).stdout).toBe(expectedOutput);
});

test.each([
  ["chunks that end inside a character", splitChunks(keyText, 101)],
  ["a BOM, CRLF and empty lines", `\uFEFF${nginx.keys.join("\r\n\r\n")}\r\n`],
  ["gzip", gzipSync(keyText)],
])("reads keys with %s", async (_, input) => {
  expect(await runCli(["locate", nginxPath, "--keys", "-"], { input })).toMatchObject({
    status: 0,
    stdout: expectedOutput,
    stderr: "",
  });
});

test("reads several files, each in its own format", async () => {
  const rows = nginx.keys.map((key) => `7,"${key.replaceAll('"', '""')}"`);
  const paths = [
    writeFile("keys.csv", `size,key\n${rows.join("\n")}`),
    writeFile("keys.txt", keyText),
  ];
  const { stdout } = await runCli([
    "locate",
    nginxPath,
    ...paths.flatMap((path) => ["--keys", path]),
  ]);
  expect(stdout).toBe(expectedOutput.repeat(2));
});

test.each(globSync("requests/*.json", { cwd: CASES }))(
  "routes the log of %s as recorded",
  async (name) => {
    const { config, log, owners } = readCase(name);
    const { stdout } = await runCli(["locate", writeFile("proxy.conf", config)], {
      input: splitChunks(log, 20_000),
    });
    expect(getColumn(stdout, 1)).toEqual(owners.map((owner) => owner ?? "-"));
  },
);

test("reports a log's truncated last line", async () => {
  const { config, log, owners } = readCase("requests/nginx-request-uri.json");
  const { status, stdout, stderr } = await runCli(["locate", writeFile("proxy.conf", config)], {
    input: `${log}127.0.0`,
  });
  expect([status, getColumn(stdout, 1)]).toEqual([0, owners]);
  expect(stderr).toContain("Skipped malformed lines: 1.");
});

test("gives a binary key the same owner in a dump as on a plain line", async () => {
  const suffixes = Array.from({ length: 30 }, (_, index) => `key${index}`);
  const lines = Buffer.from(suffixes.map((suffix) => `\xac\xed${suffix}\n`).join(""), "latin1");
  const dump = suffixes.map((suffix, index) => `${index + 1}) "\\xac\\xed${suffix}"\n`).join("");
  const plain = await runCli(["locate", nginxPath], { input: lines });
  expect(plain.bytes.subarray(0, 7)).toEqual(Buffer.from("\xac\xedkey0\t", "latin1"));
  expect(getColumn((await runCli(["locate", nginxPath], { input: dump })).stdout, 1)).toEqual(
    getColumn(plain.stdout, 1),
  );
});

test("prints JSON lines with the server's alias", async () => {
  const { config, keys, owners, scenario } = readCase("twemproxy/ketama-md5-named-weights.json");
  const { stdout } = await runCli(["locate", "-", keys[0], "--json"], { input: config });
  const { name, alias } = scenario.servers[owners[0]];
  expect(JSON.parse(stdout)).toEqual({ key: keys[0], server: name, alias });
});

test("selects a pool, and warns if there was a choice", async () => {
  const path = writeFile(
    "two.conf",
    `upstream first { hash $uri; server 10.0.0.1; }\n${nginx.config}`,
  );
  const implicit = await runCli(["locate", path, "/a"]);
  expect(implicit.stdout).toBe("/a\t10.0.0.1\n");
  expect(implicit.stderr).toContain("--pool");
  expect(await runCli(["locate", path, "--pool", "backend"], { input: keyText })).toMatchObject({
    stdout: expectedOutput,
    stderr: "",
  });
});

test("prints nothing for empty input", async () => {
  expect(await runCli(["locate", nginxPath])).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("marks a key without an owner", async () => {
  const input = "upstream a { hash $uri; server 10.0.0.1 down; }";
  const { stdout, stderr } = await runCli(["locate", "-", "/a"], { input });
  expect(stdout).toBe("/a\t-\n");
  expect(stderr).toContain("1 of 1 keys have no fixed owner");
});

const addressPath = writeFile("ip.conf", "upstream a { ip_hash; server 10.0.0.1; }");

test.each([
  [[], "", "expected CONFIG"],
  [["-"], "", 'at most one input from "-"'],
  [[nginxPath, "--fast"], "", "Unknown option '--fast'"],
  [["missing.conf", "a"], "", "missing.conf: no such file or directory"],
  [[nginxPath, "--keys", "missing.txt"], "", "missing.txt: no such file or directory"],
  [[nginxPath, "--pool", "x", "a"], "", 'Unknown pool "x"'],
  [["-", "a"], '{ "servers": [', "standard input: line 1: Unexpected end of JSON"],
  [["https://example.com/#v1.AAAA", "a"], "", "link: The link is"],
  [[nginxPath], Buffer.from("\uFEFFa\nb\n", "utf16le"), "UTF-16"],
  [[nginxPath], gzipSync(keyText).subarray(0, 99), "standard input: unexpected end of file"],
  [[nginxPath], ["a\nb\n", `c\n${"x".repeat(100_000)}\n`], "line 4"],
  [[addressPath, "host"], "", "expected a key of type ip"],
  [[addressPath], ["10.0.0.1\n", "host\nother\n"], "expected a key of type ip"],
])("rejects bad input %#", async (args, input, message) => {
  const { status, stderr } = await runCli(["locate", ...args], { input });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});

test("streams a CSV file, whatever its chunks", async () => {
  const rows = nginx.keys.map((key, index) => `${index},"${key.replaceAll('"', '""')}"\r\n`);
  const { stdout } = await runCli(["locate", nginxPath, "--format", "csv", "--field", "key"], {
    input: ["\uFEFFi", "d,key\r\n", ...splitChunks(rows.join(""), 777)],
  });
  expect(stdout).toBe(expectedOutput);
});

test("keeps a cell with a tab or a line break on one line, with its own owner", async () => {
  const keys = ["a\nb", "c\td", "é", "f"];
  const expected = await runCli(["locate", nginxPath, ...keys]);
  const { stdout } = await runCli(["locate", nginxPath, "--format", "csv", "--field", "key"], {
    input: `id,key\n${keys.map((key) => `1,"${key}"\n`).join("")}`,
  });
  expect(getColumn(stdout, 0)).toEqual(["a\\x0ab", "c\\x09d", "é", "f"]);
  expect(stdout).toBe(expected.stdout);
});

test("answers a key before its input ends", async () => {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const status = runCommand("locate", [nginxPath], { stdin, stdout, stderr: new PassThrough() });
  stdin.write(`${nginx.keys[0]}\n`);
  const line = await new Promise((resolve) => stdout.once("data", resolve));
  expect(String(line)).toBe(`${expectedOutput.split("\n")[0]}\n`);
  stdin.end();
  expect(await status).toBe(0);
});

test("stops reading while its output is blocked", async () => {
  let chunkCount = 0;
  function* generateChunks() {
    for (; chunkCount < 200; chunkCount++) yield Buffer.from(`${keyText}\n`);
  }
  const blocked = Promise.withResolvers();
  const stdout = new Writable({
    write: (_chunk, _encoding, callback) => blocked.resolve(callback),
  });
  const stdin = Readable.from(generateChunks(), { objectMode: false });
  const status = runCommand("locate", [nginxPath], { stdin, stdout, stderr: new PassThrough() });
  const finishWrite = await blocked.promise;
  await setTimeout(300);
  expect(chunkCount).toBeLessThan(50);
  finishWrite(Object.assign(new Error("write EPIPE"), { code: "EPIPE" }));
  expect(await status).toBe(0);
});

test("exits quietly when the reader of an endless pipe closes it", () => {
  const script = 'yes "$2" | { "$0" locate "$1"; echo "status $?" >&2; } | head -n 1';
  const args = ["-c", script, writeExecutable(), nginxPath, nginx.keys[0]];
  expect(spawnSync("bash", args, { encoding: "utf8", timeout: 60_000 })).toMatchObject({
    stdout: `${expectedOutput.split("\n")[0]}\n`,
    stderr: "status 0\n",
  });
});

test("does not decode a literal escape sequence in a dump's key", async () => {
  const keys = Array.from({ length: 30 }, (_, index) => `\\xac${index}`);
  const dump = keys.map((key, index) => `${index + 1}) "\\${key}"\n`).join("");
  const config = writeFile("literal.conf", nginx.config);
  const expected = await runCli(["locate", config, "--", ...keys]);
  const actual = await runCli(["locate", config, "--keys", writeFile("literal.txt", dump)]);
  expect([actual.status, actual.stdout]).toEqual([0, expected.stdout]);
});
