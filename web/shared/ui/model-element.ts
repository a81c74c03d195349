import {
  type CSSResultGroup,
  LitElement,
  type PropertyDeclarations,
  type PropertyValues,
} from "lit";
import type { Model } from "../state/model.ts";
import type { ResultSnapshot } from "../state/results.ts";
import { baseStyles } from "./styles.ts";

/** The base class of elements that render a `Model` and update when it changes. */
export class ModelElement extends LitElement {
  static override properties: PropertyDeclarations = { model: { attribute: false } };
  static override styles: CSSResultGroup = baseStyles;

  declare model: Model;
  /** Whether to update for each edit of a drag, and not only for the results that follow it. */
  protected updatesOnGestureEdit = true;
  #unsubscribe: (() => void) | undefined;

  /** The latest successful result; undefined until the first one is computed. */
  protected get snapshot(): ResultSnapshot | undefined {
    return this.model.results.snapshot;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resubscribe();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resubscribe();
  }

  protected override shouldUpdate(changed: PropertyValues): boolean {
    if (changed.has("model")) this.#resubscribe();
    return this.model !== undefined;
  }

  #resubscribe(): void {
    // Subscribe before unsubscribing: the model aborts its tasks when it has no listener.
    const previous = this.#unsubscribe;
    this.#unsubscribe = this.isConnected
      ? this.model?.subscribe((change) => {
          if (this.updatesOnGestureEdit || change !== "edit" || !this.model.inGesture)
            this.requestUpdate();
        })
      : undefined;
    previous?.();
  }
}

/** Defines `<ringshift-NAME>` unless it is already defined, and returns the tag name. */
export function defineElement(name: string, element: new () => HTMLElement): string {
  const tag = `ringshift-${name}`;
  // A constructor can be registered only once, and one element class may be used under several
  // tags.
  if (!customElements.get(tag)) customElements.define(tag, class extends element {});
  return tag;
}
