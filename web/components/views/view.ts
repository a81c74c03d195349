import { type Drawing as BaseDrawing, createDrawing } from "../../library/diagram/context.ts";
import { Messages } from "../../shared/i18n/messages.ts";
import { createTranslator, type Translator } from "../../shared/i18n/translator.ts";
import type { ResultSnapshot } from "../../shared/state/results.ts";
import { CanvasElement, type PaintContext } from "../../shared/ui/canvas.ts";
import { ModelElement } from "../../shared/ui/model-element.ts";
import { getServerDirectory, type ServerDirectory } from "../../shared/ui/palette.ts";
import en from "./views.en.ts";

export const messages = new Messages(en, () => import("./views.zh.ts"));
export type ViewTranslator = Translator<typeof en>;

/** Base class for views of the latest result snapshot. Renders nothing until one exists. */
export abstract class View extends ModelElement {
  protected readonly t = createTranslator(this, messages);
  protected override updatesOnGestureEdit = false;

  protected abstract renderSnapshot(snapshot: ResultSnapshot, directory: ServerDirectory): unknown;

  protected override render(): unknown {
    const { snapshot } = this;
    this.toggleAttribute("gesture", this.model.inGesture);
    return (
      snapshot &&
      this.renderSnapshot(snapshot, getServerDirectory(snapshot.scene.outline.identities))
    );
  }
}

export type Drawing = BaseDrawing & PaintContext;

/** Base class for canvas views of the latest snapshot. Animates when the selected step changes. */
export abstract class DiagramView extends CanvasElement {
  protected readonly t = createTranslator(this, messages);
  protected override updatesOnGestureEdit = false;
  #step: number | undefined;

  protected abstract paint(drawing: Drawing): void;

  protected get directory(): ServerDirectory {
    return getServerDirectory(this.snapshot?.scene.outline.identities ?? []);
  }

  protected override willUpdate(): void {
    const step = this.snapshot?.scene.outline.step;
    if (this.#step !== undefined && step !== this.#step) this.startAnimation();
    this.#step = step;
  }

  /** Returns a value whose identity changes whenever the drawing of `snapshot` does. */
  protected getDrawnData(snapshot: ResultSnapshot): unknown {
    return snapshot;
  }

  protected override getDrawDependencies(): unknown[] {
    const data = this.snapshot && this.getDrawnData(this.snapshot);
    return [data, this.model.view.lanes, this.t.getLanguage(), Messages.loadedCount];
  }

  protected override draw(paint: PaintContext): void {
    if (this.snapshot) this.paint(createDrawing(paint, this.snapshot, this.t));
  }
}
