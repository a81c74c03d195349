import { css, html, nothing } from "lit";
import { algorithmMessages } from "../../shared/i18n/algorithms.ts";
import { createTranslator } from "../../shared/i18n/translator.ts";
import { findAlgorithm } from "../../shared/state/catalogue.ts";
import { getAlgorithmAt, getIdentity } from "../../shared/state/edits.ts";
import { replaceStep } from "../../shared/state/step-edits.ts";
import { applyValidatedEdit } from "../../shared/state/validated-edit.ts";
import { dialogStyles, renderDialog } from "../../shared/ui/dialog.ts";
import { truncateText } from "../../shared/ui/fragments.ts";
import { lazyElement } from "../../shared/ui/lazy.ts";
import { Control } from "../controls/control.ts";
import { editorMessages } from "../controls/editor-messages.ts";
import { getStepKinds } from "./step-summary.ts";

const PLAY_INTERVAL_MS = 1700;
/** Only steps within this distance of the selected step are rendered. */
const MAX_STEP_DISTANCE = 25;

const EDITORS = {
  new: () => import("../controls/new-step-editor.ts"),
  edit: () => import("../controls/step-editor.ts"),
};

/** The list of steps, with buttons to play, rewind, add, edit and delete. */
export default class TimelineView extends Control {
  static override styles = [
    Control.styles,
    dialogStyles,
    css`
      .bar { display: flex; align-items: center; gap: 4px; }
      .bar > button { flex: none; }
      .play { display: grid; place-items: center; width: 38px; padding: 0; }
      svg { display: block; margin: auto; width: 14px; height: 14px; fill: currentColor; }
      .steps { display: flex; flex: 1; align-items: center; gap: 4px; min-width: 0; }
      .new-step { flex: none; border-style: dashed; border-color: var(--faint); border-radius: 21px; background: none; color: var(--muted); font-weight: 400; }
      ol { position: relative; display: flex; align-items: center; min-width: 0; padding: 6px; overflow-x: auto; scrollbar-width: thin; list-style: none; }
      li { display: flex; flex: none; align-items: center; }
      li + li::before { content: ""; width: clamp(10px, 2vw, 30px); margin: 0 6px; border-top: 1.5px solid var(--faint); }
      li button { border-radius: 21px; white-space: nowrap; }
      li button[aria-current="step"] { border-color: var(--ink); background: var(--ink); color: var(--surface); }
      li button.later { color: var(--muted); }
      :host { container-type: inline-size; }
      @container (max-width: 520px) { .bar { flex-wrap: wrap; } .steps { order: -1; flex-basis: 100%; } ol { padding-inline: 2px; } li + li::before { width: 8px; margin: 0 2px; } .steps button { padding-inline: 9px; font-size: 13px; } }
    `,
  ];

