import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { rootDirectory } from "../../wasm/toolchain/process.ts";
import { mutateJson, mutateText, recordings } from "./inputs.js";

const SEEDS = 4000;
const { rules } = JSON.parse(
  readFileSync(join(rootDirectory, "wasm/generated/catalogue.json"), "utf8"),
);

const between = (min, max) => fc.integer({ min, max });
const few = (item, maxLength = 2) => fc.array(item, { maxLength });

/** An object in which each field is present one time in `rarity`. */
function some(fields, rarity = 3) {
  const absent = { arbitrary: fc.constant(undefined), weight: rarity - 1 };
  const entries = Object.entries(fields).map(([name, value]) => [name, fc.oneof(absent, value)]);
  return fc.record(Object.fromEntries(entries));
}

function optionValue({ kind, choices, min = 0, max = 1000, default: usual }) {
  if (kind === "choice") return fc.constantFrom(...choices);
  if (kind === "flag") return fc.boolean();
  if (kind === "text") return fc.constantFrom("", "{}", "{name}", "{i}", "{name}-{i}", "::");
  const fractions = kind === "number" ? [min + 0.25] : [];
  return fc.constantFrom(min, min + 1, Math.min(max, min + 11), usual ?? min, ...fractions);
}

const algorithm = fc.oneof(
  ...rules.map(({ type, options }) =>
    some(Object.fromEntries(options.map((option) => [option.name, optionValue(option)]))).map(
      (values) => ({ type, ...values }),
    ),
  ),
);

const identity = fc.constantFrom("a:1", "b:2", "c:3");
const key = fc.constantFrom("1", "k", "{tag}k", "/a/b?c", "键", "");
const serverFields = some(
  {
    weight: fc.constantFrom(0, 1, 2, 3, 0.5),
    zone: fc.constantFrom("east", "west"),
    down: fc.boolean(),
    standbys: fc.nat(2),
    tokens: few(fc.nat(9)),
    pins: fc.constant({ 1: 1 }),
    id: between(1, 5),
    backup: fc.boolean(),
    slots: few(fc.tuple(fc.nat(50), between(50, 99)), 1),
    priority: fc.nat(1),
    localityWeight: fc.nat(2),
  },
  12,
);
const server = (name) => serverFields.map((fields) => ({ name, ...fields }));
const servers = fc.tuple(server("a:1"), server("b:2"), server("c:3"));

const keyExpression = fc.constantFrom(
  ...["$request_uri", "$uri$is_args$args", "u:$arg_id", "$host$cookie_id", "$binary_remote_addr"],
  ...["$binary_remote_addr$urlp_val_id", "$haproxy_origin$haproxy_path$haproxy_query"],
  ...["$url_param_id", "$urlp_val_id", "$req_hdr_user_agent", "$scheme$request_method", "$", ""],
);
const keyType = fc.constantFrom("text", "ip", "int32", "int64", "uuid", "hex", "text,int32");

const step = some(
  {
    keyExpression,
    keyType,
    algorithm,
    servers: servers.chain((list) => fc.shuffledSubarray(list)),
    remove: few(identity, 1),
    add: fc.nat(99).chain((number) => few(server(`new:${number}`), 1)),
    update: few(identity.chain(server), 1),
    fail: few(identity, 3),
    recover: few(identity),
    set: few(fc.tuple(key, key)),
    get: few(key),
    over: fc.nat(3),
  },
  7,
);

const generated = fc.record({
  algorithm,
  servers,
  replicas: fc.constantFrom(1, 1, 1, 2, 5),
  quorum: fc.constantFrom(null, {}, { read: 1, write: 1, hintedHandoff: true }),
  keys: fc.oneof(
    fc.record({ pattern: fc.constantFrom("{n}", "{uuid}", "k{hex}"), count: fc.nat(200) }),
    fc.record({ list: few(key, 6) }),
  ),
  steps: few(step, 3),
  traffic: fc.record({
    seconds: between(1, 6),
    rate: between(1, 200),
    writes: fc.constantFrom(0, 0.5, 1),
    cacheKeys: between(1, 50),
    databaseRate: between(1, 200),
    serverRate: between(1, 200),
  }),
});

const recorded = fc
  .constantFrom(...recordings.filter(({ scenario }) => JSON.stringify(scenario).length < 3000))
  .map(({ scenario }) => ({ ...scenario, keys: { pattern: "{n}", count: 50 } }));

const atStep = { step: fc.nat(1) };
const fraction = fc.constantFrom(0, 1e-9, 0.5, 1);
const PARAMS = {
  outline: atStep,
  scene: {
    ...atStep,
    bins: between(1, 300),
    maxPoints: fc.nat(600),
    dots: fc.nat(50),
    window: fc.record({ from: fraction, span: fraction }),
    follow: key,
  },
  ranges: atStep,
  simulate: { flowLimit: fc.nat(3) },
  traffic: {},
  replay: {},
  keyFormat: {},
  keyTexts: { ...atStep, limit: fc.nat(5) },
  keyOwners: atStep,
  keyPreview: { ...atStep, count: fc.nat(5) },
  movedKeys: atStep,
  findings: atStep,
  sweep: { ...atStep, points: few(between(1, 20)), namings: between(1, 3), seed: fc.nat() },
  fewestPoints: { ...atStep, tolerance: fraction, confidence: fraction },
  placeTokens: { ...atStep, points: between(1, 8), weight: fc.nat(2), name: identity },
  risk: { ...atStep, failures: few(fc.nat(4)), keyLimit: fc.nat(100) },
};

