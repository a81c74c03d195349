import { css, html, nothing } from "lit";
import type { Progress } from "../../../wasm/types/tasks.ts";
import { renderNoteList } from "../../components/views/note-list.ts";
import { messages as viewMessages } from "../../components/views/view.ts";
import { analyzeStep, type StepAnalysis, type StepFinding } from "../../library/review/analysis.ts";
import { type DatabaseImpact, getDatabaseImpact } from "../../library/review/database-impact.ts";
import { removeDuplicateNotes } from "../../library/review/deduplicate.ts";
import { getFindingMessages, getNoFindingsKey } from "../../library/review/finding-messages.ts";
import { getInformationalNotes } from "../../library/review/source-notes.ts";
import { createTranslator } from "../../shared/i18n/translator.ts";
import { AsyncTask } from "../../shared/state/async-task.ts";
import type { ResultSnapshot } from "../../shared/state/results.ts";
import { renderError, renderServerName } from "../../shared/ui/fragments.ts";
import { ModelElement } from "../../shared/ui/model-element.ts";
import { getServerDirectory } from "../../shared/ui/palette.ts";
import { runTask } from "../../shared/worker/pool.ts";
import { findingMessages } from "./finding-messages.ts";
import { getRemedyAction } from "./remedies.ts";

/** Debounce delay, so that findings are not recomputed for every drag or input event. */
const DEBOUNCE_MS = 250;

export default class extends ModelElement {
  static override styles = [
    ModelElement.styles,
    css`
      ul { display: grid; gap: 8px; padding: 0; list-style: none; }
      li.note { display: grid; gap: 4px; justify-items: start; border-inline-start: 3px solid var(--danger); }
      li.mild { border-inline-start-color: var(--faint); }
      [aria-busy="true"] li.note { border-inline-start-color: var(--line); color: var(--muted); }
      button { min-height: 28px; margin-top: 2px; padding-block: 3px; }
      progress { width: 100%; }
      details ul { gap: 4px; padding-inline-start: 18px; list-style: disc; overflow-wrap: anywhere; }
    `,
  ];

  readonly #t = createTranslator(this, findingMessages);
  readonly #viewTranslator = createTranslator(this, viewMessages);
  readonly #findingsTask = new AsyncTask<StepAnalysis | undefined>(this);
  readonly #databaseTask = new AsyncTask<DatabaseImpact | undefined>(this);
  #progress = 0;

  override render(): unknown {
    const { snapshot } = this;
    if (!snapshot) return nothing;
    this.#startTasks(snapshot);
    const t = this.#t;
    const { value: analysis, stale: pending, error } = this.#findingsTask;
    const findings = analysis?.findings ?? [];
    const emptyKey = getNoFindingsKey(snapshot.state.unreachable, this.model.missingFile);
    const statusKey = snapshot.sampled ? "waiting" : pending ? "working" : emptyKey;
    return html`<section class="stack" aria-labelledby="title" aria-busy=${pending}>
      <h2 id="title">${t("title")}</h2>
      ${renderError(t, error)}
      <progress ?hidden=${!pending || !this.#progress} aria-label=${t("working")} .value=${this.#progress}></progress>
      ${
        analysis && findings.length > 0
          ? html`<ul>${findings.map((finding) => this.#renderFinding(finding, analysis))}</ul>`
          : html`<p class="hint" ?hidden=${error}>${t(statusKey)}</p>`
      }
      ${renderNoteList(this.#viewTranslator, removeDuplicateNotes(snapshot.report.notes, pending ? "pending" : findings))}
      ${this.#renderImportNotes()}
    </section>`;
  }

  /** Starts the findings task once the main result is exact, then the traffic task. */
  #startTasks({ input, scene, sampled }: ResultSnapshot): void {
    const { step } = scene.outline;
    const { scenario, keys } = input;
    const onProgress = ({ fraction }: Progress) => {
      this.#progress = fraction;
      this.requestUpdate();
    };
    this.#findingsTask.run([input, step, sampled], async (signal) => {
      this.#progress = 0;
      if (sampled) return undefined;
      await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
      const { review } = this.model.results;
      const isReviewed = review?.input === input && review.step === step;
      if (isReviewed) review.onProgress = (progress) => signal.aborted || onProgress(progress);
      const report = isReviewed ? await review.findings : undefined;
      signal.throwIfAborted();
      return analyzeStep(runTask, scenario, { keys, step, signal, onProgress }, report);
    });
    const analysis = this.#findingsTask.stale ? undefined : this.#findingsTask.value;
    this.#databaseTask.run(
      [analysis],
      async (signal) => analysis && getDatabaseImpact(runTask, analysis, { keys, signal }),
    );
  }

  #renderFinding(finding: StepFinding, analysis: StepAnalysis): unknown {
    const t = this.#t;
    const directory = getServerDirectory(analysis.state.identities);
    const formatters = {
      formatServer: (identity: string) => renderServerName(directory, identity),
      formatKey: (key: string) => html`<code>${key}</code>`,
      formatText: String,
    };
    const database = this.#databaseTask.value;
    const { claim, remedy } = getFindingMessages({ t, formatters, analysis, database }, finding);
    const action = getRemedyAction(finding, analysis);
    const isLowSeverity =
      finding.code === "misses" || ["backup", "implicit"].includes(finding.cause);
    return html`<li class="note ${isLowSeverity ? "mild" : ""}">
      <p>${claim.map((message) => [t.rich(...message), t("sentenceSeparator")])}</p>
      <p class="muted">${t.rich(...remedy)}</p>
      ${action && html`<button @click=${() => action.apply(this.model)}>${t(...action.label)}</button>`}
    </li>`;
  }

  #renderImportNotes(): unknown {
    const notes = getInformationalNotes(this.model.scenario);
    if (notes.length === 0) return nothing;
    return html`<details>
      <summary>${this.#t("notes", { count: notes.length })}</summary>
      <ul class="hint">${notes.map((note) => html`<li>${this.#t.formatError(note)}</li>`)}</ul>
    </details>`;
  }
}
