import { css } from "lit";

export const playgroundStyles = css`
  :host { display: grid; grid-template: "introduction introduction introduction" auto "controls diagram results" minmax(0, 1fr) "timeline timeline timeline" auto / 300px minmax(0, 1fr) clamp(340px, 26vw, 420px); height: 100%; --verdict-size: 19px; --add-height: 40px; }
  ringshift-introduction, .edits { grid-area: introduction; }
  .edits { padding: 12px 22px 0; }
  .controls, .results { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: 18px; align-content: start; padding: 18px 22px; overflow-y: auto; scrollbar-width: thin; }
  .controls { grid-area: controls; border-right: 1px solid var(--line); }
  .results { grid-area: results; border-left: 1px solid var(--line); background: var(--surface); }
  .group { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; align-content: start; }
  .group.tight { gap: 6px; }
  details > .group { margin-top: 8px; }
  .diagram-area { position: relative; display: flex; grid-area: diagram; flex-direction: column; padding: 4px 20px 6px; }
  .diagram { flex: 1; min-height: 0; }
  .dimmed > :not(ringshift-add-control) { filter: grayscale(0.8) opacity(0.5); }
  .waiting { position: absolute; inset: 40% 0 auto; text-align: center; animation: appear 0.3s 0.4s backwards; }
  @keyframes appear { from { opacity: 0; } }
  .collapsible { grid-area: controls; border-top: 1px solid var(--line); }
  .collapsible > summary { padding: 12px 16px; font-size: 14px; }
  .collapsible .controls { padding-top: 4px; border: 0; }
  .magnifier { width: min(100%, 820px); min-height: 104px; margin: 0 auto; }
  .lanes { position: absolute; top: 12px; right: 12px; }
  .timeline { display: flex; grid-area: timeline; align-items: center; gap: 8px; min-height: 63px; padding: 8px 20px; border-top: 1px solid var(--line); background: var(--surface); }
  .timeline > :not(.history) { flex: 1; }
  .history { margin-left: auto; padding-left: 8px; border-left: 1px solid var(--line); }

  @media (max-height: 559px) { .diagram { flex: none; height: 440px; } }
  @media (max-width: 1099px) {
    :host { grid-template: "introduction" "diagram" "timeline" "controls" "results" / minmax(0, 1fr); height: auto; }
    .controls, .results { grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr)); gap: 22px 40px; border-inline: 0; border-top: 1px solid var(--line); }
    .diagram-area { padding: 10px 8px; gap: 8px; }
    .diagram { flex: none; height: min(100vw - 16px, max(62vh, 340px)); }
    .verdict { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; align-content: space-between; width: min(100% - 16px, 480px); min-height: 124px; margin: 0 auto; text-align: center; }
    .lanes { top: 4px; right: 4px; }
  }
  /* On a landscape phone or a zoomed laptop, keep the Add button above the fold. */
  @media (min-width: 640px) and (max-width: 1099px) and (orientation: landscape) {
    .diagram-area { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); padding-inline: 16px; }
    .diagram { height: clamp(300px, 100vh - 130px, 520px); }
    .verdict { align-content: center; text-align: start; }
    .magnifier { grid-column: 1 / -1; }
    .lanes { right: auto; left: 4px; }
  }
  @media (max-width: 1099px) and (max-height: 559px) {
    :host { grid-template-areas: "diagram" "introduction" "timeline" "controls" "results"; }
  }
  @media (max-width: 719px) {
    :host { --verdict-size: 17px; }
    .controls, .results { padding: 18px 16px; }
    .timeline { position: relative; padding: 6px 12px; }
    .history { position: absolute; right: 8px; bottom: 6px; padding: 0; border: 0; }
  }
`;
