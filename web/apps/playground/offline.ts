import type { Model } from "../../shared/state/model.ts";

/** The rest of the first screen loads in this time, without competing with the precache. */
const REGISTRATION_DELAY_MS = 1000;

/** Registers the service worker, which precaches the site, after the first exact result. */
export function enableOfflineUse(model: Model): void {
  const unsubscribe = model.subscribe(() => {
    // The precache would halve the speed of a count that is in progress.
    if (!model.results.snapshot || model.results.progress) return;
    unsubscribe();
    setTimeout(() => void registerServiceWorker(), REGISTRATION_DELAY_MS);
  });
}

async function registerServiceWorker(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // An insecure origin or a privacy setting: the page then loads code on demand.
  }
}
