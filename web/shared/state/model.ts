import type { KeyFiles } from "../../../wasm/runtime/key-file.ts";
import type { Scenario, Step, View } from "../../../wasm/types/scenario.ts";
import { Results, type TaskInput } from "./results.ts";

/** The state that Undo and Redo restore. */
interface HistoryEntry {
  scenario: Scenario;
  view: View;
  file: KeyFiles | undefined;
}

export interface EditOptions {
  /**
   * Identifies a drag or a typing burst. Consecutive edits with the same value are one undo entry.
   */
  gesture?: string | undefined;
  /** View settings that change with the edit. */
  view?: View;
  /** The key file that `scenario.keys.file` refers to. */
  file?: KeyFiles;
}

/** The cause of a notification: a new document, an edit, a view setting, or new results. */
export type ChangeKind = "open" | "edit" | "view" | "results";

const MAX_UNDO_DEPTH = 200;

function createHistoryEntry({ view = {}, ...scenario }: Scenario, file?: KeyFiles): HistoryEntry {
  return { scenario, view, file };
}

/**
 * The DOM-free state of one playground or figure. Scenarios are immutable, so reference equality
 * detects changes. `results` is recomputed only while the model has a listener.
 */
export class Model {
  readonly results = new Results(() => this.notify());
  /** Whether virtual nodes can be dragged in the diagrams. */
  draggable = true;
  /** Replaces each edited scenario, or refuses the edit by returning undefined. */
  editFilter: ((edited: Scenario) => Scenario | undefined) | undefined;
  readonly #listeners = new Set<(change: ChangeKind) => void>();
  #current: HistoryEntry;
  #undoStack: HistoryEntry[] = [];
  #redoStack: HistoryEntry[] = [];
  #gesture: string | undefined;
  #input: TaskInput | undefined;

  constructor(document: Scenario, file?: KeyFiles) {
    this.#current = createHistoryEntry(document, file);
  }

  /** The scenario without its view. */
  get scenario(): Scenario {
    return this.#current.scenario;
  }

  get view(): View {
    return this.#current.view;
  }

  /** The scenario with its view, including private keys. For links, use `getShareableScenario`. */
  get document(): Scenario {
    const hasView = Object.keys(this.view).length > 0;
    return hasView ? { ...this.scenario, view: this.view } : this.scenario;
  }

  get file(): KeyFiles | undefined {
    return this.#referencesFile ? this.#current.file : undefined;
  }

  /** Whether the scenario's key file is not loaded, so that default generated keys are used. */
  get missingFile(): boolean {
    return this.#referencesFile && !this.file;
  }

  /** The input for `runTask`. The reference is stable until the scenario or the file changes. */
  get input(): TaskInput {
    const { keys: _, ...withDefaultKeys } = this.scenario;
    this.#input ??= this.file
      ? { scenario: this.scenario, keys: this.file }
      : { scenario: this.missingFile ? withDefaultKeys : this.scenario };
    return this.#input;
  }

  get steps(): Step[] {
    return this.scenario.steps ?? [];
  }

  /** The selected step: the number of steps applied in the displayed state. */
  get step(): number {
    const { step } = this.view;
    const stepCount = this.steps.length;
    return typeof step === "number"
      ? Math.max(0, Math.min(Math.trunc(step), stepCount))
      : stepCount;
  }

  /** Whether a drag or a typing burst is in progress. */
  get inGesture(): boolean {
    return this.#gesture !== undefined;
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  get #referencesFile(): boolean {
    return Object.hasOwn(this.scenario.keys ?? {}, "file");
  }

  /** Replaces the scenario and the view, as one undoable edit. */
  open(document: Scenario, file?: KeyFiles): void {
    this.#pushUndoEntry();
    this.#setCurrent(createHistoryEntry(document, file), "open");
  }

  edit(edited: Scenario, { gesture, view, file = this.#current.file }: EditOptions = {}): void {
    const scenario = this.editFilter ? this.editFilter(edited) : edited;
    if (!scenario) return;
    this.#pushUndoEntry(gesture);
    this.#setCurrent({ scenario, view: this.#mergeView(view), file }, "edit");
  }

  /** Inserts `step` after the selected step and selects it. */
  applyStep(step: Step, options: EditOptions = {}): void {
    const steps = [...this.steps.slice(0, this.step), step, ...this.steps.slice(this.step)];
    this.edit({ ...this.scenario, steps }, { ...options, view: { step: this.step + 1 } });
  }

  /** Merges `settings` into the view; an undefined value removes the setting. */
  setView(settings: Record<string, unknown>): void {
    this.#setCurrent({ ...this.#current, view: this.#mergeView(settings) }, "view");
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  clearUndoHistory(): void {
    this.#undoStack = [];
  }

  undo(): void {
    this.#restoreEntry(this.#undoStack, this.#redoStack);
  }

  redo(): void {
    this.#restoreEntry(this.#redoStack, this.#undoStack);
  }

  /** Calls `listener` after every change, until the returned function is called. */
  subscribe(listener: (change: ChangeKind) => void): () => void {
    this.#listeners.add(listener);
    this.#updateResults();
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.results.stop();
    };
  }

  /** Calls every listener. Also used to force a redraw, such as after a color scheme change. */
  notify(change: ChangeKind = "results"): void {
    for (const listener of [...this.#listeners]) listener(change);
  }

  #mergeView(settings: Record<string, unknown> = {}): View {
    const entries = Object.entries({ ...this.view, ...settings });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  #pushUndoEntry(gesture?: string): void {
    if (gesture === undefined || gesture !== this.#gesture) {
      this.#undoStack = [...this.#undoStack.slice(1 - MAX_UNDO_DEPTH), this.#current];
    }
    this.#gesture = gesture;
    this.#redoStack = [];
  }

  #restoreEntry(from: HistoryEntry[], to: HistoryEntry[]): void {
    const entry = from.pop();
    if (!entry) return;
    to.push(this.#current);
    this.endGesture();
    this.#setCurrent(entry, "edit");
  }

  #setCurrent(next: HistoryEntry, change: ChangeKind): void {
    if (next.scenario !== this.scenario || next.file !== this.#current.file)
      this.#input = undefined;
    this.#current = next;
    this.#updateResults();
    this.notify(change);
  }

  #updateResults(): void {
    if (this.#listeners.size === 0) return;
    const { key } = this.view;
    const follow = typeof key === "string" ? { follow: key } : {};
    this.results.update(this.input, { step: this.step, ...follow }, this.inGesture);
  }
}
