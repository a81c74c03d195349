import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { KeyFileControl } from "../../components/controls/key-file-control.ts";
import { renderUndoRedo } from "../../components/controls/undo-redo.ts";
import { renderGoalControl } from "../../features/challenge/elements.ts";
import { MAX_LANES } from "../../library/diagram/ring/bands.ts";
import { formatBytes } from "../../library/numbers.ts";
import { createTranslator } from "../../shared/i18n/translator.ts";
import { PASTED_KEYS } from "../../shared/state/sharing.ts";
import { getExtensionEntries } from "../../shared/ui/extensions.ts";
import { truncateText } from "../../shared/ui/fragments.ts";
import { lazyElement } from "../../shared/ui/lazy.ts";
import { defineElement, ModelElement } from "../../shared/ui/model-element.ts";
import { controls, views } from "../../shared/ui/registry.ts";
import { Introduction } from "./introduction.ts";
import { watchMediaQuery } from "./media-query.ts";
import { messages } from "./messages.ts";
import { playgroundStyles } from "./playground.styles.ts";

defineElement("introduction", Introduction);
defineElement("key-file", KeyFileControl);

/** Stale results are dimmed only after this delay, which prevents a flicker. */
const DIM_DELAY_MS = 500;

/** The Playground tab: the controls, the diagram, the results and the timeline. */
export class Playground extends ModelElement {
  static override styles = [ModelElement.styles, playgroundStyles];

  readonly #t = createTranslator(this, messages);
  readonly #wideQuery = watchMediaQuery(this, "(min-width: 1100px)");
  readonly #phoneQuery = watchMediaQuery(this, "(max-width: 719px)");
  #advancedOpen = false;
  #isDimmed = false;
  #dimTimer: ReturnType<typeof setTimeout> | undefined;
  #timedSnapshot: unknown;

