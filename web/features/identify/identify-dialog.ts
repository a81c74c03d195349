import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { RingshiftError } from "../../../wasm/runtime/errors.ts";
import type { Scenario } from "../../../wasm/types/scenario.ts";
import { type IdentifiedFile, identifyText } from "../../library/identify/identify-text.ts";
import { formatVerdict } from "../../library/identify/verdict.ts";
import { Config } from "../../library/import/config.ts";
import { ImportContext } from "../../library/import/context.ts";
import { checkSize } from "../../library/import/text.ts";
import { formatBytes } from "../../library/numbers.ts";
import { createTranslator } from "../../shared/i18n/translator.ts";
import { AsyncTask } from "../../shared/state/async-task.ts";
import type { Model } from "../../shared/state/model.ts";
import { closeDialog } from "../../shared/ui/dialog.ts";
import { getInputValue } from "../../shared/ui/fragments.ts";
import { ModelElement } from "../../shared/ui/model-element.ts";
import { runTask } from "../../shared/worker/pool.ts";
import { dialectTableStyles, renderDialectTable } from "./dialect-table.ts";
import { EXAMPLE } from "./example.ts";
import { messages } from "./messages.ts";

type Field = "servers" | "observations";

const TYPING_DELAY_MS = 200;
const MIN_ROW_COUNT = 5;
/** Layout of a textarea takes seconds above this length. */
const MAX_DISPLAYED_LENGTH = 300_000;

/** The input outlives the dialog, but stays out of the scenario, because keys may be private. */
const drafts = new WeakMap<Model, Record<Field, string>>();

export default class IdentifyDialog extends ModelElement {
  static override styles = [
    ModelElement.styles,
    dialectTableStyles,
    css`
      .stack { gap: 12px; }
      .fields { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(240px, 100%), 1fr)); gap: 12px; }
      .field { align-content: start; }
      textarea { width: 100%; font-size: 12px; line-height: 1.5; }
      textarea:not(:placeholder-shown) { white-space: pre; overflow-wrap: normal; }
      .file-picker { position: relative; color: var(--muted); font-size: 12.5px; text-decoration: underline; cursor: pointer; }
      .file-picker:focus-within { outline: 2px solid var(--ink); outline-offset: 2px; }
      .verdict { display: grid; gap: 4px; overflow-wrap: anywhere; }
      .verdict p:not(:first-child) { color: var(--muted); font-size: 13px; }
      .verdict p:first-child { font-size: 15px; font-weight: 600; }
      .stale { opacity: 0.5; }
      .show-all { flex: none; }
    `,
  ];

  readonly #t = createTranslator(this, messages);
  readonly #task = new AsyncTask<IdentifiedFile | undefined>(this);
  /** The field that the task is reading, and so the location of its error. */
  #currentField: Field = "servers";
  #fileError: { field: Field; error: unknown } | undefined;
  #showsAllRows = false;

