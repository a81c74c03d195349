import { css, html, nothing, type PropertyValues } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Scenario, Step } from "../../../wasm/types/scenario.ts";
import { createNextServer } from "../../shared/state/edits.ts";
import type { Model } from "../../shared/state/model.ts";
import { supportsRamp } from "../../shared/state/step-edits.ts";
import { getInputValue, truncateText } from "../../shared/ui/fragments.ts";
import { syncInputValue } from "../../shared/ui/input-value.ts";
import { Pager } from "../../shared/ui/pager.ts";
import { formatStepLabel } from "./messages.ts";
import { playbackStyles, renderPlaybackControls } from "./playback-controls.ts";
import { getSuggestedDatabaseRate } from "./series.ts";
import { watchSession } from "./session.ts";
import { getStepKeys, insertStep, retimeStep } from "./steps.ts";
import { TrafficControl } from "./traffic-control.ts";

const MAX_SERVER_OPTIONS = 200;

/** Playback controls, buttons that add a step at the playhead, and the list of timed steps. */
export default class Schedule extends TrafficControl {
  static override styles = [
    TrafficControl.styles,
    playbackStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; container-type: inline-size; }
      .top { gap: 8px 24px; }
      .suggestion { gap: 8px 14px; padding-top: 8px; border-top: 1px solid var(--line); }
      .suggestion button { border-color: var(--danger); color: var(--danger); font-weight: 600; }
      .target { max-width: 12em; }
      ol { padding: 0; list-style: none; font-size: 13px; }
      li { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 8px; max-width: 100%; padding: 2px 2px 2px 12px; border: 1px solid var(--line); border-radius: 17px; }
      li label { color: var(--muted); white-space: nowrap; }
      li input[type][type] { width: calc(3.9em + var(--extra-digits) * 1ch); min-height: 26px; padding: 1px 4px; color: var(--ink); }
      li button.quiet { border-radius: 14px; }
      @container (max-width: 420px) {
        .top .hint { display: none; }
        .target { flex: 1 1 0; }
        li { gap: 2px 4px; padding-inline-start: 8px; }
        li input[type][type] { width: calc(3em + var(--extra-digits) * 1ch); appearance: textfield; text-align: center; }
        li input::-webkit-inner-spin-button { display: none; }
      }
    `,
  ];

  readonly #getSession = watchSession(this);
  readonly #pager = new Pager(this, 6);
  #target = "";

  /** The second of each step; undefined while the last run is for different steps. */
  get #stepSeconds(): number[] | undefined {
    const { run } = this.#getSession().primary;
    return run && run.scenario.steps === this.model.scenario.steps
      ? run.report.stepSeconds
      : undefined;
  }

  #insertAtPlayhead(createStep: (scenario: Scenario) => Step): void {
    const at = this.#getSession().playhead.second;
    const seconds = this.#stepSeconds ?? [];
    void this.applyEdit((model) =>
      insertStep(model, seconds, { ...createStep(model.scenario), at }),
    );
  }

  #renderActions(): unknown {
    const t = this.text;
    const { primary, playhead } = this.#getSession();
    const servers =
      primary.run?.report.seconds[playhead.second]?.servers.slice(0, MAX_SERVER_OPTIONS) ?? [];
    const target = servers.find(({ identity }) => identity === this.#target) ?? servers[0];
    const selectTarget = (event: Event) => {
      this.#target = getInputValue(event);
      this.requestUpdate();
    };
    const createHandler = (kind: "fail" | "recover") => () =>
      target && this.#insertAtPlayhead(() => ({ [kind]: [target.identity] }));
    return html`<div class="row" role="group" aria-label=${t("at.label")}>
      <span class="hint" aria-hidden="true">${t("at.label")}</span>
      <button @click=${() => this.#insertAtPlayhead((scenario) => ({ add: [createNextServer(scenario)] }))}>${t("add")}</button>
      <select class="target" aria-label=${t("at.server")} @change=${selectTarget} ?disabled=${!target}>
        ${servers.map(
          ({ identity }) =>
            html`<option value=${identity} .selected=${syncInputValue(identity === target?.identity)}>${truncateText(identity)}</option>`,
        )}
      </select>
      <button ?disabled=${!target} @click=${createHandler(target?.up === false ? "recover" : "fail")}>
        ${t(target?.up === false ? "recover" : "fail")}
      </button>
    </div>`;
  }

  /** Suggests a `databaseRate` for a scenario without `traffic`, which could never overload. */
  #renderSuggestion(): unknown {
    const t = this.text;
    const { primary, playhead } = this.#getSession();
    if (!primary.run?.report.summary.usualHitRate || this.model.scenario.traffic) return nothing;
    const rate = getSuggestedDatabaseRate(primary.run.report.settings.rate);
    const kind = this.model.steps.length === 0 ? "join" : "limit";
    const applySuggestion = (model: Model) => {
      const steps =
        kind === "join"
          ? [{ add: [createNextServer(model.scenario)], at: playhead.second }]
          : model.steps;
      model.edit(
        { ...model.scenario, steps, traffic: { databaseRate: rate } },
        { view: { step: steps.length } },
      );
    };
    return html`<div class="row suggestion">
      <span>${t(`suggestion.${kind}`, { rate })}</span>
      <button @click=${() => this.applyEdit(applySuggestion)}>${t(`suggestion.${kind}.action`, { rate })}</button>
    </div>`;
  }

  #renderStep([index, step]: [number, Step]): unknown {
    const t = this.text;
    const seconds = this.#stepSeconds ?? [];
    const label = formatStepLabel(t, step, (identity) => truncateText(identity, 24));
    const updateTiming = (timing?: Parameters<typeof retimeStep>[3]) =>
      this.applyEdit((model) => retimeStep(model, seconds, index, timing));
    const renderField = (name: "at" | "over", value: number | undefined) => {
      const handleChange = (event: Event) =>
        updateTiming({ [name]: Number(getInputValue(event)) || (name === "at" ? 0 : undefined) });
      return html`<label>${t(`step.${name}`)}
        <input type="number" min="0" .style=${`--extra-digits:${Math.max(0, String(value ?? 0).length - 3)}`} aria-label=${t(`step.${name}.label`, { step: label })} .value=${syncInputValue(String(value ?? 0))} @change=${handleChange} />
        ${t("unit.seconds")}</label>`;
    };
    return html`<li>
      <b class="clip">${label}</b>
      ${renderField("at", step.at ?? seconds[index])} ${supportsRamp(step) ? renderField("over", step.over) : nothing}
      <button class="quiet" aria-label=${t("step.delete", { step: label })} @click=${() => updateTiming()}>✕</button>
    </li>`;
  }

  /** Restores the focus, which a row loses when reordering moves it in the DOM. */
  protected override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    if (focused instanceof HTMLInputElement) focused.focus({ preventScroll: true });
  }

  protected override render(): unknown {
    const { text: t, model } = this;
    const steps = this.#getSession().primary.run ? [...model.steps.entries()] : [];
    const keys = getStepKeys(model.steps);
    const rows = repeat(
      this.#pager.slice(steps),
      ([index]) => keys[index],
      (entry) => this.#renderStep(entry),
    );
    return html`<div class="row top">${renderPlaybackControls(t, model, this.#getSession().playhead)}${this.#renderActions()}</div>
      <div class="row" ?hidden=${steps.length === 0}>
        <ol class="row" aria-label=${t("steps")}>${rows}</ol>
        ${this.#pager.render(steps.length, { previous: t("previous"), next: t("next") })}
      </div>
      ${this.#renderSuggestion()} ${this.errorMessage}`;
  }
}
