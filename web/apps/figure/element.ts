import { html, LitElement, nothing, type PropertyDeclarations } from "lit";
import type { RingshiftError } from "../../../wasm/runtime/errors.ts";
import type { MoveReport, StateReport } from "../../../wasm/types/report.ts";
import type { Scenario, Step } from "../../../wasm/types/scenario.ts";
import { toLink } from "../../library/link/encode.ts";
import { createTranslator } from "../../shared/i18n/translator.ts";
import type { Command } from "../../shared/state/figure-command.ts";
import type { Model } from "../../shared/state/model.ts";
import type { ResultSnapshot } from "../../shared/state/results.ts";
import { getShareableScenario } from "../../shared/state/sharing.ts";
import { renderError } from "../../shared/ui/fragments.ts";
import { views } from "../../shared/ui/registry.ts";
import { preloadEngine } from "../../shared/worker/pool.ts";
import { detectColorScheme } from "./color-scheme.ts";
import { parseCommand } from "./command.ts";
import { CONTENT_ATTRIBUTES, type Contents, readContents } from "./contents.ts";
import { findCommandElement, findValueElements, writeValues } from "./host-bindings.ts";
import { renderContents } from "./layout.ts";
import { messages } from "./messages.ts";
import { getPlaygroundUrl, withMatchingTab } from "./playground-url.ts";
import { FigureSession } from "./session.ts";
import { SETTING_NAMES } from "./settings.ts";
import { type AssignedScenario, cloneJson, readAuthoredScenario } from "./source.ts";
import { figureStyles } from "./styles.ts";

/** The `detail` of `ringshift-ready` and `ringshift-change`. */
export interface FigureState {
  scenario: Scenario;
  step: number;
  /** The number of keys counted, and whether they are a sample of the first keys. */
  keys: number;
  sampled: boolean;
  state: StateReport;
  /** The movement caused by the selected step; undefined in the initial state. */
  move: MoveReport | undefined;
}

/** The `detail` of `ringshift-error`. */
export type FigureErrorDetail = Pick<RingshiftError, "code" | "path" | "message">;

const SCENARIO_ATTRIBUTES = [...SETTING_NAMES, "link"];

/**
 * An interactive figure. docs/figure.md lists its attributes, parts and custom properties.
 * @fires ringshift-ready - after the first result for a scenario is rendered
 * @fires ringshift-change - after each subsequent result
 * @fires ringshift-error - on invalid markup, an invalid step or an engine failure
 */
export class RingshiftFigure extends LitElement {
  static override styles = figureStyles;
  // Declared so that Lit keeps values that were assigned before the element was defined.
  static override properties: PropertyDeclarations = {
    scenario: { attribute: false, noAccessor: true },
    step: { attribute: false, noAccessor: true },
  };

  static override get observedAttributes(): string[] {
    RingshiftFigure.finalize();
    return [...SCENARIO_ATTRIBUTES, ...CONTENT_ATTRIBUTES, "theme", "playground"];
  }

  readonly #t = createTranslator(this, messages);
  #assigned: AssignedScenario | undefined;
  #contents: Contents | undefined;
  #session: FigureSession | undefined;
  /** Whether the attributes or children changed after `#session` was created. */
  #stale = true;
  #pendingLink: Promise<void> | undefined;
  #isActivated = false;
  #stopSession: (() => void) | undefined;
  #removeListeners: (() => void) | undefined;
  #error: unknown;
  #reportedError: unknown;
  #publishedSnapshot: ResultSnapshot | undefined;
  #link = "";

