import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { ImportOptions, Question } from "../../library/import/types.ts";
import { formatBytes } from "../../library/numbers.ts";
import { Messages } from "../../shared/i18n/messages.ts";
import { createTranslator } from "../../shared/i18n/translator.ts";
import { configTexts } from "../../shared/state/config-text.ts";
import { dispatchAction } from "../../shared/ui/action-event.ts";
import { closeDialog } from "../../shared/ui/dialog.ts";
import { getInputValue, renderError } from "../../shared/ui/fragments.ts";
import { ModelElement } from "../../shared/ui/model-element.ts";
import { addImportAsStep, openImport, resolveCurrentState } from "./apply.ts";
import { Draft, type Preview, type Side } from "./draft.ts";
import en from "./import-dialog.en.ts";
import { renderServerTable } from "./server-table.ts";

const messages = new Messages(en, () => import("./import-dialog.zh.ts"));
/** Layout of a textarea takes seconds above this length. */
const MAX_DISPLAYED_LENGTH = 300_000;
/** A service mesh has thousands of pools, which take too long to render and to scroll through. */
const MAX_LISTED_POOLS = 200;
const MAX_DISPLAYED_NOTES = 20;

export default class extends ModelElement {
  static override styles = [
    ModelElement.styles,
    css`
      .stack { gap: 12px; }
      .sides, .questions { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(240px, 100%), 1fr)); gap: 12px; }
      .questions:not(:has(*)) { display: none; }
      textarea { width: 100%; font-size: 12px; line-height: 1.5; }
      textarea:not(:placeholder-shown) { white-space: pre; overflow-wrap: normal; }
      button.identify { padding: 0; color: var(--ink); text-decoration: underline; }
      .side { align-content: start; }
      .file-picker { position: relative; color: var(--muted); font-size: 12.5px; text-decoration: underline; cursor: pointer; }
      .file-picker:focus-within { outline: 2px solid var(--ink); outline-offset: 2px; }
      .servers { max-height: 210px; overflow: auto; }
      td { overflow-wrap: anywhere; }
      ul { display: grid; gap: 4px; padding-inline-start: 18px; overflow-wrap: anywhere; }
      li.warning { color: var(--ink); }
      .questions input, .questions select { width: 100%; }
    `,
  ];

  readonly #t = createTranslator(this, messages);
  #isApplying = false;
  #poolQuery = "";

