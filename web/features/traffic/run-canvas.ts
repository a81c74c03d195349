import type { PropertyDeclarations } from "lit";
import { createTranslator } from "../../shared/i18n/translator.ts";
import { CanvasElement, type PaintContext } from "../../shared/ui/canvas.ts";
import type { ServerDirectory } from "../../shared/ui/palette.ts";
import { messages, type TrafficTranslator } from "./messages.ts";
import type { Run } from "./run.ts";
import { getScales, type Scales } from "./series.ts";
import { watchSession } from "./session.ts";
import type { Box } from "./topology/layout.ts";

/** The context for drawing one run at the playhead. */
export interface RunDrawing extends PaintContext, Run {
  directory: ServerDirectory;
  scales: Scales;
  t: TrafficTranslator;
  /** The playhead time, and its whole second clamped to this run. */
  time: number;
  second: number;
  playing: boolean;
}

/** A canvas for one run that is redrawn when the playhead moves. */
export abstract class RunCanvas extends CanvasElement {
  static override properties: PropertyDeclarations = { run: { attribute: false } };

  declare run: Run | undefined;
  protected readonly t = createTranslator(this, messages);
  protected readonly getSession = watchSession(this, { onFrame: () => this.handleFrame() });

  protected abstract drawRun(drawing: RunDrawing): void;

  /** Returns the placeholder boxes that are drawn until the first result arrives. */
  protected abstract getSkeletonBoxes(): Box[];

  /** Called at each frame while playing. */
  protected handleFrame(): void {
    this.redraw();
  }

  protected get second(): number {
    return Math.min(this.getSession().playhead.second, (this.run?.report.seconds.length ?? 1) - 1);
  }

  protected get scales(): Scales {
    return getScales(this.getSession().runs, this.model.view.axes === "full");
  }

  protected override draw(paint: PaintContext): void {
    const { run, t, second, scales } = this;
    if (!run) {
      this.#drawSkeleton(paint);
      return;
    }
    const { time, playing } = this.getSession().playhead;
    this.drawRun({
      ...paint,
      ...run,
      directory: run.series.directory,
      scales,
      t,
      time,
      second,
      playing,
    });
  }

  #drawSkeleton({ context, colors }: PaintContext): void {
    context.fillStyle = colors.line;
    context.globalAlpha = 0.6;
    context.beginPath();
    for (const { x, y, width, height } of this.getSkeletonBoxes())
      context.roundRect(x, y, width, height, 8);
    context.fill();
  }
}
