import { css, html, nothing } from "lit";
import type { ServerId } from "../../../wasm/types/diagram.ts";
import { divideOrZero } from "../../library/numbers.ts";
import { getColorClass } from "./palette.ts";

export interface Bar {
  label: unknown;
  value: number;
  /** The formatted value. */
  text: unknown;
  /** A server's color, `"ink"` for the primary metric, or absent for a gray baseline. */
  color?: ServerId | "ink";
  /** Drawn as an outline. */
  before?: number | undefined;
  /** Drawn as a dashed line. */
  mark?: number | undefined;
  title?: string;
  className?: string;
}

export const barStyles = css`
  .bars { margin-top: 4px; table-layout: fixed; font-size: 13.5px; }
  .bars :is(th, td) { height: 27px; padding: 0; border: 0; font-weight: 400; }
  .bars th { position: relative; width: var(--label-width, 34%); padding-inline-end: 8px; }
  .bars .numeric { width: var(--numeric-width, 4.6em); }
  .bars .track { position: relative; }
  .track i { position: absolute; top: 8px; bottom: 8px; left: 0; border-radius: 3px; transition: width 0.4s, left 0.4s; }
  /* During a drag, a transition would lag behind the pointer and need a layout in every frame. */
  :host([gesture]) .track i { transition: none; }
  .track .value { background: var(--server); }
  .track .before { border: 1px solid var(--server); }
  .track .mark { top: 0; bottom: 0; border-left: 1px dashed var(--ink); border-radius: 0; }
  .ink { --server: var(--ink); }
`;

/** Renders a bar chart as an accessible table. `maxValue` defaults to the largest value. */
export function renderBars(label: string, rows: Bar[], maxValue?: number): unknown {
  const scale =
    maxValue ?? Math.max(...rows.flatMap((row) => [row.value, row.before ?? 0, row.mark ?? 0]));
  const renderShape = (name: string, property: string, value: number | undefined) =>
    value === undefined
      ? nothing
      : html`<i class=${name} ?hidden=${value === 0 && name !== "value"} .style=${`${property}:${100 * Math.min(1, divideOrZero(value, scale))}%`}></i>`;
  return html`<table class="bars" aria-label=${label}>
    ${rows.map(
      ({
        color = -1,
        ...row
      }) => html`<tr class="${color === "ink" ? color : getColorClass(color)} ${row.className}" title=${row.title ?? nothing}>
        <th scope="row" class="clip">${row.label}</th>
        <td class="track">${renderShape("before", "width", row.before)}${renderShape("value", "width", row.value)}${renderShape("mark", "left", row.mark)}</td>
        <td class="numeric">${row.text}</td>
      </tr>`,
    )}
  </table>`;
}
