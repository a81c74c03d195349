import { css, html, nothing } from "lit";
import type { ServerLoad, StateReport } from "../../../wasm/types/report.ts";
import {
  divideOrZero,
  formatBytes,
  formatNumber,
  formatPeakLoad,
  formatPercent,
} from "../../library/numbers.ts";
import type { ResultSnapshot } from "../../shared/state/results.ts";
import { type Bar, barStyles, renderBars } from "../../shared/ui/bars.ts";
import { renderBadge } from "../../shared/ui/fragments.ts";
import { Pager } from "../../shared/ui/pager.ts";
import type { ServerDirectory } from "../../shared/ui/palette.ts";
import { metricStyles, renderMetric } from "./metric.ts";
import { View } from "./view.ts";

const PAGE_SIZE = 10;
const LARGE_CLUSTER_SIZE = 2000;
/** Up to this many joining servers are listed on every page. */
const MAX_PINNED_SERVERS = 3;

interface LoadTable {
  state: StateReport;
  servers: ServerLoad[];
  joining: ServerLoad[];
  previousCounts: Map<string, number>;
  liveKeyCount: number;
  maxCount: number;
}

/** A down server has no fair share, so it sorts first if it still owns keys and otherwise last. */
const getRelativeLoad = ({ keys, fairShare }: ServerLoad) => keys / (fairShare || Number.EPSILON);

function createLoadTable({ state, before }: ResultSnapshot): LoadTable {
  const previousCounts = new Map(before?.servers.map(({ identity, keys }) => [identity, keys]));
  const servers =
    state.servers.length > PAGE_SIZE
      ? [...state.servers].sort((a, b) => getRelativeLoad(b) - getRelativeLoad(a))
      : state.servers;
  const joining = servers.filter(({ identity }) => before && !previousCounts.has(identity));
  // Expected counts are shares of the keys on live servers, as in `peakToMean`.
  const liveKeyCount = servers.reduce((sum, { down, keys }) => sum + (down ? 0 : keys), 0);
  const maxCount = servers.reduce(
    (max, { keys, identity, fairShare }) =>
      Math.max(max, keys, previousCounts.get(identity) ?? 0, fairShare * liveKeyCount),
    0,
  );
  return { state, servers, joining, previousCounts, liveKeyCount, maxCount };
}

/** The peak load before and after the step, and each server's actual and expected key count. */
export default class LoadView extends View {
  static override styles = [
    View.styles,
    barStyles,
    metricStyles,
    css`
      :host { container-type: inline-size; }
      .badge { min-width: 21px; height: 21px; margin: -2px 6px 0 0; }
      .share { display: inline-block; width: 3.7em; }
      .bytes { display: inline-block; width: 4.8em; }
      .down { color: var(--muted); text-decoration: line-through; }
      .joining { position: sticky; bottom: 0; z-index: 1; background: var(--surface); font-weight: 600; }
      .legend { text-align: end; }
      @container (max-width: 420px) {
        .long-names tr { display: grid; grid-template-columns: minmax(0, 1fr) auto; }
        .long-names .bars :is(th, td) { width: auto; height: 22px; }
        .long-names .bars .track { order: 1; grid-column: 1 / -1; height: 12px; }
        .long-names .track i { top: 1px; bottom: 5px; }
        .long-names .track .mark { bottom: 1px; }
      }
    `,
  ];

  readonly #pager = new Pager(this, PAGE_SIZE);
  /** Cached per state, because progress updates re-render the view. */
  #table: LoadTable | undefined;

  /** Sorts a large cluster in another task than the one that renders the other views. */
  protected override async scheduleUpdate(): Promise<void> {
    if ((this.model?.results.snapshot?.state.servers.length ?? 0) > LARGE_CLUSTER_SIZE)
      await new Promise((resolve) => setTimeout(resolve));
    super.scheduleUpdate();
  }

  protected override renderSnapshot(snapshot: ResultSnapshot, directory: ServerDirectory): unknown {
    const { t } = this;
    const { state, report, before, sampled } = snapshot;
    if (this.#table?.state !== state) this.#table = createLoadTable(snapshot);
    const { servers, joining, previousCounts, liveKeyCount, maxCount } = this.#table;
    if (servers.length === 0) return nothing;
    const pinned = joining.length <= MAX_PINNED_SERVERS ? joining : [];
    const visible = [...new Set([...this.#pager.slice(servers), ...pinned])];
    const hasBytes = !sampled && typeof servers[0]?.bytes === "number";
    const rows = visible.map((server): Bar => {
      const { identity, keys, bytes, down, share, fairShare } = server;
      const serverId = directory.getId(identity);
      const nameClass =
        directory.getLabel(serverId) === identity ? "visually-hidden" : down ? "down" : "";
      return {
        label: html`${renderBadge(directory, serverId)}<span class=${nameClass}>${identity}</span>`,
        title:
          share === null
            ? identity
            : t("load.share", { server: identity, share: formatPercent(share) }),
        className: server === pinned.at(-1) ? "joining" : "",
        color: serverId,
        value: keys,
        before: previousCounts.get(identity),
        mark: down ? undefined : fairShare * liveKeyCount,
        text: html`<span class="hint">${sampled ? "≈" : formatNumber(keys)}</span> ${hasBytes ? html`<span class="hint bytes">${formatBytes(bytes ?? 0)}</span> ` : nothing}<span class="share">${down && keys === 0 ? t("load.down") : formatPercent(divideOrZero(keys, report.keys))}</span>`,
      };
    });
    const maxNameLength = Math.max(...visible.map(({ identity }) => identity.length));
    const digitCount = sampled ? 1 : formatNumber(Math.round(maxCount)).length;
    // Use the label width of the other bar tables, unless names are very short or need more.
    const labelWidth = `clamp(${maxNameLength > 2 ? 8.4 : 0}em, ${3 + 0.6 * maxNameLength}em, 100cqw - var(--numeric-width) - 64px)`;
    const legend = [
      servers.length > PAGE_SIZE && t("load.order"),
      before && t("load.legendBefore"),
      t("load.legend"),
    ];
    const [peak, previousPeak] = [state, before].map(
      (stateReport) => stateReport && formatPeakLoad(stateReport.peakToMean, sampled),
    );
    return html`${renderMetric(t("load.peak"), t("load.peak.help"), peak, previousPeak)}
      <div class=${hasBytes || maxNameLength > 11 ? "long-names" : ""} .style=${`--numeric-width:${(hasBytes ? 9 : 4.6) + 0.56 * digitCount}em;--label-width:${labelWidth}`}>${renderBars(t("load.title"), rows, maxCount)}</div>
      <p class="hint legend">${legend.filter(Boolean).join(" · ")}</p>
      ${this.#pager.render(servers.length, { previous: t("load.previous"), next: t("load.next") })}`;
  }
}