  get #draft(): Record<Field, string> {
    return drafts.get(this.model) ?? { servers: "", observations: "" };
  }

  protected override willUpdate(): void {
    const draft = this.#draft;
    this.#task.run([draft.servers, draft.observations], async (signal) => {
      if (!draft.observations.trim()) return undefined;
      await new Promise((resolve) => setTimeout(resolve, TYPING_DELAY_MS));
      signal.throwIfAborted();
      this.#currentField = "servers";
      const { servers } = await this.#readServers(draft.servers);
      this.#currentField = "observations";
      return identifyText(runTask, servers, draft.observations, { signal });
    });
  }

  protected override render(): unknown {
    const t = this.#t;
    const { value: file, busy } = this.#task;
    const hasObservations = this.#draft.observations.trim() !== "";
    const sentences = file ? formatVerdict(t, file) : busy && hasObservations ? [t("busy")] : [];
    return html`<div class="stack">
      <p class="hint">${t("intro")}</p>
      <div class="fields">${this.#renderField("servers")}${this.#renderField("observations")}</div>
      <div class="row" ?hidden=${hasObservations || this.#draft.servers.trim() !== ""}>
        <button @click=${() => this.#editDraft(EXAMPLE)}>${t("example")}</button>
      </div>
      <div class="stack ${busy && file ? "stale" : ""}">
        <div class="verdict" role="status">${sentences.map((sentence) => html`<p>${sentence}</p>`)}</div>
        ${file ? this.#renderDialects(file) : nothing}
      </div>
    </div>`;
  }

  #renderField(field: Field): unknown {
    const t = this.#t;
    const text = this.#draft[field];
    const handleDrop = (event: DragEvent) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      void this.#loadFile(field, file);
    };
    const handleFileChange = async ({ target }: Event) => {
      const input = target as HTMLInputElement;
      if (input.files?.[0]) await this.#loadFile(field, input.files[0]);
      input.value = "";
    };
    const textArea = html`<textarea id=${field} class="mono" rows="6" spellcheck="false" autocomplete="off" autocapitalize="off"
      placeholder=${t(`${field}.placeholder`)} .value=${live(text)}
      @input=${(event: Event) => this.#editDraft({ [field]: getInputValue(event) })}></textarea>`;
    const summary = html`<p class="note">
      ${t("file.loaded", { size: formatBytes(text.length) })}
      <button class="quiet" @click=${() => this.#editDraft({ [field]: "" })}>${t("clear")}</button>
    </p>`;
    return html`<div class="field" @dragover=${(event: Event) => event.preventDefault()} @drop=${handleDrop}>
      <div class="spread">
        <label class="heading" for=${field}>${t(field)}</label>
        <label class="file-picker">
          ${t("file.choose")}<input class="visually-hidden" type="file" aria-label="${t("file.choose")}: ${t(field)}" @change=${handleFileChange}>
        </label>
      </div>
      ${text.length > MAX_DISPLAYED_LENGTH ? summary : textArea}
      ${this.#renderError(field)}
    </div>`;
  }

  #renderError(field: Field): unknown {
    const t = this.#t;
    const failure = this.#fileError ?? { field: this.#currentField, error: this.#task.error };
    const { error } = failure;
    if (!error || failure.field !== field || this.#task.busy) return nothing;
    const isParseError = error instanceof RingshiftError && t.has(error.code);
    const line = isParseError && /\d+/.exec(error.path)?.[0];
    const text = isParseError
      ? (line ? t("line", { line }) : "") + t(error.code as "observations-row")
      : t.formatError(error);
    return html`<p class="error" role="alert">${text}</p>`;
  }

  #renderDialects(file: IdentifiedFile): unknown {
    const t = this.#t;
    const { dialects } = file;
    const tieCount = dialects.filter((row) => row.matchCount === dialects[0].matchCount).length;
    const shortCount = Math.max(MIN_ROW_COUNT, dialects.fit === "inconclusive" ? 0 : tieCount);
    const rowCount = this.#showsAllRows ? dialects.length : shortCount;
    const showAllRows = () => {
      this.#showsAllRows = true;
      this.requestUpdate();
    };
    return html`${renderDialectTable(t, file, rowCount, (scenario) => this.#openScenario(scenario))}
      <div class="spread">
        <p class="hint">${t("difference.hint")}</p>
        <button class="quiet show-all" ?hidden=${rowCount >= dialects.length} @click=${showAllRows}>${t("showAll", { count: dialects.length })}</button>
      </div>`;
  }

  #editDraft(texts: Partial<Record<Field, string>>): void {
    drafts.set(this.model, { ...this.#draft, ...texts });
    this.#fileError = undefined;
    this.requestUpdate();
  }

  async #loadFile(field: Field, file: File): Promise<void> {
    try {
      checkSize(file.size);
      this.#editDraft({ [field]: await file.text() });
    } catch (error) {
      this.#fileError = { field, error };
      this.requestUpdate();
    }
  }

  async #readServers(text: string): Promise<Pick<Scenario, "servers">> {
    const { input, step } = this.model;
    if (!text.trim()) {
      const { servers } = await runTask("outline", input.scenario, { step });
      return { servers: servers.map(({ identity, ref, hashedText, ...server }) => server) };
    }
    const config = new Config(text);
    return config.parsePool(config.getPool(), new ImportContext({}));
  }

  #openScenario(scenario: Scenario): void {
    this.model.open(scenario);
    closeDialog(this);
  }
}
