import { css, html, type PropertyValues } from "lit";
import { drawText } from "../../library/diagram/drawing.ts";
import { formatPercent } from "../../library/numbers.ts";
import { Messages } from "../../shared/i18n/messages.ts";
import { formatCompact, formatStepLabel } from "./messages.ts";
import { drawLimit, drawLine, fillArea, Plot } from "./plot.ts";
import { supportsRamps } from "./run.ts";
import { RunCanvas, type RunDrawing } from "./run-canvas.ts";
import { getHitRate } from "./series.ts";
import type { Box } from "./topology/layout.ts";

const [LEFT_MARGIN, RIGHT_MARGIN, MARKER_HEIGHT, TITLE_HEIGHT, AXIS_HEIGHT] = [46, 14, 20, 24, 22];
const CHART_COUNT = 3;

function drawFrame(
  drawing: RunDrawing,
  plot: Plot,
  title: string,
  label: (value: number) => string,
) {
  const { context, colors } = drawing;
  // Clear the marker lines behind the title.
  context.font = drawing.getFont(12, 600);
  context.clearRect(plot.left, plot.top - 17, context.measureText(title).width + 3, 16);
  drawText(drawing, title, plot.left, plot.top - 9, {
    align: "left",
    color: colors.ink,
    weight: 600,
  });
  for (const value of [plot.low, plot.high]) {
    context.fillStyle = colors.line;
    context.fillRect(plot.left, Math.round(plot.getY(value)), plot.width, 1);
    drawText(drawing, label(value), plot.left - 6, plot.getY(value) + (value > plot.low ? 4 : -3), {
      align: "right",
    });
  }
}

function drawHitRate(drawing: RunDrawing, plot: Plot): void {
  const { report, colors, t } = drawing;
  const { hitRates: rates, freshHitRates } = drawing.series.totals;
  const hasStale = report.summary.stale > 0;
  drawFrame(drawing, plot, t("chart.hitRate"), (rate) => `${Math.round(100 * rate)}%`);
  fillArea(drawing, plot, rates, colors.faint, 0.22);
  if (hasStale) {
    fillArea(drawing, plot, rates, colors.danger, 0.75, freshHitRates);
    const style = { align: "right", color: colors.danger } as const;
    drawText(drawing, t("chart.stale"), plot.left + plot.width, plot.top - 9, style);
  }
  drawLine(drawing, plot, rates, colors.ink);
}

function drawDatabaseLoad(drawing: RunDrawing, plot: Plot): void {
  const { report, colors, t } = drawing;
  const { demand, served } = drawing.series.totals;
  drawFrame(drawing, plot, t("chart.database"), formatCompact);
  fillArea(drawing, plot, served, colors.faint, 0.45);
  fillArea(drawing, plot, demand, colors.danger, 0.85, served);
  drawLine(drawing, plot, demand, colors.ink);
  drawLimit(drawing, plot, report.settings.databaseRate);
}

function drawServerLoads(drawing: RunDrawing, plot: Plot): void {
  const { report, series, colors, t } = drawing;
  drawFrame(drawing, plot, t("chart.servers"), formatCompact);
  for (const { serverId, loads } of series.rows)
    drawLine(drawing, plot, loads, colors.server(serverId));
  drawLimit(drawing, plot, report.settings.serverRate);
}

/** Draws a labeled vertical line for each step and overload. Labels that do not fit are skipped. */
function drawMarkers(drawing: RunDrawing, plot: Plot, bottom: number): void {
  const { context, colors, report, scenario, directory, t } = drawing;
  // A numeric label gets a prefix, so that "3 fails" does not read as a count.
  const getLabel = (identity: string) =>
    directory.getLabel(directory.getId(identity)).replace(/^\d/, "#$&");
  const hasRamps = supportsRamps(drawing);
  const steps = (scenario.steps ?? []).map((step, index) => ({
    second: report.stepSeconds[index] ?? 0,
    span: hasRamps ? (step.over ?? 0) : 0,
    label: () => formatStepLabel(t, step, getLabel),
    color: colors.ink,
  }));
  const overloads = report.events.map(({ second, identity }) => ({
    second,
    span: 0,
    label: () => `✕${getLabel(identity)}`,
    color: colors.danger,
  }));
  const markers = [...steps, ...overloads].filter(({ second }) => second < plot.seconds);
  let [lastSecond, nextFreeX] = [-1, 0];
  for (const { second, span, label, color } of markers.sort((a, b) => a.second - b.second)) {
    const x = Math.round(plot.getX(second));
    context.fillStyle = color;
    context.globalAlpha = 0.05;
    context.fillRect(
      x,
      MARKER_HEIGHT,
      plot.getX(Math.min(second + span, plot.seconds)) - x,
      bottom - MARKER_HEIGHT,
    );
    context.globalAlpha = 0.25;
    if (second !== lastSecond)
      context.fillRect(x, MARKER_HEIGHT - 3, 1, bottom - MARKER_HEIGHT + 3);
    context.globalAlpha = 1;
    lastSecond = second;
    if (x < nextFreeX - 24) continue;
    context.font = drawing.getFont(12, 600);
    const width = context.measureText(label()).width;
    const left = Math.max(nextFreeX, Math.min(x - width / 2, drawing.width - width));
    drawText(drawing, label(), left, 9, { align: "left", color, weight: 600 });
    nextFreeX = left + width + 5;
  }
}

