import { drawText } from "../../library/diagram/drawing.ts";
import { formatCompact } from "./messages.ts";
import type { RunDrawing } from "./run-canvas.ts";
import type { Box } from "./topology/layout.ts";

/** One value for each second; NaN where there is none. */
type Values = Float64Array;

/** Maps seconds to x and values to y within a rectangle. */
export class Plot {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly seconds: number;
  readonly low: number;
  readonly high: number;

  constructor(box: Box, seconds: number, range: [low: number, high: number]) {
    [this.left, this.top, this.width, this.height] = [box.x, box.y, box.width, box.height];
    this.seconds = seconds;
    [this.low, this.high] = range;
  }

  getX(second: number): number {
    return this.left + (this.width * second) / this.seconds;
  }

  getY(value: number): number {
    return this.top + this.height * Math.min(1, (this.high - value) / (this.high - this.low));
  }

  /**
   * Returns the vertices of a step line through `values`, with undefined for a gap. If several
   * seconds share a pixel, their minimum and maximum are kept so that spikes stay visible.
   */
  getStepVertices(values: Values): ([x: number, y: number] | undefined)[] {
    const stride = Math.ceil(this.seconds / this.width);
    const vertices: ([number, number] | undefined)[] = [];
    for (let second = 0; second < values.length; second += stride) {
      const end = Math.min(second + stride, this.seconds);
      let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
      for (let index = second; index < end; index += 1) {
        const value = values[index] as number;
        if (value < low) low = value;
        if (value > high) high = value;
      }
      if (low > high) vertices.push(undefined);
      else vertices.push([this.getX(second), this.getY(low)], [this.getX(end), this.getY(high)]);
    }
    return vertices;
  }
}

export function drawLine({ context }: RunDrawing, plot: Plot, values: Values, color: string): void {
  const vertices = plot.getStepVertices(values);
  context.beginPath();
  for (const [index, vertex] of vertices.entries()) {
    if (vertex) context[vertices[index - 1] ? "lineTo" : "moveTo"](...vertex);
  }
  // With a vertex in every pixel, round joins are invisible and slow to rasterize.
  const lineJoin = plot.seconds > plot.width ? "bevel" : "round";
  Object.assign(context, { strokeStyle: color, lineWidth: 1.5, lineJoin });
  context.stroke();
}

/** Fills from `values` down to `floor`, or to the bottom of the plot. */
export function fillArea(
  { context }: RunDrawing,
  plot: Plot,
  values: Values,
  color: string,
  alpha: number,
  floor: Values = new Float64Array(values.length).fill(plot.low),
): void {
  context.beginPath();
  for (const vertex of [
    ...plot.getStepVertices(values),
    ...plot.getStepVertices(floor).reverse(),
  ]) {
    if (vertex) context.lineTo(...vertex);
  }
  Object.assign(context, { fillStyle: color, globalAlpha: alpha });
  context.fill();
  context.globalAlpha = 1;
}

/** Draws a dashed line at `limit` and labels it in the chart's title row. */
export function drawLimit(drawing: RunDrawing, plot: Plot, limit: number | undefined): void {
  if (limit === undefined) return;
  const { context, colors, t } = drawing;
  context.setLineDash([4, 3]);
  Object.assign(context, { strokeStyle: colors.danger, lineWidth: 1 });
  context.beginPath();
  context.moveTo(plot.left, plot.getY(limit));
  context.lineTo(plot.left + plot.width, plot.getY(limit));
  context.stroke();
  context.setLineDash([]);
  const label = t("chart.capacity", { rate: formatCompact(limit) });
  drawText(drawing, label, plot.left + plot.width, plot.top - 9, {
    align: "right",
    color: colors.danger,
  });
}
