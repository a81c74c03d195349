import { css, html } from "lit";
import { getOwnerAt } from "../../../library/diagram/drawing.ts";
import { getHeadline } from "../../../library/diagram/headline.ts";
import { MAX_LANES } from "../../../library/diagram/ring/bands.ts";
import { getHandlePitch, RingGeometry } from "../../../library/diagram/ring/geometry.ts";
import { hasKeyLabels, positionDots } from "../../../library/diagram/ring/keys.ts";
import { drawRing, drawRingHeadline } from "../../../library/diagram/ring/ring.ts";
import { formatNumber } from "../../../library/numbers.ts";
import type { ResultSnapshot } from "../../../shared/state/results.ts";
import { selectMessageKey, usesNearestPoint } from "../../algorithm-traits.ts";
import { DiagramView, type Drawing } from "../../views/view.ts";
import { Handles, handleStyles } from "../handles.ts";
import { renderKeyTooltip, renderOwnerTooltip } from "../tooltips.ts";
import { drawRasterizedRuns } from "./raster.ts";

/** A fraction of the ring that spans less than a third of a pixel. */
const TOLERANCE = 1e-4;

/** Compares JSON values of one type, with numbers equal within `TOLERANCE`. */
function isNearlyEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) < TOLERANCE;
  if (!(a instanceof Object && b instanceof Object)) return false;
  const values = Array.isArray(a) ? a : Object.values(a);
  const otherValues = Array.isArray(b) ? b : Object.values(b);
  return (
    values.length === otherValues.length &&
    values.every((value, index) => isNearlyEqual(value, otherValues[index]))
  );
}

export default class RingDiagram extends DiagramView {
  static override styles = [DiagramView.styles, handleStyles, css`:host, .ring { height: 100%; }`];