const task = fc.oneof(
  ...Object.entries(PARAMS).map(([name, fields]) =>
    fc.record({ name: fc.constant(name), params: some(fields, 2) }),
  ),
);

/** Format, field, and a file to start from. */
const KEY_FILES = [
  ["lines", undefined, "\ufeffa\r\n\nb\n键"],
  ["lines", undefined, "1\n::1\n192.0.2.1\n0xcafe\n41424344-4546-4748-494a-4b4c4d4e4f50\n"],
  ["redis", undefined, "me@box:~$ redis-cli --scan\na\n```\n"],
  ["redis-report", undefined, '--- Top 10 key sizes ---\n  1 1K hash "a"\n\n'],
  ["redis-monitor", undefined, '1.2 [0 [::1]:5] "eval" "x" "1" "a"\n1.3 [0 lua] "mset" "b" "c"\n'],
  [
    "json-lines",
    undefined,
    '{"a":[1,{}],"request":{"uri":"/\\ud83d\\ude00?id=1"},"ip":"[::1]:2"}\n',
  ],
  ["json-lines", "key", '{"key":"a\\"b","host":null}\n'],
  ["w3c", undefined, "#Fields: c-ip cs-uri-stem cs-uri-query cs(Cookie)\n::1\t/%25\tid=1\tid=2\n"],
  ...[
    '<134>Jan 7 lb haproxy[9]: ::1:46 [07/Jan] f b/s 0/0 200 - {a} "GET http://h/#C3?id=1;a HTTP/1.1"',
    '1.2.3.4 - - [07/Jan] "GET /a/../%2e HTTP/1.1" 200 9 "" "" 4 6 "f" "b" "s" 0',
    "1.2.3.4:33 [05/Mar] f b/s 0/0/5 212 -- 0/0/0/0/3 0/0",
    '[2024] "GET /a?id=1 HTTP/2" 200 - 0 1 2 1 "::1,1.2.3.4" "curl" "4f" "H:80" "1.2.3.4:80"',
    'h2 2024 lb 1.2.3.4:28 - 0 0 0 200 200 0 5 "GET https://h:443/a?id=1 HTTP/2.0" "curl"',
    'h.test 1.2.3.4:5 GET /a?id=1 HTTP/1.1 "id=\\x22;a"',
  ].map((line) => ["access-log", undefined, `${line}\n`]),
  ["redis", undefined, '1) "user:1"\n2) "a\\xff\\"b"\n'],
  ["redis-report", undefined, "database,type,key,size_in_bytes\n0,string,user:1,56\n"],
  ["metadump", undefined, "key=a%20b exp=-1 la=1 cas=2 fetch=no cls=1 size=63\nEND\n"],
  ...["uri", "path", "decoded-path", "client"].map((field) => [
    "access-log",
    field,
    '10.0.0.1 - - [02/Jan/2025:10:00:00 +0000] "GET /a\\x22?b=1 HTTP/1.1" 200 5 "-" "curl"\n',
  ]),
  ...["key", 2].map((field) => ["csv", field, 'id,key\r\n1,"a,""b""\nc"\r\n2,d\r\n']),
  ["cache-trace", undefined, "0,q:q:1:8WTf,17,213,4,get,0\n"],
];

const logFormat = fc.record({
  template: fc.constantFrom('$http_host $remote_addr:$_ $request "$http_cookie"', '{"$_":"$uri"'),
  escape: fc.constantFrom("default", "json", "none", "haproxy"),
});

const REQUESTS = {
  scenarios: fc
    .tuple(task, fc.oneof(generated, generated, mutateJson(fc.oneof(generated, recorded))))
    .map(([{ name, params }, scenario]) => ({ name, params, scenario, file: "" })),
  keys: fc.constantFrom(...KEY_FILES).chain(([format, field, text]) =>
    fc.record({
      name: fc.constantFrom(
        "simulate",
        "keyFormat",
        "keyPreview",
        "keyTexts",
        "keyOwners",
        "movedKeys",
        "findings",
      ),
      params: fc.constant({}),
      scenario: fc
        .tuple(
          some({ keyExpression, keyType, logFormat }),
          some({ keyExpression, keyType }, 5),
          some({ format: fc.constant(format), header: fc.boolean() }, 2),
        )
        .map(([encoding, stepEncoding, file]) => ({
          algorithm: { type: "modulo" },
          servers: ["a"],
          steps: [{ add: ["b"], ...stepEncoding }],
          keys: { file: { ...file, field } },
          ...encoding,
        })),
      file: mutateText([text.repeat(2)]),
    }),
  ),
};

/** Mutating bytes rarely finds a valid scenario, so libFuzzer starts from many fresh ones. */
export async function writeSeeds(target, folder) {
  const requests = await fc.sample(REQUESTS[target], { numRuns: SEEDS });
  requests.forEach(({ name, params, scenario, file }, index) => {
    const lines = [name, JSON.stringify(params), JSON.stringify(scenario), file];
    writeFileSync(join(folder, `seed-${index}`), lines.join("\n"));
  });
}
