import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { spreadCircularPositions } from "../../../web/library/diagram/spacing.ts";
import { formatNumber, formatPercent } from "../../../web/library/numbers.ts";
import { switchAlgorithmType } from "../../../web/shared/state/catalogue.ts";
import { createNextServer, setAlgorithm } from "../../../web/shared/state/edits.ts";
import { Model } from "../../../web/shared/state/model.ts";
import { createModuloBaseline, getSampleSize } from "../../../web/shared/state/sample.ts";
import { movePoint } from "../../../web/shared/state/server-edits.ts";
import { getShareableScenario, markPublic } from "../../../web/shared/state/sharing.ts";
import { renameServer, replaceStep, setWeight } from "../../../web/shared/state/step-edits.ts";

describe("edits", () => {
  test("a rename applies to every step, and changes the alias rather than the name", () => {
    const scenario = (name) => ({
      servers: [{ name: "10.0.0.1", alias: name }, "b"],
      steps: [
        { fail: [name] },
        { update: [{ alias: name, weight: 2 }], recover: [name] },
        { remove: [name], add: [name] },
      ],
    });
    const model = new Model(scenario("a"));
    renameServer(model, "a", "__proto__");
    expect(JSON.stringify(model.scenario)).toBe(JSON.stringify(scenario("__proto__")));
  });

  test("a step is inserted after the selected one, and deleting it selects the previous one", () => {
    const model = new Model({
      servers: ["a"],
      steps: [{ add: ["b"] }, { add: ["c"] }],
      view: { step: 1 },
    });
    model.applyStep({ fail: ["a"] });
    expect([model.step, model.steps]).toEqual([
      2,
      [{ add: ["b"] }, { fail: ["a"] }, { add: ["c"] }],
    ]);
    replaceStep(model, 2);
    expect([model.step, model.steps]).toEqual([1, [{ add: ["b"] }, { add: ["c"] }]]);
  });

  test("consecutive weight changes of one server are one step", () => {
    const model = new Model({ servers: ["a", "b"] });
    for (const [name, weight] of [
      ["a", 2],
      ["a", 3],
      ["b", 2],
    ])
      setWeight(model, { name }, weight);
    expect(model.steps).toEqual([
      { update: [{ name: "a", weight: 3 }] },
      { update: [{ name: "b", weight: 2 }] },
    ]);
  });

  test("a drag stores the pin in the selected step, as one undo entry", () => {
    const start = { servers: ["a"], steps: [{ add: ["b"] }, { fail: ["a"] }] };
    const model = new Model(start);
    for (const position of [5, 6, 7]) movePoint(model, { name: "b" }, 3, position, "drag");
    expect(model.steps).toEqual([
      { add: ["b"] },
      { fail: ["a"], update: [{ name: "b", pins: { 3: 7 } }] },
    ]);
    model.undo();
    expect([model.scenario, model.canUndo]).toEqual([start, false]);
  });

  test("a pin added after a change of space is stored in that step, so it is not dropped", () => {
    const model = new Model({ servers: ["a"], steps: [{ algorithm: { space: 32 } }] });
    movePoint(model, { name: "a" }, 1, 9);
    expect(model.scenario).toEqual({
      servers: ["a"],
      steps: [{ algorithm: { space: 32 }, update: [{ name: "a", pins: { 1: 9 } }] }],
    });
  });

  test("tokens are kept when the hash changes and dropped when the space changes", () => {
    const model = new Model({ algorithm: { space: 32 }, servers: [{ name: "a", tokens: [30] }] });
    setAlgorithm(model, { type: "ring", space: 32, hash: "md5" });
    expect(model.scenario.servers).toEqual([{ name: "a", tokens: [30] }]);
    setAlgorithm(model, { type: "ring", space: 16 });
    expect(model.scenario.servers).toEqual([{ name: "a" }]);
  });

  test.each([
    [["img-c:80", "img-d:80"], "img-e:80"],
    [[], "cache-a"],
    [["cache-b", "cache-a"], "cache-c"],
    [["Node Z"], "Node Z-2"],
    [["10.0.0.9:11211"], "10.0.0.10:11211"],
    [["web-09.example.test"], "web-10.example.test"],
    [[{ name: "10.0.0.1:80", alias: "s1" }], { name: "10.0.0.2:80", alias: "s2" }],
  ])("the server after %j is %j", (servers, next) => {
    expect(createNextServer({ servers })).toEqual(next);
  });
});

test.each([
  ["nginx", { consistent: true }],
  ["haproxy", { hashType: "consistent" }],
  ["libmemcached", { ketamaWeighted: true }],
])("switching to %s enables its consistent hashing mode", (type, options) => {
  expect(switchAlgorithmType({ hash: "md5" }, type)).toEqual({ type, ...options });
});

