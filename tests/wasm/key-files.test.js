import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { load } from "../../wasm/api/index.ts";
import { loadBasic } from "../../wasm/runtime/basic.ts";
import { executeShard, executeTask } from "../../wasm/runtime/driver.ts";
import { loadFull } from "../../wasm/runtime/full.ts";
import { gunzip, gunzipInBrowser } from "../../wasm/runtime/gunzip.ts";
import metadump from "../cases/inputs/metadump.json" with { type: "json" };
import gzipLog from "../cases/inputs/nginx-gzip-log.json" with { type: "json" };
import monitor from "../cases/inputs/redis-monitor.json" with { type: "json" };

const ringshift = await load();
const servers = ["a", "b", "c"];
const toBlob = (...parts) => new Blob(parts);
const readKeys = (keys, scenario) =>
  ringshift.readKeys({ servers, ...scenario }, { keys, limit: 100_000 });
const formatLine = (target, client = "192.0.2.1") =>
  `${client} - - [05/Mar/2024:10:00:01 +0000] "GET ${target} HTTP/1.1" 200 1 "-" "curl"\n`;

describe("recorded output", () => {
  test.for([
    ["metadump", metadump],
    ["redis-monitor", monitor],
  ])("%s is detected and read", async ([format, { text, expected }]) => {
    expect(await ringshift.detectKeyFormat(toBlob(text))).toEqual({ format, field: "" });
    expect(await readKeys(toBlob(text))).toEqual(expected.keys);
  });

  test("every member of nginx's gzipped log is read", async () => {
    const keys = toBlob(Buffer.from(gzipLog.base64, "base64"));
    expect(await ringshift.detectKeyFormat(keys)).toEqual({ format: "access-log", field: "uri" });
    expect((await ringshift.simulate({ servers }, { keys })).keys).toBe(gzipLog.expected.lineCount);
  });
});

describe("gzip", () => {
  test("a member may end where a chunk does", async () => {
    const compress = (size) => gzipSync(`${"k".repeat(size)}\n`, { level: 0 });
    const first = [65_500, 65_505, 65_510]
      .map((size) => compress(size + 2 ** 16 - compress(size).length))
      .find(({ length }) => length === 2 ** 16);
    expect((await readKeys(toBlob(first, gzipSync("b")))).slice(1)).toEqual(["b"]);
  });

  const corruptions = [
    ["a truncated second member", (bytes) => [bytes, bytes.subarray(0, -1)]],
    ["a wrong checksum", (bytes) => [bytes.with(-5, bytes.at(-5) ^ 1)]],
    ["text after a member", (bytes) => [bytes, Buffer.from("more\n")]],
  ];

  test.for(corruptions)("%s is an error", async ([, corrupt]) => {
    await expect(readKeys(toBlob(...corrupt(gzipSync("a\nb\n"))))).rejects.toMatchObject({
      code: "keys-unreadable",
    });
  });

  test.for([
    ["Node", gunzip],
    ["browsers", gunzipInBrowser],
  ])("the decompressor for %s reads each member and rejects corruption", async ([, decompress]) => {
    const decompressAll = async (chunks) =>
      Buffer.concat(
        await Array.fromAsync(decompress(() => ReadableStream.from(chunks), 64)),
      ).toString();
    const [first, second] = [gzipSync("a\n".repeat(100)), gzipSync("b")];
    for (const chunks of [[first, second], [Buffer.concat([first, second])]])
      expect(await decompressAll(chunks)).toBe(`${"a\n".repeat(100)}b`);
    for (const [, corrupt] of corruptions)
      await expect(decompressAll(corrupt(first))).rejects.toThrow();
  });
});

