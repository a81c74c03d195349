// Writes wasm/generated/. It runs before `npm ci` on a fresh checkout, so it imports no package.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Catalogue } from "../types/catalogue.ts";
import { buildPreset } from "./cmake.ts";
import { getModifiedTime, logProgress, rootDirectory, runMain, runProgram } from "./process.ts";

export async function installPackages() {
  const installedTime = getModifiedTime(join(rootDirectory, "node_modules/.package-lock.json"));
  if (installedTime >= getModifiedTime(join(rootDirectory, "package-lock.json"))) return;
  logProgress("installing npm packages");
  await runProgram("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-dry-run"]);
}

function summarizeCatalogue({ rules, defaults }: Catalogue) {
  const summaries = rules.map(
    ({ type, options, fields, checked, nearestPoint, consistentOptions }) => {
      const findOption = (name: string) => options.find((option) => option.name === name);
      const summary = {
        nearestPoint,
        consistentOptions,
        defaultPoints: findOption("points")?.default,
        defaultSpace: findOption("space")?.default,
        supportsPins: fields.includes("pins") || undefined,
        hasTextbookHash: (!checked && !!findOption("hash")) || undefined,
      };
      return [type, summary] as const;
    },
  );
  const algorithms = summaries.filter(([, summary]) => JSON.stringify(summary) !== "{}");
  return { defaults, algorithms: Object.fromEntries(algorithms) };
}

/** Leaves an unchanged file alone, so that the development server does not reload. */
function writeGeneratedJson(name: string, value: unknown) {
  const [file, text] = [join(rootDirectory, "wasm/generated", name), JSON.stringify(value)];
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

/** Forms are generated from this file, so the first diagram does not wait for the full module. */
async function writeCatalogue() {
  const { executeTask } = await import("../runtime/driver.ts");
  const { loadFull } = await import("../runtime/full.ts");
  const request = { name: "catalogue" as const, scenario: { servers: [] }, params: {} };
  const catalogue = await executeTask(await loadFull(), request);
  writeGeneratedJson("catalogue.json", catalogue);
  writeGeneratedJson("catalogue-summary.json", summarizeCatalogue(catalogue));
}

export async function buildWasm() {
  const preset = process.env.RINGSHIFT_QUICK ? "wasm-quick" : "wasm";
  await Promise.all([installPackages(), buildPreset(preset)]);
  await writeCatalogue();
}

if (import.meta.main) await runMain(buildWasm);
