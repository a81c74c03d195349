import { expect, test } from "vitest";
import { createSeries } from "../../../../web/features/traffic/series.ts";

test("a series has a row for a joining server, and the maximum load of the omitted ones", async () => {
  // Server n has a load of n + 1, and server 0 joins in the second second.
  const identities = Array.from({ length: 11 }, (_, n) => `s${n}`);
  const servers = identities.map((identity, n) => ({ identity, up: true, load: n + 1 }));
  const seconds = [
    { requests: 8, hits: 8, stale: 0, database: 0, rejected: 0, servers: servers.slice(1) },
    { requests: 8, hits: 4, stale: 2, database: 3, rejected: 1, servers },
  ];
  const { rows, totals, lowestFreshRate } = await createSeries({ identities, seconds });
  expect(rows.map(({ serverId }) => serverId)).toEqual([0, 4, 5, 6, 7, 8, 9, 10, -1]);
  expect([...rows[0].loads]).toEqual([Number.NaN, 1]);
  expect([...rows.at(-1).loads]).toEqual([4, 4]);
  expect(totals).toEqual({
    hitRates: Float64Array.of(1, 0.5),
    freshHitRates: Float64Array.of(1, 0.25),
    served: Float64Array.of(0, 3),
    demand: Float64Array.of(0, 4),
  });
  expect(lowestFreshRate).toBe(0.25);
});