function drawTimeAxis(drawing: RunDrawing, plot: Plot, bottom: number): void {
  const { t } = drawing;
  const minInterval = (plot.seconds * 70) / plot.width;
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(minInterval)));
  const interval =
    magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= minInterval) ?? 10);
  for (let second = 0; second < plot.seconds; second += interval) {
    drawText(drawing, t("seconds", { count: second }), plot.getX(second), bottom + 13);
  }
}

/** Charts of hit rate, database load and server load on one time axis. Dragging seeks. */
export class TrafficCharts extends RunCanvas {
  static override styles = [
    RunCanvas.styles,
    css`
      .scrub { position: relative; height: 100%; cursor: ew-resize; touch-action: pan-y; user-select: none; }
      .cursor { position: absolute; inset: ${MARKER_HEIGHT}px auto ${AXIS_HEIGHT}px ${LEFT_MARGIN - 1}px; width: 2px; background: repeating-linear-gradient(transparent 0 17px, var(--ink) 17px ${100 / CHART_COUNT}%); pointer-events: none; will-change: translate; }
      .cursor::after { content: ""; position: absolute; top: 100%; left: -4px; border: 5px solid transparent; border-top: 0; border-bottom: 6px solid var(--ink); }
    `,
  ];

  #getSecondAt(x: number): number {
    const seconds = this.run?.report.seconds.length ?? 1;
    const second = Math.floor(
      ((x - LEFT_MARGIN) / (this.size.width - LEFT_MARGIN - RIGHT_MARGIN)) * seconds,
    );
    return Math.max(0, Math.min(second, seconds - 1));
  }

  readonly #handleScrub = (event: PointerEvent): void => {
    const second = this.#getSecondAt(event.clientX - this.getBoundingClientRect().left);
    if (event.buttons === 1 && second !== this.second) this.getSession().playhead.seek(second);
  };

  protected override render(): unknown {
    const summary = this.run?.report.summary;
    const label =
      summary &&
      this.t("chart.label", { ...summary, lowest: formatPercent(summary.lowestHitRate) });
    return html`<div class="scrub" @pointerdown=${this.#handleScrub} @pointermove=${this.#handleScrub}>${this.renderCanvas(label ?? this.t("computing"), this.run && html`<div class="cursor"></div>`)}</div>`;
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    this.handleFrame();
  }

  protected override getDrawDependencies(): unknown[] {
    return [this.run, JSON.stringify(this.scales), this.t.getLanguage(), Messages.loadedCount];
  }

  /** Moves the cursor without redrawing, so the frame cost is independent of the run's length. */
  protected override handleFrame(): void {
    const { time, playing } = this.getSession().playhead;
    const fraction = Math.min(
      1,
      (playing ? time : time + 0.5) / (this.run?.report.seconds.length ?? 1),
    );
    const cursor = this.renderRoot.querySelector<HTMLElement>(".cursor");
    cursor?.style.setProperty(
      "translate",
      `${fraction * (this.size.width - LEFT_MARGIN - RIGHT_MARGIN)}px`,
    );
  }

  protected override getSkeletonBoxes(): Box[] {
    const rowHeight = (this.size.height - MARKER_HEIGHT - AXIS_HEIGHT) / CHART_COUNT;
    return Array.from({ length: CHART_COUNT }, (_, index) => ({
      x: LEFT_MARGIN,
      y: MARKER_HEIGHT + index * rowHeight + TITLE_HEIGHT - 6,
      width: this.size.width - LEFT_MARGIN - RIGHT_MARGIN,
      height: rowHeight - TITLE_HEIGHT + (index === 2 ? 6 : 2),
    }));
  }

  protected override drawRun(drawing: RunDrawing): void {
    const { height, scales, report } = drawing;
    const boxes = this.getSkeletonBoxes();
    const createPlot = (index: number, low: number, high: number) =>
      new Plot(boxes[index] as Box, report.seconds.length, [low, high]);
    const loadPlot = createPlot(2, 0, scales.load);
    drawMarkers(drawing, loadPlot, height - AXIS_HEIGHT);
    drawHitRate(drawing, createPlot(0, scales.lowestHitRate, 1));
    drawDatabaseLoad(drawing, createPlot(1, 0, scales.database));
    drawServerLoads(drawing, loadPlot);
    drawTimeAxis(drawing, loadPlot, height - AXIS_HEIGHT);
  }

  protected override getTooltip(x: number): unknown {
    const second = this.#getSecondAt(x);
    const metrics = this.run?.report.seconds[second];
    return (
      metrics &&
      this.t.rich("tooltip.second", {
        ...metrics,
        second,
        hitRate: formatPercent(getHitRate(metrics)),
      })
    );
  }
}