  /** A copy of the current scenario. Assigning one discards the figure's state. */
  get scenario(): Scenario | undefined {
    const document = this.#resolveSession()?.model.document;
    return cloneJson(document ?? this.#assigned?.scenario);
  }

  set scenario(scenario: Scenario | undefined) {
    this.#assigned = scenario && { scenario, changedAttributes: new Set() };
    this.#invalidate();
  }

  /** The number of steps applied in the selected state. */
  get step(): number {
    return this.#resolveSession()?.model.step ?? 0;
  }

  set step(step: number) {
    // Frameworks may assign `step="2"` as a property before the scenario is loaded.
    if (this.hasUpdated) void this.#runCommand(() => ({ goto: Number(step) }));
    else this.setAttribute("step", String(step));
  }

  /**
   * Inserts `step` after the selected step. Resolves to true once rendered, or false if invalid.
   */
  apply(step: Step | Step[]): Promise<boolean> {
    return this.#runCommand(() => ({ step: cloneJson(step) }));
  }

  /** Restores the authored scenario. */
  reset(): Promise<boolean> {
    return this.#runCommand(() => ({ reset: true }));
  }

  override attributeChangedCallback(
    name: string,
    oldValue: string | null,
    value: string | null,
  ): void {
    if (oldValue === value) return;
    if (name === "link") this.#assigned = undefined;
    this.#assigned?.changedAttributes.add(name);
    if (SCENARIO_ATTRIBUTES.includes(name)) this.#invalidate();
    if (CONTENT_ATTRIBUTES.includes(name)) {
      this.#contents = undefined;
      if (this.#session) this.#error = undefined;
    }
    if (name === "theme") this.#updateColorScheme();
    this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const root = this.getRootNode();
    const onClick = (event: Event) => this.#onClick(event);
    const mutationObserver = new MutationObserver(() => this.#invalidate());
    const visibilityObserver = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#activate(),
      { rootMargin: "200px" },
    );
    root.addEventListener("click", onClick);
    mutationObserver.observe(this, { childList: true, characterData: true, subtree: true });
    for (const element of [this, ...findValueElements(this)]) visibilityObserver.observe(element);
    this.#removeListeners = () => {
      root.removeEventListener("click", onClick);
      mutationObserver.disconnect();
      visibilityObserver.disconnect();
    };
    // The observer first reports after a frame, and a link must be decoded; the worker need not wait.
    preloadEngine(() => {
      const { width, top } = this.getBoundingClientRect();
      return width > 0 && top >= 0 && top < innerHeight;
    });
    this.#updateColorScheme();
    this.#connectSession();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#removeListeners?.();
    this.#connectSession();
  }

  override render(): unknown {
    const t = this.#t;
    const session = this.#session;
    const model = this.#isActivated ? session?.model : undefined;
    const error = this.#isActivated ? (this.#error ?? model?.results.error) : undefined;
    const isLoading = !error && !model?.results.snapshot;
    const playgroundUrl = getPlaygroundUrl(this.getAttribute("playground"));
    return html`<span class="probe" @transitionend=${this.#updateColorScheme}></span>
      <div class="frame" part="frame" role="group" aria-label=${t("figure")} aria-busy=${isLoading}>
        ${this.#contents && renderContents(this.#contents, model, t("details"))}
        ${isLoading ? html`<p class="loading">${t(session || this.#pendingLink ? "loading" : "empty")}</p>` : nothing}
        <div class="message" part="message">${renderError(t, error)}</div>
        <div class="bar" part="bar">
          ${session?.isModified ? html`<button class="quiet" part="reset" @click=${this.reset}>↺ ${t("reset")}</button>` : nothing}
          ${model?.missingFile ? html`<span class="muted clip" title=${t("missingKeys")}>${t("missingKeys")}</span>` : nothing}
          ${playgroundUrl !== undefined && this.#link ? html`<a part="open" href="${playgroundUrl}#${this.#link}" target="_blank" rel="noopener">${t("open")} <span aria-hidden="true">↗</span></a>` : nothing}
        </div>
      </div>`;
  }

  protected override willUpdate(): void {
    const session = this.#resolveSession();
    if (this.#contents) return;
    this.#contents = readContents(this, session?.authored, (error) => this.#setError(error));
    if (!session) return;
    session.model.draggable = this.#contents.draggable;
    if (this.#contents.views.includes("moved")) session.model.results.includeBaseline();
    session.model.notify();
  }

  protected override updated(): void {
    const error = this.#error ?? this.#session?.model.results.error;
    if (!this.#isActivated || error === this.#reportedError) return;
    this.#reportedError = error;
    if (error) this.#emitError(error);
  }

  #invalidate(): void {
    this.#stale = true;
    this.requestUpdate();
  }

  /** Returns the session, recreating it if the markup changed. A link is decoded asynchronously. */
  #resolveSession(): FigureSession | undefined {
    if (!this.#stale) return this.#session;
    this.#stale = false;
    this.#error = undefined;
    this.#pendingLink = undefined;
    try {
      const scenario = readAuthoredScenario(this, this.#assigned);
      if (scenario instanceof Promise) {
        const pendingLink: Promise<void> = scenario
          .then(
            (linked) => this.#pendingLink === pendingLink && this.#openSession(linked),
            (error) => this.#pendingLink === pendingLink && this.#setError(error),
          )
          .then(() => {});
        this.#pendingLink = pendingLink;
      } else if (scenario) this.#openSession(scenario);
    } catch (error) {
      this.#setError(error);
    }
    return this.#session;
  }

  #openSession(scenario: Scenario): void {
    const snapshot = this.#session?.model.results.snapshot;
    this.#session = new FigureSession(scenario);
    // Keep the previous result until the new one arrives, to avoid flicker on attribute changes.
    this.#session.model.results.snapshot = snapshot;
    this.#publishedSnapshot = undefined;
    this.#contents = undefined;
    this.#connectSession();
  }

  #setError(error: unknown): void {
    this.#error = error;
    this.requestUpdate();
  }

  #activate(): void {
    if (this.#isActivated) return;
    this.#isActivated = true;
    this.#updateColorScheme();
    this.#connectSession();
  }

  #connectSession(): void {
    const stopPrevious = this.#stopSession;
    const shouldRun = this.#isActivated && this.isConnected;
    this.#stopSession = shouldRun ? this.#session?.start(() => this.#onModelChange()) : undefined;
    stopPrevious?.();
    this.requestUpdate();
  }

  #updateColorScheme(): void {
    if (!this.isConnected) return;
    const theme = this.getAttribute("theme");
    this.setAttribute(
      "scheme",
      theme === "dark" || theme === "light" ? theme : detectColorScheme(this),
    );
    this.#session?.model.notify();
  }

  #onClick(event: Event): void {
    const button = findCommandElement(this, event);
    if (!button) return;
    // Prevent navigation by a link or submission by a form button.
    event.preventDefault();
    const isDoubleClick = (event as MouseEvent).detail > 1;
    if (!isDoubleClick) void this.#runCommand(() => parseCommand(button));
  }

  async #runCommand(getCommand: () => Command): Promise<boolean> {
    this.#resolveSession();
    this.#activate();
    if (this.#pendingLink) await this.#pendingLink;
    if (!this.#session) return false;
    try {
      this.#setError(undefined);
      await this.#session.run(getCommand());
    } catch (error) {
      this.#setError(error);
    }
    await this.updateComplete;
    return !this.#error;
  }

  #onModelChange(): void {
    this.requestUpdate();
    const model = this.#session?.model;
    const { snapshot, busy, error } = model?.results ?? {};
    if (!model || !snapshot || busy || error || snapshot === this.#publishedSnapshot) return;
    const previous = this.#publishedSnapshot;
    this.#publishedSnapshot = snapshot;
    if (previous) this.#error = undefined;
    const onError = (cause: unknown) => this.#setError(cause);
    writeValues(this, model, snapshot, onError).catch(onError);
    void this.#publishState(snapshot, model, previous);
  }

  async #publishState(
    snapshot: ResultSnapshot,
    model: Model,
    previous: ResultSnapshot | undefined,
  ): Promise<void> {
    const scenario = model.document;
    const { state, move, sampled, report, scene } = snapshot;
    const linked = withMatchingTab(getShareableScenario(model), this.#contents?.views ?? []);
    const link = await toLink(linked).catch(() => "");
    if (snapshot === this.#publishedSnapshot) this.#link = link;
    if (!previous)
      await Promise.allSettled(this.#contents?.views.map((name) => views.load(name)) ?? []);
    this.requestUpdate();
    await this.updateComplete;
    const detail = { scenario, step: scene.outline.step, keys: report.keys, sampled, state, move };
    this.#emit(previous ? "change" : "ready", structuredClone(detail) satisfies FigureState);
  }

  #emitError(error: unknown): void {
    const { code = "unknown", path = "", message } = error as RingshiftError;
    this.#emit("error", { code, path, message } satisfies FigureErrorDetail);
  }

  #emit(name: string, detail: unknown): void {
    this.dispatchEvent(
      new CustomEvent(`ringshift-${name}`, { detail, bubbles: true, composed: true }),
    );
  }
}
