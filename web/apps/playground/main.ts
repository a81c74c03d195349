import { Model } from "../../shared/state/model.ts";
import { registerExtensions } from "../../shared/ui/extensions.ts";
import { defineElement } from "../../shared/ui/model-element.ts";
import { registerComponents } from "../components.ts";
import { App } from "./app.ts";
import { EXTENSIONS } from "./extensions.ts";
import { restoreLanguage } from "./language-preference.ts";
import { enableOfflineUse } from "./offline.ts";
import { UrlSync } from "./url-sync.ts";

async function startApp(): Promise<void> {
  registerComponents();
  registerExtensions(EXTENSIONS);
  // Few enough virtual nodes that each one is distinguishable in the diagram.
  const model = new Model({
    algorithm: { type: "ring", points: 6 },
    servers: ["cache-a", "cache-b", "cache-c", "cache-d"],
  });
  model.results.includeBaseline();
  const app = Object.assign(document.createElement(defineElement("app", App)) as App, { model });
  restoreLanguage();
  await new UrlSync(model, (error) => app.showError(error)).start();
  document.body.replaceChildren(app);
  // Neither the development server nor the single-file playground has a service worker.
  if (import.meta.env.MODE === "production") enableOfflineUse(model);
}

void startApp();
