// The commands as whole processes, which only the Node.js host can start.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { rootDirectory } from "../../wasm/toolchain/process.ts";
import { benchDirectory } from "./baselines.mjs";
import { createJoinScenario, createScalingRow } from "./features.mjs";
import { createServerNames, encodeKeyLines } from "./inputs.mjs";
import { getCombinedLog } from "./key-file-inputs.mjs";
import { measureBestTime } from "./timing.mjs";

const CLI_PATH = join(rootDirectory, "web/cli/ringshift.mjs");

const createCommand =
  (...args) =>
  () =>
    execFileSync(process.execPath, [CLI_PATH, ...args], { maxBuffer: 1 << 30 });

function writeInput(name, content) {
  const path = join(benchDirectory, name);
  writeFileSync(path, content);
  return path;
}

function writeConfig(serverCount, weight = 1) {
  const lines = createServerNames({ servers: serverCount }).map(
    (name) => `  server ${name} weight=${weight};\n`,
  );
  const config = `upstream cache {\n  hash $request_uri consistent;\n${lines.join("")}}\n`;
  return writeInput(`nginx-${serverCount}.conf`, config);
}

const locateRow = {
  benchmark: "`ringshift locate`, one key",
  baseline: "`node -e 0`",
  unit: "ms",
  async *samples() {
    for (const serverCount of [10, 100]) {
      const locate = createCommand("locate", writeConfig(serverCount), "/img/1.png");
      yield {
        input: `${serverCount} servers`,
        value: await measureBestTime(locate, 10),
        baselineValue: await measureBestTime(() => execFileSync(process.execPath, ["-e", "0"]), 10),
      };
    }
  },
};

export const commandRows = [
  locateRow,
  createScalingRow("`ringshift locate`, a log of 100,000 lines", (scale) =>
    createCommand("locate", writeConfig(100), "--keys", getCombinedLog(1e5 * scale)),
  ),
  createScalingRow("`ringshift check`, 100 servers", (scale) =>
    createCommand("check", writeConfig(100 * scale), writeConfig(101 * scale)),
  ),
  createScalingRow("`ringshift check`, a log of 100,000 lines", (scale) =>
    createCommand(
      "check",
      writeConfig(100),
      writeConfig(101),
      "--keys",
      getCombinedLog(1e5 * scale),
    ),
  ),
  createScalingRow("`ringshift identify`, 20 servers, 400 observations", (scale) => {
    const keys = writeInput("probes.txt", encodeKeyLines({ shape: "url", count: 400 * scale }));
    const observations = createCommand("locate", writeConfig(20 * scale), "--keys", keys)();
    return createCommand(
      "identify",
      writeInput("servers.txt", createServerNames({ servers: 20 * scale }).join("\n")),
      writeInput("observations.tsv", observations),
    );
  }),
  createScalingRow("`ringshift plan`, 10 servers and 2 joins", (scale) =>
    createCommand(
      ...["plan", writeConfig(10 * scale, 8), writeConfig(12 * scale, 8), "--key-count=1e6"],
      ...["--rate=100000", "--hit-rate=0.95", "--database-rate=9000"],
    ),
  ),
  createScalingRow("`ringshift render`, 100 servers", (scale) => {
    const scenario = JSON.stringify(createJoinScenario(100 * scale, 1e5 * scale));
    return createCommand("render", writeInput("scenario.json", scenario));
  }),
];
