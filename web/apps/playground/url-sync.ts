import type { KeyFiles } from "../../../wasm/runtime/key-file.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";
import { fromLink, RingshiftError, toLink } from "../../library/link/index.ts";
import type { ChangeKind, Model } from "../../shared/state/model.ts";
import { getShareableScenario, markPublic } from "../../shared/state/sharing.ts";
import { applyValidatedEdit } from "../../shared/state/validated-edit.ts";
import { getExtensionEntries } from "../../shared/ui/extensions.ts";
import { getEmbeddedFragment } from "./single-file.ts";

/** Browsers reject URLs that are much longer than this. */
export const MAX_LINK_LENGTH = 1_000_000;
/** Safari throws above 100 history writes in 10 seconds. */
const THROTTLE = { writes: 3, windowMs: 1000, pauseMs: 200 };

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The `history.state` of an entry. Unlike the URL, it includes private keys and the key file. */
interface HistoryState {
  document: Scenario;
  file: KeyFiles | undefined;
  /** The part of `document` that is in the URL. */
  shared?: Scenario;
}

interface PendingWrite {
  state: HistoryState;
  getFragment(): Promise<string>;
  push: boolean;
}

/** A well-formed link whose scenario fails validation; `cause` is the validation error. */
export class InvalidLinkScenarioError extends Error {}

/** Synchronizes the URL fragment and the session history with the model. */
export class UrlSync {
  readonly #model: Model;
  readonly #onError: (error: unknown) => void;
  readonly #queue: PendingWrite[] = [];
  #writeTimes: number[] = [];
  #route = "";
  #isRestoring = false;

  constructor(model: Model, onError: (error: unknown) => void) {
    this.#model = model;
    this.#onError = onError;
  }

  /** Restores the model from the current URL, then synchronizes in both directions. */
  async start(): Promise<void> {
    await this.#restoreFromUrl(location.hash.slice(1) || getEmbeddedFragment());
    this.#model.clearUndoHistory();
    this.#model.subscribe((change) => this.#handleChange(change));
    addEventListener("popstate", () => void this.#restoreFromUrl(location.hash.slice(1)));
  }

  async #restoreFromUrl(fragment: string): Promise<void> {
    const model = this.#model;
    const state: HistoryState | null = history.state;
    const [, tab, page] = /^([a-z]+)(?:\/([a-z\d-]*))?$/.exec(fragment) ?? [];
    this.#queue.length = 0;
    this.#isRestoring = true;
    try {
      markPublic(state?.shared ?? {});
      if (state?.document) model.open(state.document, state.file);
      else if (tab === "playground" || getExtensionEntries("tabs").some(({ name }) => name === tab))
        model.setView({ tab, page });
      else if (fragment) await this.#openLink(fragment);
      this.#route = this.#getRoute();
      this.#enqueueWrite(false);
    } catch (error) {
      // Leave the URL unchanged, so that the user can still copy or correct the link.
      this.#onError(error);
    }
    this.#isRestoring = false;
  }

  async #openLink(fragment: string): Promise<void> {
    const scenario = markPublic(await fromLink(fragment));
    try {
      await applyValidatedEdit(this.#model, (model) => model.open(scenario));
    } catch (error) {
      // If the engine failed to load, open the scenario unvalidated so that a retry can use it.
      if (!(error instanceof RingshiftError && /^(wasm|worker)-/.test(error.code)))
        throw new InvalidLinkScenarioError("", { cause: error });
      this.#model.open(scenario);
    }
  }

  /** Returns the tab and page. A change of route pushes a history entry. */
  #getRoute(): string {
    const { tab = "playground", page } = this.#model.view;
    return `${tab}/${page}`;
  }

  #handleChange(change: ChangeKind): void {
    if (change === "results" || this.#isRestoring) return;
    const route = this.#getRoute();
    this.#enqueueWrite(change === "open" || route !== this.#route);
    this.#route = route;
  }

  #enqueueWrite(push: boolean): void {
    const model = this.#model;
    const page = getPageFragment(model);
    const scenario = getShareableScenario(model);
    const getFragment = async () => page ?? tryEncodeLink(scenario);
    const state = {
      document: model.document,
      file: model.file,
      shared: scenario,
    };
    // Coalesce with the last queued write, except the head of the queue, which is in progress.
    const replaced = !push && this.#queue.length > 1 ? this.#queue.pop() : undefined;
    if (this.#queue.push({ state, getFragment, push: push || !!replaced?.push }) === 1)
      void this.#flushQueue();
  }

  /** A history write during a drag drops frames. */
  async #waitForGesturePause(): Promise<void> {
    const model = this.#model;
    for (let scenario: unknown; model.inGesture && scenario !== model.scenario;) {
      scenario = model.scenario;
      await sleep(THROTTLE.pauseMs);
    }
  }

  async #flushQueue(): Promise<void> {
    for (let write = this.#queue[0]; write; write = this.#queue[0]) {
      this.#writeTimes = this.#writeTimes.filter(
        (time) => time > performance.now() - THROTTLE.windowMs,
      );
      // Even without a pause, encode in another task than the edit and its render.
      await sleep(this.#writeTimes.length > THROTTLE.writes ? THROTTLE.pauseMs : 0);
      await this.#waitForGesturePause();
      const fragment = await write.getFragment();
      if (write !== this.#queue[0]) return;
      this.#queue.shift();
      this.#writeTimes.push(performance.now());
      try {
        history[write.push ? "pushState" : "replaceState"](write.state, "", `#${fragment}`);
      } catch (error) {
        this.#onError(error);
      }
    }
  }
}

/** Returns `TAB/PAGE` for a tab with pages, such as the course, whose URL omits the scenario. */
export function getPageFragment({ view: { tab, page } }: Model): string | undefined {
  const hasPages = getExtensionEntries("tabs").some(({ name, pages }) => pages && name === tab);
  return hasPages ? [tab, page].filter(Boolean).join("/") : undefined;
}

/**
 * Returns "" if the scenario is too large for a link; it is then stored only in `history.state`.
 */
async function tryEncodeLink(scenario: Scenario): Promise<string> {
  try {
    const link = await toLink(scenario);
    return link.length > MAX_LINK_LENGTH ? "" : link;
  } catch (error) {
    if (error instanceof RingshiftError) return "";
    throw error;
  }
}