  #ring: RingGeometry | undefined;
  #drawnData: unknown;
  #comparedSnapshot: ResultSnapshot | undefined;
  #overlays: typeof import("./overlays.ts") | undefined;
  #keyLabels: typeof import("../../../library/diagram/ring/key-labels.ts") | undefined;
  readonly #handles = new Handles(this, this.t, {
    getFractionAt: (x, y) => this.#ring?.getFractionAt(x, y) ?? 0,
    getSpan: () => 1,
    showTooltip: (x, y, content) => this.showTooltip(x, y, content),
  });

  get #showsLanes(): boolean {
    return (
      this.model.view.lanes === true && (this.snapshot?.state.servers.length ?? 0) <= MAX_LANES
    );
  }

  protected override render(): unknown {
    const { snapshot, t } = this;
    if (!snapshot) return undefined;
    const { now, outline } = snapshot.scene;
    // A failed download is retried at the next render.
    this.#loadLayers(snapshot).catch(() => {});
    this.#ring = new RingGeometry(
      this.size.width,
      this.size.height,
      now,
      getHandlePitch(this.directory),
    );
    // Handles are elements, and their stems must appear in the same frame.
    this.drawsAfterFrame = this.#ring.handles.length === 0;
    const counts = { servers: outline.servers.length, points: now.pointCount ?? 0 };
    const label = `${t(selectMessageKey(t, outline.algorithm.type, "ring.label"), counts)} ${getHeadline(t, snapshot).join(" ")}`;
    const handles =
      this.size.width > 0 ? this.#handles.render(snapshot, this.#ring.handles) : undefined;
    return html`<div class="ring" @click=${(event: MouseEvent) => this.#handleClick(event, snapshot)}>${this.renderCanvas(label, handles)}</div>`;
  }

  protected override paint(drawing: Drawing): void {
    const ring = this.#ring;
    if (!ring) return;
    const { scene } = drawing.snapshot;
    const ringDrawing = {
      ...drawing,
      fillDenseRuns: drawRasterizedRuns,
      usesNearestPoint: usesNearestPoint(scene),
    };
    const window = this.snapshot?.request.window;
    if (this.#showsLanes) this.#overlays?.drawLanes(ringDrawing, ring);
    else {
      if (hasKeyLabels(scene)) this.#keyLabels?.drawKeyLabels(ringDrawing, ring);
      drawRing(ringDrawing, ring);
      if (window && window.span < 1) this.#overlays?.drawWindow(drawing, ring, window);
      if (scene.follow) this.#overlays?.drawLookupPath(ringDrawing, ring, scene.follow.now);
    }
    drawRingHeadline(drawing, ring);
  }

  /** In a large ring, most moves of a handle change nothing visible, and need no redraw. */
  protected override getDrawnData(snapshot: ResultSnapshot): unknown {
    if (snapshot === this.#comparedSnapshot) return this.#drawnData;
    this.#comparedSnapshot = snapshot;
    const { now, before, moved, dots, follow, outline } = snapshot.scene;
    const { key, at, point, walk } = follow?.now ?? {};
    const data = [
      [
        now,
        before,
        moved,
        dots,
        outline.servers.length,
        outline.identities,
        outline.algorithm,
        snapshot.request.window,
      ],
      [key, at, point?.at, walk?.map((visited) => [visited.at, visited.outcome])],
      snapshot.state.servers
        .filter(({ down }) => down)
        .map(({ identity, keys }) => [identity, keys]),
      getHeadline(this.t, snapshot),
    ];
    if (!isNearlyEqual(data, this.#drawnData)) this.#drawnData = data;
    return this.#drawnData;
  }

  protected override getDrawDependencies(): unknown[] {
    return [...super.getDrawDependencies(), this.#overlays, this.#keyLabels];
  }

  async #loadLayers({ scene, request }: ResultSnapshot): Promise<void> {
    if (this.#showsLanes || scene.follow || request.window)
      this.#overlays ??= await import("./overlays.ts");
    if (hasKeyLabels(scene))
      this.#keyLabels ??= await import("../../../library/diagram/ring/key-labels.ts");
    this.redraw();
  }

  protected override getTooltip(x: number, y: number): unknown {
    const { snapshot, directory, t } = this;
    const ring = this.#ring;
    if (!snapshot || !ring || this.#handles.dragging) return undefined;
    const handle = this.#handles.getTooltip(snapshot, ring.handles, x, y);
    if (handle) return handle;
    const dot = this.#findDotAt(snapshot, x, y);
    if (dot) return renderKeyTooltip(t, directory, dot);
    if (!this.#isOnRing(x, y)) return undefined;
    const { now, before } = snapshot.scene;
    const at = ring.getFractionAt(x, y);
    const title = t("tooltip.position", { position: formatNumber(Math.floor(at * now.space)) });
    const previousOwner = before?.kind === "ring" ? getOwnerAt(before.band, at) : undefined;
    return renderOwnerTooltip(t, directory, title, getOwnerAt(now.band, at), previousOwner);
  }

  #isOnRing(x: number, y: number): boolean {
    const ring = this.#ring;
    return (
      !!ring &&
      ring.getRadiusAt(x, y) > ring.keyBand[0] &&
      ring.getRadiusAt(x, y) < ring.currentBand[1] + 6
    );
  }

  #findDotAt(snapshot: ResultSnapshot, x: number, y: number) {
    const ring = this.#ring;
    if (!ring || this.#showsLanes) return undefined;
    return positionDots(snapshot.scene, ring).find(({ at, radius }) => {
      const [dotX, dotY] = ring.toCartesian(at, radius);
      return Math.hypot(dotX - x, dotY - y) < 5;
    });
  }

  /** Follows the clicked key, or centers the magnifier on the clicked position. */
  #handleClick({ target, offsetX: x, offsetY: y }: MouseEvent, snapshot: ResultSnapshot): void {
    if (!(target instanceof HTMLCanvasElement)) return;
    const dot = this.#findDotAt(snapshot, x, y);
    if (dot) this.model.setView({ key: dot.key, at: undefined });
    else if (snapshot.request.window && this.#isOnRing(x, y)) {
      this.model.setView({ at: Number(this.#ring?.getFractionAt(x, y).toFixed(4)) });
    }
  }
}