describe("several files", () => {
  const files = [
    new File(["\ufeffname,size\r\na,1"], "first.csv"),
    toBlob(),
    toBlob(gzipSync("\ufeffsize;key\n2;b")),
    toBlob("c\nd"),
  ];

  test("each has its own header, BOM, compression and last line", async () => {
    expect(await readKeys(files)).toEqual(["a", "b", "c", "d"]);
  });

  test("bounded loads read all of them twice", async () => {
    const scenario = { algorithm: { type: "ring", balance: 1 }, servers: ["a", "b"] };
    const { states } = await ringshift.simulate(scenario, { keys: files });
    expect(states[0].servers.map(({ keys }) => keys)).toEqual([2, 2]);
  });

  test("an error or a note names its file", async () => {
    await expect(readKeys([toBlob("a"), toBlob("b\n", "k".repeat(70_000))])).rejects.toMatchObject({
      code: "limit",
      path: "keys[1], line 2",
    });
    await expect(readKeys([toBlob("a"), "b"])).rejects.toMatchObject({ path: "keys[1]" });
    const log = formatLine("/a").repeat(2);
    const keys = [toBlob(log), toBlob(log, "cut")];
    expect((await ringshift.simulate({ servers }, { keys })).notes).toMatchObject([
      { code: "key-lines-skipped", params: { file: 2, line: 3, count: 1 } },
    ]);
  });
});

test("a sharded log gives the same report as an unsharded one", async () => {
  const lines = Array.from({ length: 330_000 }, (_, n) =>
    n % 100_000 === 99_999 && n > 150_000 ? "cut\n" : formatLine(`/a?id=${n % 5000}`),
  );
  const keys = toBlob(lines.join(""));
  const scenario = { servers, keyExpression: "$arg_id", steps: [{ add: ["d"] }] };
  const request = { name: "simulate", scenario, params: {} };
  const engine = await loadFull({});
  let shardCount = 0;
  const executor = async (shard) => {
    const partialResult = await executeShard(engine, request, shard, { keys });
    shardCount += 1;
    return partialResult;
  };
  const report = await executeTask(engine, request, { keys, shardExecutors: [executor, executor] });
  expect(shardCount).toBe(2);
  expect(report.notes).toMatchObject([{ params: { count: 2, line: 200_000 } }]);
  expect(report).toEqual(await ringshift.simulate(scenario, { keys, distinct: false }));
});

describe("keyExpression", () => {
  const log = toBlob(formatLine("/a?id=1"), formatLine("/b", "2001:db8::1"));
  const steps = [{ keyExpression: "$binary_remote_addr" }];

  test("a missing variable is named", async () => {
    await expect(readKeys(log, { keyExpression: "$host$uri" })).rejects.toMatchObject({
      code: "key-variable",
      params: { variable: "$host" },
    });
  });

  test("a standard field does not override it, and a column does", async () => {
    const readField = (field) =>
      readKeys(log, { keyExpression: "$uri", keys: { file: { field } } });
    expect(await readField("client")).toEqual(["/a", "/b"]);
    expect(await readField(6)).toEqual(["200", "200"]);
  });

  test("a request without a value has no fixed owner, unless there is one server", async () => {
    const scenario = { servers, keyExpression: "$url_param_id", steps: [{ remove: ["b", "c"] }] };
    const { states } = await ringshift.simulate(scenario, { keys: log });
    expect(states.map((state) => state.servers.reduce((sum, { keys }) => sum + keys, 0))).toEqual([
      1, 2,
    ]);
  });

  test("each state reads its own key from a line", async () => {
    const scenario = { servers, keyExpression: "$uri", steps };
    const [before, after] = await Promise.all(
      [0, 1].map((step) => ringshift.readKeys(scenario, { keys: log, step })),
    );
    expect([before, after]).toEqual([
      ["/a", "/b"],
      ["192.0.2.1", "2001:db8::1"],
    ]);
  });

  test("a step that changes it moves the requests whose owners differ", async () => {
    const requests = Array.from({ length: 200 }, (_, n) => [`/${n}`, `192.0.2.${n}`]);
    const keys = toBlob(...requests.map((request) => formatLine(...request)));
    const cluster = ringshift.cluster({ servers });
    const movedCount = requests.filter(
      ([uri], n) => cluster.locate(uri) !== cluster.locate(Uint8Array.of(192, 0, 2, n)),
    ).length;
    const report = await ringshift.simulate({ servers, keyExpression: "$uri", steps }, { keys });
    expect(report).toMatchObject({ moves: [{ moved: movedCount }], notes: [] });
  });

  test("without a log, a changed expression gives a note", async () => {
    const { notes } = await ringshift.simulate({ servers, keyExpression: "$uri", steps });
    expect(notes).toMatchObject([{ code: "key-expression-changed", params: { step: 1 } }]);
  });

  test("a binary variable contributes its bytes to a composite key", async () => {
    const keys = toBlob(formatLine("/a"));
    const scenario = { servers: [..."abcdefghijkl"], keyExpression: "$binary_remote_addr:$uri" };
    const owner = ringshift
      .cluster(scenario)
      .locate(Uint8Array.of(192, 0, 2, 1, ...Buffer.from(":/a")));
    const { states } = await ringshift.simulate(scenario, { keys });
    expect(states[0].servers.find((server) => server.keys === 1).name).toBe(owner.name);
    expect(await readKeys(keys, scenario)).toEqual(["192.0.2.1:/a"]);
  });
});

