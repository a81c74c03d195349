import type { Note } from "../../../wasm/runtime/errors.ts";
import { Messages } from "../../shared/i18n/messages.ts";
import { createTranslator } from "../../shared/i18n/translator.ts";
import type { Model } from "../../shared/state/model.ts";
import { applyValidatedEdit } from "../../shared/state/validated-edit.ts";
import { renderError } from "../../shared/ui/fragments.ts";
import { ModelElement } from "../../shared/ui/model-element.ts";
import en from "./controls.en.ts";
import { ignoreRepeatedClicks } from "./repeated-clicks.ts";

const messages = new Messages(en, () => import("./controls.zh.ts"));

/** Matches a path into the scenario, such as `steps[0].add[1]`, but not one such as `line 12`. */
const SCENARIO_PATH = /^(?:steps\[(\d+)\]|[a-z]\w*)(?:$|[.[])/;

function getAccessibleName(element: Element | undefined): string | undefined {
  const label = (element as HTMLInputElement | undefined)?.labels?.[0];
  const textSource = label?.querySelector("span") ?? label ?? element;
  return element?.ariaLabel ?? textSource?.textContent?.replace(/^[+\s]+|\s+$/g, "");
}

/**
 * Base class for elements that edit the scenario. A rejected edit changes nothing: its error names
 * the input or button that made it, and inputs bound with `syncInputValue` revert.
 */
export class Control extends ModelElement {
  protected readonly t = createTranslator(this, messages);
  protected override updatesOnGestureEdit = false;
  #failure: { format(): unknown; scenario: unknown } | undefined;
  /** The input or button of the latest `change` or `click` event. */
  #eventSource: Element | undefined;
  #pendingCount = 0;

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    const recordSource = ({ target }: Event) => {
      this.#eventSource =
        (target as Element).closest("button, input, select, textarea") ?? undefined;
    };
    for (const type of ["change", "click"]) root.addEventListener(type, recordSource, true);
    // A change that starts no edit, such as "1.0" for a weight of 1, must also be reverted.
    root.addEventListener("change", () => this.#pendingCount || this.requestUpdate());
    // The slider that is being dragged shows its value before the results arrive.
    root.addEventListener("input", () => this.model.inGesture && this.requestUpdate());
    ignoreRepeatedClicks(this);
    return root;
  }

  /** The error of the last failed operation, shown until the scenario changes. */
  protected get errorMessage(): unknown {
    const isCurrent = this.#failure?.scenario === this.model.scenario;
    return renderError(this.t, isCurrent && this.#failure?.format());
  }

  /** Applies `edit` if the resulting scenario is valid, and returns whether it was. */
  protected applyEdit(edit: (model: Model) => void): Promise<boolean> {
    const sourceName = getAccessibleName(this.#eventSource);
    let editedStep = Number.POSITIVE_INFINITY;
    const operation = applyValidatedEdit(this.model, (model) => {
      edit(model);
      editedStep = model.step;
    });
    return this.captureError(operation, (error) =>
      this.formatControlError(error, sourceName, editedStep),
    );
  }

  /** Awaits `operation`, stores its error if any, and returns whether it succeeded. */
  protected async captureError(
    operation: Promise<unknown>,
    formatError = (error: unknown) => error,
  ): Promise<boolean> {
    this.#pendingCount++;
    try {
      await operation;
      this.#failure = undefined;
    } catch (error) {
      this.#failure = { format: () => formatError(error), scenario: this.model.scenario };
    }
    this.#pendingCount--;
    this.requestUpdate();
    return this.#failure === undefined;
  }

  /**
   * Formats `error` with `subject` in place of its scenario path. An error located after
   * `editedStep` is reported as a conflict with a later step.
   */
  protected formatControlError(
    error: unknown,
    subject?: string,
    editedStep = Number.POSITIVE_INFINITY,
  ): string {
    const { t } = this;
    const { path = "" } = error as Partial<Note>;
    const match = SCENARIO_PATH.exec(path);
    let reason = t.formatError(error).replace(match ? `${path}: ` : "", "");
    if (Number(match?.[1]) >= editedStep) reason = t("error.laterStep", { reason });
    return subject ? t("error.control", { subject, reason }) : reason;
  }
}
