import { fstatSync } from "node:fs";
import { type Cluster, createApi } from "../../../wasm/api/index.ts";
import { loadFull } from "../../../wasm/runtime/full.ts";
import { formatNumber } from "../../library/numbers.ts";
import { escapeControlCharacters } from "../../library/text.ts";
import { type Command, ExitStatus, writeOutput } from "./command.ts";
import { getErrorMessage, runWithLabel, UsageError } from "./errors.ts";
import { getPathLabel, openStream, readInput } from "./inputs.ts";
import { escapeSeparators, type KeyBatch, locateStream, toBinaryString } from "./key-batches.ts";
import {
  COMMON_OPTIONS_HELP,
  checkStandardInputCount,
  parseAnswers,
  parseArguments,
  withKeyFile,
} from "./options.ts";
import { runWithProgress } from "./progress.ts";
import { selectPool } from "./select-pool.ts";

const HELP = `Usage: ringshift locate CONFIG [KEY...] [options]

Prints a line for each key: the key, a tab, and its server's name, or "-" if it has no fixed owner.
CONFIG is a config, a scenario file, a link, or "-" for standard input. Without KEY and --keys,
the keys are read from standard input.

Options:
  --pool NAME          the upstream, backend or pool (default: the first that hashes)
  --json               print a JSON object on each line: key, server and alias
${COMMON_OPTIONS_HELP}

Examples:
  ringshift locate nginx.conf /img/1.png /img/2.png
  ringshift locate nutcracker.yml --pool sessions --keys keys.txt
  redis-cli --scan | ringshift locate cluster-nodes.txt | cut -f2 | sort | uniq -c

Exit status: 0 for success, 2 for bad input.
`;

const NO_OWNER = "-";

function createBatchFormatter({ servers }: Cluster, isJson: boolean): (batch: KeyBatch) => Buffer {
  if (isJson) {
    return ({ keys, owners }) => {
      const lines = keys.map((key, index) => {
        const { name = null, alias } = servers[owners[index] ?? -1] ?? {};
        const record = { key: Buffer.from(key, "latin1").toString(), server: name, alias };
        return `${JSON.stringify(record)}\n`;
      });
      return Buffer.from(lines.join(""));
    };
  }
  const suffixes = [NO_OWNER, ...servers.map(({ name }) => name)].map(
    (name) => `\t${toBinaryString(escapeControlCharacters(name))}\n`,
  );
  return ({ keys, owners }) => {
    const lines = keys.map((key, index) => key + suffixes[(owners[index] ?? -1) + 1]);
    return Buffer.from(lines.join(""), "latin1");
  };
}

export const runLocate: Command = async (args, { stdin, stdout, stderr }) => {
  const { values, positionals } = parseArguments(args, { pool: { type: "string" } });
  if (values.help) return writeOutput(stdout, [HELP]).then(() => ExitStatus.success);
  const [configArgument, ...operands] = positionals;
  if (configArgument === undefined) throw new UsageError("expected CONFIG, got no arguments");
  const keyArguments = operands.filter((operand) => operand !== "-");
  const keyPaths = values.keys ?? [];
  if (keyArguments.length < operands.length || operands.length + keyPaths.length === 0)
    keyPaths.push("-");
  checkStandardInputCount([configArgument, ...keyPaths]);
  const answers = parseAnswers(values.assume);

  const [engine, input] = await Promise.all([loadFull(), readInput(configArgument, stdin)]);
  const { scenario, warnings, cluster } = await runWithLabel(input.label, () => {
    const selected = selectPool(input, values.pool, answers);
    return { ...selected, cluster: createApi(engine).cluster(selected.scenario) };
  });
  const printWarning = (text: string) =>
    stderr.write(`ringshift locate: warning: ${escapeControlCharacters(text)}\n`);
  warnings.forEach(printWarning);

  async function* readBatches(): AsyncGenerator<KeyBatch> {
    if (keyArguments.length > 0) {
      const keys = keyArguments.map((key) => escapeSeparators(toBinaryString(key)));
      yield { keys, owners: cluster.locateAll(keyArguments) };
    }
    const context = { engine, scenario: withKeyFile(scenario, values), cluster };
    for (const path of keyPaths) {
      const stream = openStream(path, stdin);
      try {
        yield* locateStream(context, stream, path);
      } catch (cause) {
        if ((cause as NodeJS.ErrnoException).code === "EPIPE") throw cause;
        throw new Error(`${getPathLabel(path)}: ${getErrorMessage(cause)}`, { cause });
      } finally {
        // After an error, an open pipe would keep the process running.
        stream.destroy();
      }
    }
  }

  const formatBatch = createBatchFormatter(cluster, values.json ?? false);
  const isOutputFile = stdout.fd !== undefined && fstatSync(stdout.fd).isFile();
  let keyCount = 0;
  let unplacedCount = 0;
  let skippedLineCount = 0;
  await runWithProgress(stderr, "Locating", (onProgress) => {
    async function* formatBatches() {
      for await (const batch of readBatches()) {
        keyCount += batch.keys.length;
        skippedLineCount += batch.skippedLineCount ?? 0;
        unplacedCount += batch.owners.filter((owner) => owner < 0).length;
        // In a pipeline or on a terminal, a progress line would be mixed with the output.
        if (isOutputFile) onProgress({ keys: keyCount });
        yield formatBatch(batch);
      }
    }
    return writeOutput(stdout, formatBatches());
  });
  if (skippedLineCount > 0)
    printWarning(`Skipped malformed lines: ${formatNumber(skippedLineCount)}.`);
  if (unplacedCount > 0) {
    const counts = `${formatNumber(unplacedCount)} of ${formatNumber(keyCount)}`;
    printWarning(`${counts} keys have no fixed owner.`);
  }
  return ExitStatus.success;
};
