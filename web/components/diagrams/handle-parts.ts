// What static and draggable handles share.

import { html, type LitElement, nothing } from "lit";
import type { Point } from "../../../wasm/types/diagram.ts";
import type { Handle } from "../../library/diagram/ring/geometry.ts";
import { formatNumber } from "../../library/numbers.ts";
import type { Model } from "../../shared/state/model.ts";
import type { ResultSnapshot } from "../../shared/state/results.ts";
import { truncateText } from "../../shared/ui/fragments.ts";
import { getColorClass, getServerDirectory } from "../../shared/ui/palette.ts";
import type { ViewTranslator } from "../views/view.ts";

export type HandleHost = LitElement & { model: Model };

export interface HandleSurface {
  /** Returns the fraction of the hash space at canvas coordinates (x, y). */
  getFractionAt(x: number, y: number): number;
  /** Returns the visible fraction of the hash space. */
  getSpan(): number;
  showTooltip(x: number, y: number, content?: unknown): void;
}

export function getPointName({ scene }: ResultSnapshot, point: Point): string {
  return truncateText(point.label ?? `${scene.outline.identities[point.server]} #${point.number}`);
}

export function renderPointTooltip(
  t: ViewTranslator,
  snapshot: ResultSnapshot,
  point: Point,
  help?: "point.drag" | "point.keys",
): unknown {
  const values = { point: getPointName(snapshot, point), position: formatNumber(point.position) };
  return html`${t.rich("point.at", values)}${help ? html`<p class="hint">${t(help)}</p>` : nothing}`;
}

/** Returns a function from a handle to its element's attributes. */
export function getHandleAppearance({ scene, before }: ResultSnapshot) {
  const directory = getServerDirectory(scene.outline.identities);
  return ({ point, x, y }: Handle) => {
    const label = directory.getLabel(point.server);
    const identity = directory.getIdentity(point.server);
    const modifiers = [
      getColorClass(point.server),
      label.length > 2 ? "long" : "",
      point.pinned && point.label !== null ? "pinned" : "",
      before && (before.servers.find((server) => server.identity === identity)?.down ?? true)
        ? "new"
        : "",
    ];
    return {
      classes: `badge handle ${modifiers.join(" ")}`,
      label,
      style: `left:${x}px;top:${y}px`,
    };
  };
}
