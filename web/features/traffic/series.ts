import type { ServerId } from "../../../wasm/types/diagram.ts";
import type { Second, ServerSecond, TrafficReport } from "../../../wasm/types/traffic.ts";
import { divideOrZero } from "../../library/numbers.ts";
import { getServerDirectory, type ServerDirectory } from "../../shared/ui/palette.ts";

export const MAX_ROWS = 9;
const SLICE_MS = 10;

/** One server's time series. A `serverId` of -1 aggregates all servers without a row. */
export interface ServerSeries {
  serverId: ServerId;
  count: number;
  /** Undefined while the server is absent. In an aggregate, `load` is the maximum. */
  seconds: (ServerSecond | undefined)[];
  /** The `load` of each of `seconds`, or NaN. A chart reads this much faster than the objects. */
  loads: Float64Array;
}

/** A traffic report grouped by server, for drawing. */
export interface Series {
  directory: ServerDirectory;
  rows: ServerSeries[];
  /** One value for each second. */
  totals: Record<"hitRates" | "freshHitRates" | "served" | "demand", Float64Array>;
  lowestFreshRate: number;
}

export const getHitRate = ({ hits, requests }: Second): number => divideOrZero(hits, requests);
const getFreshHitRate = ({ hits, stale, requests }: Second): number =>
  divideOrZero(hits - stale, requests);
/** Returns the database requests in one second, including rejected ones. */
export const getDatabaseDemand = ({ database, rejected }: Second): number => database + rejected;

/** Returns a capacity that relies on warm caches: one eighth of the request `rate`. */
export const getSuggestedDatabaseRate = (rate: number): number => Math.ceil(rate / 8);

function aggregateServers(aggregate: ServerSecond | undefined, server: ServerSecond): ServerSecond {
  if (!aggregate) return server;
  return {
    identity: "",
    requests: aggregate.requests + server.requests,
    hits: aggregate.hits + server.hits,
    up: aggregate.up || server.up,
    standbys: 0,
    load: Math.max(aggregate.load, server.load),
    cached: aggregate.cached + server.cached,
    capacity: aggregate.capacity + server.capacity,
  };
}

/** Yields between time slices, because a day's run has a million rows. */
async function forEachSecond(
  { seconds }: TrafficReport,
  visit: (second: Second, time: number) => void,
): Promise<void> {
  let sliceStart = performance.now();
  for (const [time, second] of seconds.entries()) {
    visit(second, time);
    if (time % 16 > 0 || performance.now() - sliceStart < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = performance.now();
  }
}

/** Selects the servers that get a row: those that join, leave or fail, then the busiest. */
async function selectServers(
  report: TrafficReport,
  directory: ServerDirectory,
): Promise<ServerId[]> {
  const servers = report.identities.map((_, serverId) => ({
    ref: serverId,
    secondsUp: 0,
    peak: 0,
  }));
  if (servers.length > MAX_ROWS) {
    await forEachSecond(report, (second) => {
      for (const { identity, up, load } of second.servers) {
        const server = servers[directory.getId(identity)];
        if (!server) continue;
        server.secondsUp += Number(up);
        server.peak = Math.max(server.peak, load);
      }
    });
    const getChangeRank = ({ secondsUp }: { secondsUp: number }) =>
      Number(secondsUp < report.seconds.length);
    servers.sort((a, b) => getChangeRank(b) - getChangeRank(a) || b.peak - a.peak).length =
      MAX_ROWS - 1;
  }
  return servers.map(({ ref: serverId }) => serverId).sort((a, b) => a - b);
}

export async function createSeries(report: TrafficReport): Promise<Series> {
  const directory = getServerDirectory(report.identities);
  const createValues = () => new Float64Array(report.seconds.length).fill(Number.NaN);
  const createRow = (serverId: ServerId, count = 1): ServerSeries => ({
    serverId,
    count,
    seconds: [],
    loads: createValues(),
  });
  const rowsByIdentity = new Map(
    (await selectServers(report, directory)).map((serverId) => [
      directory.getIdentity(serverId),
      createRow(serverId),
    ]),
  );
  const aggregateRow = createRow(-1, report.identities.length - rowsByIdentity.size);
  const totals = {
    hitRates: createValues(),
    freshHitRates: createValues(),
    served: createValues(),
    demand: createValues(),
  };
  await forEachSecond(report, (second, time) => {
    totals.hitRates[time] = getHitRate(second);
    totals.freshHitRates[time] = getFreshHitRate(second);
    totals.served[time] = second.database;
    totals.demand[time] = getDatabaseDemand(second);
    for (const server of second.servers) {
      const { seconds, loads } = rowsByIdentity.get(server.identity) ?? aggregateRow;
      seconds[time] = aggregateServers(seconds[time], server);
      loads[time] = seconds[time].load;
    }
  });
  return {
    directory,
    totals,
    lowestFreshRate: totals.freshHitRates.reduce((low, rate) => Math.min(low, rate), 1),
    rows:
      aggregateRow.count > 0
        ? [...rowsByIdentity.values(), aggregateRow]
        : [...rowsByIdentity.values()],
  };
}

/** Axis limits, shared by all displayed runs so that they are comparable. */
export interface Scales {
  lowestHitRate: number;
  database: number;
  load: number;
}

/** With `isFullRange`, axes cover all possible values, so that separate figures are comparable. */
export function getScales(
  runs: { report: TrafficReport; series: Series }[],
  isFullRange: boolean,
): Scales {
  const getMaximum = (getMetric: (report: TrafficReport) => number) =>
    Math.max(1, ...runs.map(({ report }) => getMetric(report)));
  const lowest = Math.min(0.9, ...runs.map(({ series }) => series.lowestFreshRate));
  return {
    lowestHitRate: isFullRange ? 0 : Math.max(0, Math.floor(lowest * 10 - 0.2) / 10),
    database: getMaximum(({ summary, settings }) =>
      isFullRange
        ? settings.rate
        : getAxisMaximum(
            summary.peakDatabase,
            settings.databaseRate ?? getSuggestedDatabaseRate(settings.rate),
          ),
    ),
    load: getMaximum(({ summary, settings }) =>
      getAxisMaximum(summary.peakLoad, settings.serverRate),
    ),
  };
}

/** Returns a round number slightly above both `peak` and `limit`. */
function getAxisMaximum(peak: number, limit = 0): number {
  const maximum = 1.04 * Math.max(peak, limit, 1);
  const unit = Math.max(1, 10 ** Math.floor(Math.log10(maximum)) / 2);
  return Math.ceil(maximum / unit) * unit;
}