  get #isStale(): boolean {
    const { busy, error } = this.model.results;
    return busy || !!error;
  }

  /** Uses a timer, because a delayed CSS transition would create compositor layers on each edit. */
  protected override willUpdate(): void {
    if (!this.#isStale || this.snapshot !== this.#timedSnapshot) {
      clearTimeout(this.#dimTimer);
      this.#dimTimer = undefined;
      this.#isDimmed = false;
    }
    this.#timedSnapshot = this.snapshot;
    if (!this.#isStale) return;
    this.#dimTimer ??= setTimeout(() => {
      this.#isDimmed = true;
      this.requestUpdate();
    }, DIM_DELAY_MS);
  }

  protected override render(): unknown {
    return html`<ringshift-introduction ?hidden=${this.#isChallenge} .model=${this.model}></ringshift-introduction>${this.#renderLayout()}`;
  }

  /** A challenge replaces the controls with those of the edits that it allows. */
  get #isChallenge(): boolean {
    return !!this.model.scenario.goal;
  }

  /** Marks results that do not belong to the scenario: they are being replaced, or that failed. */
  get #staleClass(): string {
    return this.#isDimmed ? "stale dimmed" : this.#isStale ? "stale" : "";
  }

  #renderLayout(): unknown {
    const t = this.#t;
    const [diagramArea, results, timeline] = [
      this.#renderDiagramArea(),
      this.#renderResults(),
      this.#renderTimeline(),
    ];
    const controls = html`<section class="controls" aria-label=${t("controls")}>${this.#renderControls()}</section>`;
    if (this.#wideQuery.matches) return html`${controls}${diagramArea}${results}${timeline}`;
    if (this.#isChallenge)
      return html`<div class="edits">${renderGoalControl(this.model)}</div>${diagramArea}${timeline}${results}`;
    // On a phone, the controls follow the diagram and are collapsed so that the results stay
    // visible.
    const collapsedControls = html`<details class="collapsible" ?open=${Object.hasOwn(this.model.scenario.keys ?? {}, "file")}><summary>${t("controls")}</summary>${controls}</details>`;
    return html`${diagramArea}${timeline}${this.#phoneQuery.matches ? collapsedControls : controls}${results}`;
  }

  #renderSections(list: "results" | "keys" | "advanced"): unknown {
    const { model } = this;
    const visibleEntries = getExtensionEntries(list).filter(({ when }) => when?.(model) ?? true);
    return repeat(
      visibleEntries,
      ({ name }) => name,
      ({ name, load }) => lazyElement(`${name}-${list}`, load, model),
    );
  }

  #renderControls(): unknown {
    const { model } = this;
    const renderControl = (name: string) => controls.render(name, model);
    if (this.#isChallenge) return renderGoalControl(model);
    const onToggle = ({ target }: Event) => {
      this.#advancedOpen = (target as HTMLDetailsElement).open;
      this.requestUpdate();
    };
    return html`<div class="group">${renderControl("placement")}${renderControl("points")}${renderControl("replicas")}</div>
      <div class="group">${this.#wideQuery.matches ? renderControl("add") : nothing}${renderControl("servers")}</div>
      <div class="group tight">${renderControl("keys")}<ringshift-key-file .model=${model}></ringshift-key-file>${this.#renderSections("keys")}</div>
      <details .open=${this.#advancedOpen} @toggle=${onToggle}><summary>${this.#t("advanced")}</summary>
        ${this.#advancedOpen ? html`<div class="group">${renderControl("options")}${this.#renderSections("advanced")}</div>` : nothing}
      </details>`;
  }

  #renderDiagramArea(): unknown {
    const { model, snapshot } = this;
    const t = this.#t;
    const { kind, band, space = 0 } = snapshot?.scene.now ?? {};
    const lanes = model.view.lanes === true;
    const serverCount = snapshot?.state.servers.length ?? 0;
    return html`<section class="diagram-area" aria-label=${t("diagram")}>
      <div class="diagram ${this.#staleClass}">${views.render("ring", model)}</div>
      ${snapshot ? nothing : html`<p class="waiting muted">${t(model.results.error ? "unavailable" : "waiting")}</p>`}
      ${
        kind === "ring" && serverCount > 1 && serverCount <= MAX_LANES
          ? html`<button class="quiet lanes" aria-pressed=${lanes} title=${t("lanes.help")} @click=${() => model.setView({ lanes: lanes ? undefined : true })}>${t("lanes")}</button>`
          : nothing
      }
      ${this.#wideQuery.matches ? nothing : html`<div class="verdict ${this.#staleClass}">${this.#renderVerdict()}${this.#isChallenge ? nothing : controls.render("add", model)}</div>`}
      ${band && space > 64 && serverCount > 0 ? html`<div class="magnifier ${this.#staleClass}">${views.render("magnifier", model)}</div>` : nothing}
    </section>`;
  }

  #renderResults(): unknown {
    return html`<section class="results ${this.#staleClass}" aria-label=${this.#t("results")}>
      ${this.#wideQuery.matches ? this.#renderVerdict() : nothing}${this.#renderSections("results")}
    </section>`;
  }

  #renderVerdict(): unknown {
    const { model, snapshot } = this;
    return html`${views.render("verdict", model)}${this.#renderMissingFileNote()}${snapshot?.sampled ? views.render("progress", model) : nothing}`;
  }

  #renderMissingFileNote(): unknown {
    const { keys = {} } = this.model.scenario;
    if (!this.model.missingFile || !("file" in keys)) return nothing;
    const { name = "", size } = keys.file;
    const text =
      name === PASTED_KEYS
        ? this.#t("missing.list")
        : this.#t.rich("missing.file", {
            name: truncateText(name),
            size: size === undefined ? "?" : formatBytes(size),
          });
    return html`<p class="note">${text}</p>`;
  }

  #renderTimeline(): unknown {
    const { model } = this;
    const t = this.#t;
    return html`<section class="timeline" aria-label=${t("timeline")}>
      ${views.render("timeline", model)}
      ${renderUndoRedo(model)}
    </section>`;
  }
}