test("a large key file gets a smaller sample", () => {
  const scenario = { servers: ["a"], keys: { file: { name: "keys.txt" } } };
  const createFile = (size) => new Blob([new Uint8Array(size)]);
  expect(getSampleSize({ scenario, keys: createFile(8 << 20) })).toBe(100_000);
  expect(getSampleSize({ scenario, keys: [createFile(1), createFile(9 << 20)] })).toBe(10_000);
});

describe("createModuloBaseline", () => {
  const servers = [{ name: "a", tokens: [3] }];
  const steps = [{ add: ["b"] }];
  const getBaseline = (fields) =>
    createModuloBaseline({ scenario: { servers, steps, ...fields } })?.scenario;

  test.each([
    [{ hash: "md5" }, { type: "modulo", hash: "md5" }],
    [
      { type: "jump", hash: "digits" },
      { type: "modulo", hash: "digits" },
    ],
    [{ type: "twemproxy", hash: "fnv1a_64" }, { type: "modulo" }],
  ])("replaces %j with %j, one replica and no tokens", (algorithm, expected) => {
    expect(getBaseline({ algorithm, replicas: 3 })).toEqual({
      algorithm: expected,
      servers: [{ name: "a" }],
      steps,
      replicas: 1,
    });
  });

  test.each([
    { algorithm: { type: "modulo" } },
    { steps: [] },
    { steps: [{ algorithm: { points: 2 } }] },
  ])("is undefined for %j", (fields) => {
    expect(getBaseline(fields)).toBeUndefined();
  });
});

describe("getShareableScenario", () => {
  const scenario = () => ({
    servers: ["a"],
    keys: { list: ["secret"] },
    view: { key: "secret", step: 0 },
  });

  test("includes pasted keys only on request", () => {
    const model = new Model(scenario());
    expect(JSON.stringify(getShareableScenario(model))).not.toContain("secret");
    expect(getShareableScenario(model, true)).toEqual(scenario());
  });

  test("includes a key list that came from a link", () => {
    expect(getShareableScenario(new Model(markPublic(scenario())))).toEqual(scenario());
  });

  test.each([
    [undefined, "img/7.png", true],
    [undefined, "img/100001.png", false],
    [undefined, "img/07.png", false],
    [undefined, "img/1.5.png", false],
    [undefined, "alice@corp.example", false],
    [{ pattern: "{n}-{n}", from: 10, count: 5 }, "14-14", true],
    [{ pattern: "{n}-{n}", from: 10, count: 5 }, "14-13", false],
    [{ pattern: "{n}-{n}", from: 10, count: 5 }, "15-15", false],
    [{ pattern: "{uuid}" }, "123e4567-e89b-42d3-a456-426614174000", false],
  ])("with keys %j, includes the followed key %s: %s", (keys, key, isIncluded) => {
    const model = new Model({ servers: ["a"], keys, view: { key } });
    expect(getShareableScenario(model).view?.key).toBe(isIncluded ? key : undefined);
    expect(getShareableScenario(model, true).view.key).toBe(key);
  });

  test("omits a CSV heading, unless it came from a link", () => {
    const file = { name: "keys.csv", format: "csv" };
    const withHeading = { servers: ["a"], keys: { file: { ...file, field: "bob@corp.example" } } };
    expect(getShareableScenario(new Model(withHeading)).keys).toEqual({
      file: { name: "keys.csv" },
    });
    expect(getShareableScenario(new Model(markPublic(withHeading)))).toEqual(withHeading);
  });

  test("omits a followed key from a file, even if the file is no longer loaded", () => {
    const withFile = {
      servers: ["a"],
      keys: { file: { name: "keys.txt" } },
      view: { key: "from-the-file", step: 0 },
    };
    for (const file of [new Blob(["secret"]), undefined]) {
      expect(getShareableScenario(new Model(withFile, file)).view).toEqual({ step: 0 });
    }
  });
});

test("handles keep their order and never overlap, including across position zero", () => {
  const gap = 1 / 50;
  const positionLists = fc.array(fc.double({ min: 0, max: 0.9999, noNaN: true }), {
    minLength: 2,
    maxLength: 45,
  });
  fc.assert(
    fc.property(positionLists, (targets) => {
      const positions = spreadCircularPositions(
        targets.sort((a, b) => a - b),
        gap,
      );
      positions.forEach((position, index) => {
        expect((positions[index + 1] ?? positions[0] + 1) - position).toBeGreaterThan(gap - 1e-9);
      });
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(spreadCircularPositions([0.125, 0.5], 1 / 64)).toEqual([0.125, 0.5]);
});

test("numbers keep 64-bit precision, and percentages never round to 0% or 100%", () => {
  expect(formatNumber("18446744073709551615")).toBe("18,446,744,073,709,551,615");
  expect([0, 1e-7, 0.005, 0.137, 0.99999, 1].map(formatPercent)).toEqual([
    "0%",
    "<0.01%",
    "0.50%",
    "13.7%",
    ">99.9%",
    "100%",
  ]);
});