  get #draft(): Draft {
    return Draft.getForModel(this.model);
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector("textarea")?.focus();
  }

  override render(): unknown {
    const t = this.#t;
    const { preview, questions, error, texts } = this.#draft;
    const isReady = preview !== undefined && preview.first.servers.length > 0;
    return html`<div class="stack">
      <p class="hint">${t("intro")} <button class="quiet identify" @click=${() => dispatchAction(this, "identify")}>${t("identify")}</button></p>
      <div class="sides">${this.#renderTextInput("before")}${this.#renderTextInput("after")}</div>
      <div class="questions">
        ${this.#renderPoolSelect()}${questions.map((question) => this.#renderQuestion(question))}
      </div>
      ${renderError(t, error)}
      <p aria-live="polite">${preview && this.#renderSummary(preview)}</p>
      ${isReady ? renderServerTable(t, preview) : nothing}
      ${preview && this.#renderNotes(preview)}
      <div class="row">
        <button class="primary" ?disabled=${!isReady || preview.isStepOnly} @click=${() => this.#openScenario()}>${t("import")}</button>
        <button ?hidden=${!preview?.imported.canRebalance} @click=${() => this.#openScenario({ rebalance: true })}>${t("import.rebalance")}</button>
        <button ?disabled=${!isReady} ?hidden=${texts.after.trim() !== ""} title=${t("import.stepHint")} @click=${this.#addStep}>${t("import.step")}</button>
        <span class="hint">${t("import.undoHint")}</span>
      </div>
    </div>`;
  }

  #renderTextInput(side: Side): unknown {
    const t = this.#t;
    const draft = this.#draft;
    const text = draft.texts[side];
    const setText = (text: string) => {
      draft.setText(side, text);
      this.requestUpdate();
    };
    const handleDrop = (event: DragEvent) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      void draft.loadFile(side, file);
    };
    const handleFileChange = async (event: Event) => {
      const input = event.target as HTMLInputElement;
      if (input.files?.[0]) await draft.loadFile(side, input.files[0]);
      input.value = "";
    };
    const handleBeforeInput = ({ target }: Event) => {
      const { selectionStart, selectionEnd } = target as HTMLTextAreaElement;
      const replacesAll = selectionEnd - selectionStart >= text.trim().length;
      if (side === "before" && replacesAll) draft.prepareForNewConfig();
    };
    // Spell checking and form history could both copy a config's passwords out of the tab.
    const textArea = html`<textarea id=${side} class="mono" rows="9" spellcheck="false" autocomplete="off"
      autocapitalize="off" placeholder=${t(`${side}.placeholder`)} .value=${live(text)}
      @beforeinput=${handleBeforeInput} @input=${(event: Event) => setText(getInputValue(event))}></textarea>`;
    const summary = html`<p class="note">
      ${t("text.tooLong", { size: formatBytes(text.length) })}
      <button class="quiet" @click=${() => setText("")}>${t("clear")}</button>
    </p>`;
    return html`<div class="field side" @dragover=${(event: Event) => event.preventDefault()} @drop=${handleDrop}>
      <div class="spread">
        <label class="heading" for=${side}>${t(side)}</label>
        <label class="file-picker">
          ${t("file.choose")}<input class="visually-hidden" type="file" aria-label="${t("file.choose")}: ${t(`${side}.file`)}" @change=${handleFileChange}>
        </label>
      </div>
      ${text.length > MAX_DISPLAYED_LENGTH ? summary : textArea}
    </div>`;
  }

  #renderPoolSelect(): unknown {
    const t = this.#t;
    const { pools, options, preview } = this.#draft;
    if (pools.length < 2) return nothing;
    const selectedName =
      options.pool ?? preview?.imported.pool ?? pools.find(({ hashes }) => hashes)?.name;
    const formatPool = ({ name, hashes }: (typeof pools)[number]) => {
      if (preview?.imported.changedPools.includes(name)) return t("pool.changed", { name });
      return hashes ? name : t("pool.unhashed", { name });
    };
    const isSearchable = pools.length > MAX_LISTED_POOLS;
    const query = isSearchable ? this.#poolQuery.trim().toLowerCase() : "";
    const matches = new Set(
      pools.filter(({ name }) => name.toLowerCase().includes(query)).slice(0, MAX_LISTED_POOLS),
    );
    const listedPools = pools.filter((pool) => matches.has(pool) || pool.name === selectedName);
    const handleQuery = (event: Event) => {
      this.#poolQuery = getInputValue(event);
      this.requestUpdate();
    };
    const search = html`<label class="field">
      <span>${t("pool.find", { count: pools.length })}</span>
      <input type="search" spellcheck="false" .value=${this.#poolQuery} @input=${handleQuery}>
    </label>`;
    return html`${isSearchable ? search : nothing}<label class="field">
      <span>${t("pool")}</span>
      <select @change=${(event: Event) => this.#draft.setOptions({ pool: getInputValue(event) })}>
        ${listedPools.map((pool) => html`<option value=${pool.name} .selected=${live(pool.name === selectedName)}>${formatPool(pool)}</option>`)}
      </select>
    </label>`;
  }

  #renderQuestion({ name, value, choices }: Question): unknown {
    const t = this.#t;
    const setAnswer = (answer: string | number) => this.#draft.setOptions({ [name]: answer });
    const handleTextAnswer = (event: Event) => setAnswer(getInputValue(event));
    const handleNumberAnswer = (event: Event) => {
      if ((event.target as HTMLInputElement).validity.valid)
        setAnswer(Number(getInputValue(event)));
    };
    const renderOption = (choice: string) => {
      const key = `${name}.${choice}` as keyof typeof en;
      return html`<option value=${choice} .selected=${choice === value}>${t.has(key) ? t(key) : choice}</option>`;
    };
    let control = html`<textarea class="mono" rows="3" spellcheck="false" .defaultValue=${String(value)} @change=${handleTextAnswer}></textarea>`;
    if (choices)
      control = html`<select @change=${handleTextAnswer}>${choices.map(renderOption)}</select>`;
    if (name === "version") {
      const handleVersion = (event: Event) =>
        this.#draft.setOptions({ version: getInputValue(event).trim() || undefined });
      control = html`<input inputmode="decimal" autocomplete="off" placeholder=${t("ask.version.placeholder")}
        .value=${this.#draft.options.version ?? ""} @input=${handleVersion}>`;
    }
    if (typeof value === "number") {
      control = html`<input type="number" required min="1" max="100" value=${value} @input=${handleNumberAnswer}>`;
    }
    return html`<label class="field"><span>${t(`ask.${name}`)}</span>${control}</label>`;
  }

  #renderSummary({ imported, first, last }: Preview): unknown {
    const t = this.#t;
    const format = t(`format.${imported.format}`);
    const after = last === first ? "" : t("summary.after", { count: last.servers.length });
    return [t.rich("summary", { format, count: first.servers.length }), after];
  }

  /** Lists the notes that affect placement first. */
  #renderNotes({ imported, last }: Preview): unknown {
    const sourceNotes = imported.scenario.source?.notes ?? [];
    const notes = [...imported.notes, ...last.notes]
      .map((note, index) => ({ note, isWarning: sourceNotes[index]?.affectsPlacement === true }))
      .sort((a, b) => Number(b.isWarning) - Number(a.isWarning))
      .slice(0, MAX_DISPLAYED_NOTES);
    if (notes.length === 0) return nothing;
    return html`<ul class="hint">${notes.map(({ note, isWarning }) => html`<li class=${isWarning ? "warning" : ""}>${this.#t.formatError(note)}</li>`)}</ul>`;
  }

  /**
   * Runs `apply` once the draft is up to date, and closes the dialog. Further clicks are ignored.
   */
  async #submit(apply: (draft: Draft) => Promise<void>): Promise<void> {
    if (this.#isApplying) return;
    this.#isApplying = true;
    const draft = this.#draft;
    try {
      await draft.pendingUpdate;
      if (!draft.preview) return;
      await apply(draft);
      draft.isApplied = true;
      closeDialog(this);
    } catch (error) {
      draft.error = error;
      this.requestUpdate();
    } finally {
      this.#isApplying = false;
    }
  }

  #openScenario(options?: ImportOptions): Promise<void> {
    return this.#submit(async (draft) => {
      const imported = await draft.importTexts(options);
      configTexts.set(this.model, draft.texts.before);
      openImport(this.model, imported);
    });
  }

  #addStep(): Promise<void> {
    return this.#submit(async (draft) => {
      const base = await resolveCurrentState(this.model);
      await addImportAsStep(this.model, base, await draft.importTexts({ base }));
    });
  }
}