describe("keyType", () => {
  const cassandra = { algorithm: { type: "cassandra" }, servers: [{ name: "a", tokens: [0] }] };

  // The tokens that `SELECT token(id)` prints for an `int` column.
  test.for([
    ["1", "-4069959284402364209"],
    ["2", "-3248873570005575792"],
    ["3", "9010454139840013625"],
  ])("Cassandra's token of the int %s", ([key, token]) => {
    const explanation = ringshift.cluster({ ...cassandra, keyType: "int32" }).explain(key);
    expect(explanation).toMatchObject({
      key,
      hashed: key,
      hash: token,
      bytes: [0, 0, 0, Number(key)],
    });
  });

  test("generated keys, a list and a file agree", async () => {
    const list = Array.from({ length: 300 }, (_, n) => `key${n + 1},${n + 1}`);
    const scenario = { servers, keyType: "text,int32" };
    const { states } = await ringshift.simulate({ ...scenario, keys: { count: 300 } });
    const table = new File(
      [`tenant;id;name\n${list.join(";x\n").replaceAll(",", ";")};x`],
      "t.csv",
    );
    expect((await ringshift.simulate({ ...scenario, keys: { list } })).states).toEqual(states);
    expect((await ringshift.simulate(scenario, { keys: table })).states).toEqual(states);
  });

  test("a key of another type is an error at its location", async () => {
    const scenario = { servers, keyType: "int32" };
    const code = "key-type-value";
    const cluster = ringshift.cluster(scenario);
    for (const lookUp of [
      cluster.locate,
      cluster.replicas,
      cluster.explain,
      (key) => cluster.locateAll([key]),
    ])
      expect(() => lookUp("x")).toThrow(expect.objectContaining({ code }));
    for (const [keys, path] of [
      [{ list: ["1", "x"] }, "keys.list[1]"],
      [{ pattern: "{n}", from: 2 ** 31 - 1, count: 2 }, "keys.pattern"],
    ])
      await expect(ringshift.simulate({ ...scenario, keys })).rejects.toMatchObject({ code, path });
    await expect(readKeys(toBlob("1\nx\ny"), scenario)).rejects.toMatchObject({
      code,
      path: "keys, line 2",
    });
  });

  test("ip_hash implies addresses", async () => {
    const cluster = ringshift.cluster({ algorithm: { type: "nginx", ipHash: true }, servers });
    expect(cluster.explain("192.0.2.1").bytes).toEqual([192, 0, 2]);
  });

  test("the basic module defers to the full one", async () => {
    const request = { name: "simulate", scenario: { servers, keyType: "ip" }, params: {} };
    await expect(executeTask(await loadBasic({}), request)).rejects.toMatchObject({
      code: "needs-full",
    });
  });
});

test("readKeys stops at its limit and validates its arguments", async () => {
  expect(await ringshift.readKeys({ servers }, { limit: 2 })).toEqual(["img/1.png", "img/2.png"]);
  expect(await readKeys(toBlob(Uint8Array.of(97, 9, 255)))).toEqual(["a\t\\xff"]);
  await expect(ringshift.readKeys({ servers }, null)).rejects.toMatchObject({ path: "options" });
  await expect(ringshift.detectKeyFormat()).rejects.toMatchObject({ code: "expected-blob" });
  await expect(
    ringshift.detectKeyFormat(toBlob("a"), { signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({ name: "AbortError" });
});
