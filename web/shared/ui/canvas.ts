import { type CSSResultGroup, css, html, nothing, type PropertyValues } from "lit";
import type { ServerId } from "../../../wasm/types/diagram.ts";
import type { PaintContext as BasePaintContext, Colors } from "../../library/diagram/context.ts";
import { ModelElement } from "./model-element.ts";
import { NEUTRALS, PALETTE } from "./palette.ts";

export interface PaintContext extends BasePaintContext {
  context: CanvasRenderingContext2D;
}

const ANIMATION_MS = 600;

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function readColors(style: CSSStyleDeclaration): Colors {
  const readProperty = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const createColorLookup = (prefix: string, fallbackName: string) => {
    const colors = PALETTE.map((_, index) => readProperty(`${prefix}-${index}`));
    const fallback = readProperty(fallbackName);
    return (serverId: ServerId) => colors[serverId % colors.length] ?? fallback;
  };
  return {
    ...Object.fromEntries(Object.keys(NEUTRALS).map((name) => [name, readProperty(name)])),
    server: createColorLookup("server", "faint"),
    on: createColorLookup("server-on", "ink"),
    text: createColorLookup("server-text", "muted"),
  } as Colors;
}

/**
 * An element with one canvas, which fills the box from `renderCanvas`. It is drawn at the device
 * pixel ratio after an update or a resize and during an animation, never while idle.
 */
export abstract class CanvasElement extends ModelElement {
  static override styles: CSSResultGroup = [
    ModelElement.styles,
    css`
      .canvas { position: relative; width: 100%; height: 100%; }
      canvas { font-variant-numeric: normal; position: absolute; inset: 0; width: 100%; height: 100%; }
      .tip { position: absolute; z-index: 3; width: max-content; max-width: min(260px, 100%); padding: 6px 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); box-shadow: 0 4px 16px #0002; font-size: 12.5px; line-height: 1.4; overflow-wrap: anywhere; pointer-events: none; }
    `,
  ];

  #canvas: HTMLCanvasElement | null = null;
  readonly #resizeObserver = new ResizeObserver(() => this.handleResize());
  #frameRequest = 0;
  #lastDependencies: unknown[] = [];
  #animationStart = Number.NEGATIVE_INFINITY;
  #tooltip: { x: number; y: number; getContent(): unknown } | undefined;

  protected abstract draw(paint: PaintContext): void;

  /** Returns the tooltip content, text or a template, for a hover or tap at (x, y). */
  protected getTooltip(_x: number, _y: number): unknown {
    return undefined;
  }

  /**
   * Returns the values that `draw` depends on. Drawing is skipped while they are unchanged; the
   * default never compares equal.
   */
  protected getDrawDependencies(): unknown[] {
    return [{}];
  }

  /** The canvas's size in CSS pixels, as of the last resize. */
  protected size = { width: 0, height: 0 };

  /** Draws one frame later, so that a costly drawing and the page's layout do not share a frame. */
  protected drawsAfterFrame = false;

  /** `label` is the canvas's accessible name; `overlay` is rendered on top of it. */
  protected renderCanvas(label: string, overlay: unknown = nothing): unknown {
    const onPointerMove = (event: PointerEvent) => {
      const box = (event.currentTarget as Element).getBoundingClientRect();
      const [x, y] = [event.clientX - box.left, event.clientY - box.top];
      // Evaluated on each render, since the results can change while the pointer rests.
      this.#setTooltip(x, y, () => this.getTooltip(x, y));
    };
    const onPointerLeave = (event: PointerEvent) =>
      event.pointerType === "touch" || this.showTooltip(0, 0);
    return html`<div class="canvas" @pointermove=${onPointerMove} @pointerdown=${onPointerMove} @pointerleave=${onPointerLeave}>
      <canvas role="img" aria-label=${label}></canvas>${overlay}${this.#renderTooltip()}
    </div>`;
  }

  /** Shows the tooltip at (x, y), or hides it if `content` is absent. */
  protected showTooltip(x: number, y: number, content?: unknown): void {
    this.#setTooltip(x, y, () => content);
  }

  #setTooltip(x: number, y: number, getContent: () => unknown): void {
    const tooltip = getContent() ? { x, y, getContent } : undefined;
    if (tooltip || this.#tooltip) this.requestUpdate();
    this.#tooltip = tooltip;
  }

  /** Restarts `animationProgress` at 0, unless the user prefers reduced motion. */
  protected startAnimation(): void {
    if (!prefersReducedMotion()) this.#animationStart = performance.now();
  }

  /** Schedules a draw for the next animation frame. */
  protected redraw(): void {
    const draw = () => {
      this.#frameRequest = 0;
      this.#drawFrame();
    };
    this.#frameRequest ||= requestAnimationFrame(() =>
      this.drawsAfterFrame ? setTimeout(draw) : draw(),
    );
  }

  protected handleResize(): void {
    this.size = { width: this.#canvas?.clientWidth ?? 0, height: this.#canvas?.clientHeight ?? 0 };
    this.requestUpdate();
    // This frame's animation callbacks have run, so `redraw` would leave the canvas empty for one.
    void this.updateComplete.then(() => this.#drawFrame());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizeObserver.disconnect();
    this.#canvas = null;
  }

  protected override updated(_changed: PropertyValues): void {
    const canvas = this.isConnected ? this.renderRoot.querySelector("canvas") : null;
    if (canvas !== this.#canvas) {
      this.#resizeObserver.disconnect();
      if (canvas) this.#resizeObserver.observe(canvas);
      this.#canvas = canvas;
    }
    this.redraw();
  }

  #renderTooltip(): unknown {
    const content = this.#tooltip?.getContent();
    if (!this.#tooltip || !content) return nothing;
    const { x, y } = this.#tooltip;
    // Translating in proportion to x keeps the tooltip inside the canvas at both edges.
    const translateX = (-100 * x) / (this.size.width || 1);
    const translateY = y < 90 && this.size.height > 180 ? "22px" : "calc(-100% - 18px)";
    const position = `left:${x}px;top:${y}px;translate:${translateX}% ${translateY}`;
    return html`<div class="tip" .style=${position}>${content}</div>`;
  }

  #drawFrame(): void {
    const { width, height } = this.size;
    const context = this.#canvas?.getContext("2d");
    if (!context || width === 0 || height === 0) return;
    const { canvas } = context;
    const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) {
      [canvas.width, canvas.height] = pixels as [number, number];
    }
    const style = getComputedStyle(this);
    const { fontFamily } = style;
    const colors = readColors(style);
    const progress = Math.min(1, (performance.now() - this.#animationStart) / ANIMATION_MS);
    const styleKey = `${pixels} ${fontFamily} ${JSON.stringify(colors)} ${PALETTE.map((_, serverId) => colors.server(serverId))}`;
    const dependencies = [canvas, styleKey, progress, ...this.getDrawDependencies()];
    if (
      progress === 1 &&
      dependencies.every((dependency, index) => dependency === this.#lastDependencies[index])
    )
      return;
    this.#lastDependencies = dependencies;
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.save();
    context.scale(canvas.width / width, canvas.height / height);
    context.textAlign = "center";
    context.textBaseline = "middle";
    const getFont = (size: number, weight = 400) => `${weight} ${size}px ${fontFamily}`;
    this.draw({ context, width, height, colors, getFont, animationProgress: progress });
    context.restore();
    if (progress < 1) this.redraw();
  }
}