  protected override readonly t = createTranslator(this, editorMessages);
  readonly #algorithmText = createTranslator(this, algorithmMessages);
  #timer: ReturnType<typeof setInterval> | undefined;
  #openEditor: keyof typeof EDITORS | undefined;
  #scrollKey = "";

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#pause();
  }

  protected override render(): unknown {
    const { t, model } = this;
    const { steps, step } = model;
    const first = Math.max(0, step - MAX_STEP_DISTANCE);
    const states = Array.from(
      { length: Math.min(steps.length, step + MAX_STEP_DISTANCE) - first + 1 },
      (_, index) => first + index,
    );
    const isPlaying = this.#timer !== undefined;
    return html`<div class="bar">
        <button class="play" aria-label=${t(isPlaying ? "steps.pause" : "steps.play")} ?disabled=${steps.length === 0} @click=${isPlaying ? this.#pause : this.#play}>
          <svg viewBox="0 0 14 14" aria-hidden="true"><path d=${isPlaying ? "M2 1h3.5v12H2zM8.5 1H12v12H8.5z" : "M3 1l10 6-10 6z"} /></svg></button>
        <button class="quiet" aria-label=${t("steps.rewind")} title=${t("steps.rewind")} ?disabled=${steps.length === 0} @click=${() => this.#selectStep(0)}>
          <svg viewBox="0 0 14 14" aria-hidden="true"><path d="M2 3h2v10H2zM13 3v10L5 8z" /></svg></button>
        <div class="steps"><ol aria-label=${t("steps")}>${states.map(
          (state) =>
            html`<li><button class=${state > step ? "later" : ""} aria-current=${state === step ? "step" : "false"} @click=${() => this.#selectStep(state)}>${this.#formatStep(state)}</button></li>`,
        )}</ol>
          <button class="new-step" @click=${() => this.#setOpenEditor("new")}><span aria-hidden="true">+ </span>${t("steps.new")}</button></div>
        ${
          step > 0
            ? html`<button class="quiet" aria-label=${t("steps.edit")} @click=${() => this.#setOpenEditor("edit")}>${t("edit")}</button>
              <button class="quiet" aria-label=${t("steps.delete")} @click=${() => this.#deleteStep(step)}>${t("delete")}</button>`
            : nothing
        }
      </div>
      ${this.errorMessage}${this.#renderEditor()}`;
  }

  #renderEditor(): unknown {
    const { t } = this;
    const mode = this.#openEditor;
    if (!mode) return nothing;
    return renderDialog(
      { title: t(`steps.${mode}`), closeLabel: t("close"), onClose: () => this.#setOpenEditor() },
      lazyElement(`${mode}-step-editor`, EDITORS[mode], this.model),
    );
  }

  protected override updated(): void {
    const scrollKey = `${this.model.step}/${this.model.steps.length}`;
    if (scrollKey === this.#scrollKey) return;
    this.#scrollKey = scrollKey;
    // Reading offsets now would force a layout while other elements are still being updated.
    requestAnimationFrame(() => this.#centerSelectedStep());
  }

  #centerSelectedStep(): void {
    // scrollIntoView() would also scroll the host page.
    const list = this.renderRoot.querySelector("ol");
    const currentButton = this.renderRoot.querySelector<HTMLElement>('[aria-current="step"]');
    if (list && currentButton)
      list.scrollLeft =
        currentButton.offsetLeft + (currentButton.offsetWidth - list.clientWidth) / 2;
  }

  /** Lists the changed options, or names the new algorithm if its type changed. */
  #formatAlgorithmChange(state: number): string {
    const { scenario } = this.model;
    const [previous, current] = [
      getAlgorithmAt(scenario, state - 1),
      getAlgorithmAt(scenario, state),
    ];
    const changes = (
      previous.type === current.type ? (findAlgorithm(current.type)?.options ?? []) : []
    )
      .filter(
        ({ name, default: defaultValue }) =>
          (previous[name] ?? defaultValue) !== (current[name] ?? defaultValue),
      )
      .map(
        ({ name, default: defaultValue }) => `${name} → ${current[name] ?? defaultValue ?? "–"}`,
      );
    return (
      truncateText(changes.join(", "), 40) ||
      this.t("step.algorithm", { algorithm: this.#algorithmText(current.type) })
    );
  }

  #formatStep(state: number): string {
    const { t } = this;
    const step = this.model.steps[state - 1];
    if (!step) return t("steps.start", { count: this.model.scenario.servers.length });
    const parts = getStepKinds(step).map((kind) => {
      if (kind === "algorithm") return this.#formatAlgorithmChange(state);
      const count = step[kind]?.length ?? 0;
      if (kind === "set" || kind === "get" || kind === "servers")
        return t(`step.${kind}`, { count });
      const server = truncateText(getIdentity(step[kind]?.[0] ?? ""), 24);
      const weight = kind === "update" && count === 1 ? step.update?.[0]?.weight : undefined;
      return typeof weight === "number"
        ? t("step.weight", { server, weight: String(weight) })
        : t(count === 1 ? `step.${kind}` : `step.${kind}.many`, { server, count });
    });
    return parts.join(t("listSeparator")) || t("step.empty");
  }

  async #deleteStep(step: number): Promise<void> {
    const deletion = applyValidatedEdit(this.model, (model) => replaceStep(model, step)).catch(
      (error) => {
        const hasDependentStep = /^(unknown|duplicate)-server$/.test(error?.code);
        throw hasDependentStep ? new Error(this.t("steps.hasDependent", error.params)) : error;
      },
    );
    const formatError = (error: unknown) => this.formatControlError(error);
    if (!(await this.captureError(deletion, formatError))) return;
    await this.updateComplete;
    if (this.model.step === 0) this.renderRoot.querySelector<HTMLElement>("li button")?.focus();
  }

  #selectStep(step: number): void {
    this.#pause();
    this.model.setView({ step });
  }

  #play(): void {
    const { model } = this;
    const advanceStep = () => {
      model.setView({ step: model.step + 1 });
      if (model.step === model.steps.length) this.#pause();
    };
    this.#timer = setInterval(() => model.results.busy || advanceStep(), PLAY_INTERVAL_MS);
    if (model.step === model.steps.length) model.setView({ step: 0 });
    else advanceStep();
  }

  #pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.requestUpdate();
  }

  #setOpenEditor(mode?: keyof typeof EDITORS): void {
    this.#openEditor = mode;
    this.#pause();
  }
}
