import { join } from "node:path";
import type { Plugin } from "vite";
import { compressChunk } from "./compress.ts";
import {
  addContentSecurityPolicy,
  applyDefaults,
  siteDirectory,
  webDirectory,
} from "./defaults.ts";
import { emitScenarioSchema } from "./json-schema.ts";
import { emitManual } from "./manual.ts";
import { rebuildWasm } from "./rebuild-wasm.ts";
import { emitServiceWorker } from "./service-worker.ts";

const ENTRIES = { index: "index.html", embed: "embed.html", figure: "apps/figure/index.ts" };

/**
 * What nearly every first diagram needs, with its imports. One chunk compresses better than several,
 * which matters for the figure's budget.
 */
const INITIAL_CHUNK = {
  name: "initial",
  test: /\/(ring-(view|diagram)|load-view|apps\/components|figure\/element|server-entry)\.ts$/,
};

const VERDICT_CHUNK = { name: "verdict", test: /\/verdict-view\.ts$/ };
const CONTROLS_CHUNK = { name: "controls", test: /\/(add|points)-control\.ts$/ };
/** The rest of the playground's first screen, in two requests instead of twenty-five. */
const EDITOR_CHUNK = {
  name: "editor",
  test: /\/((placement|replicas|servers|keys)-control|timeline-view|sizes-section|findings-button)\.ts$/,
};
const DETAILS_CHUNK = {
  name: "details",
  test: /\/((follow|magnifier)-view|handle-dragger|ring-explanation|overlays)\.ts$/,
};

/**
 * One figure.js serves both kinds of script tag. A module gets a static import, so the element is
 * defined before the page's own modules run; a classic script may not contain one, and reads the
 * last line as a division followed by a comment, where a module reads a regular expression. Naming
 * the entry's imports too saves a round trip.
 */
const createFigureLoader = (
  chunks: string[],
) => `// Defines <ringshift-figure>, as a classic script or as a module.
if (document.currentScript) for (const chunk of ${JSON.stringify(chunks)}) import(new URL(chunk, document.currentScript.src));
0 && await /1//1; ${chunks.map((chunk) => `import "./${chunk}";`).join(" ")}
`;

function emitFigureScript(): Plugin {
  return {
    name: "figure-script",
    generateBundle(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== "chunk" || !file.isEntry || file.name !== "figure") continue;
        const source = createFigureLoader([...file.imports, file.fileName]);
        this.emitFile({ type: "asset", fileName: "figure.js", source });
      }
    },
  };
}

export function createSiteConfig() {
  const input = Object.entries(ENTRIES).map(([name, file]) => [name, join(webDirectory, file)]);
  return applyDefaults({
    plugins: [
      rebuildWasm(),
      compressChunk(INITIAL_CHUNK.name),
      emitFigureScript(),
      emitScenarioSchema(),
      emitManual(),
      emitServiceWorker(),
      addContentSecurityPolicy([
        "default-src 'self'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "img-src 'self' data: blob:",
      ]),
    ],
    worker: { plugins: () => [compressChunk("basic.worker")] },
    server: { host: "127.0.0.1", port: Number(process.env.PORT) || 5173 },
    build: {
      outDir: siteDirectory,
      rolldownOptions: {
        input: Object.fromEntries(input),
        output: {
          codeSplitting: {
            groups: [INITIAL_CHUNK, VERDICT_CHUNK, CONTROLS_CHUNK, DETAILS_CHUNK, EDITOR_CHUNK],
          },
        },
      },
    },
  });
}
