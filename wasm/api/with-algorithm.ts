// Every figure downloads this module, so it must not import the whole catalogue.
import summary from "../generated/catalogue-summary.json" with { type: "json" };
import type { CatalogueSummary } from "../types/catalogue.ts";
import type { Algorithm, Scenario, ServerUpdate } from "../types/scenario.ts";

const { algorithms, defaults } = summary as CatalogueSummary;

/** Identifies the hash space in which `tokens`, `pins` and `slots` are positions. */
function getSpaceKey({ type = defaults.algorithm.type, space }: Algorithm = {}): string {
  return `${type} ${space ?? algorithms[type]?.defaultSpace}`;
}

/** Returns whether positions written under `from` are still valid under `to`. */
export function sharesHashSpace(from: Algorithm | undefined, to: Algorithm): boolean {
  return getSpaceKey(from) === getSpaceKey(to);
}

/** Returns `server` without its `tokens`, `pins` and `slots`. */
export function removePositions<Item extends string | ServerUpdate>(server: Item): Item {
  if (typeof server === "string") return server;
  const { tokens: _tokens, pins: _pins, slots: _slots, ...rest } = server as ServerUpdate;
  return rest as Item;
}

/**
 * Returns `scenario` with `algorithm` in every state. Steps keep their indexes but lose their own
 * `algorithm`, and positions written for a different hash space are removed.
 */
export function withAlgorithm(scenario: Scenario, algorithm: Algorithm): Scenario {
  let originalAlgorithm = scenario.algorithm;
  const convertServers = <Item extends string | ServerUpdate>(servers: Item[]) =>
    sharesHashSpace(originalAlgorithm, algorithm) ? servers : servers.map(removePositions);
  const servers = convertServers(scenario.servers);
  const steps = scenario.steps?.map(({ algorithm: stepAlgorithm, ...step }) => {
    originalAlgorithm = stepAlgorithm ?? originalAlgorithm;
    return {
      ...step,
      ...(step.servers && { servers: convertServers(step.servers) }),
      ...(step.add && { add: convertServers(step.add) }),
      ...(step.update && { update: convertServers(step.update) }),
    };
  });
  return { ...scenario, algorithm, servers, ...(steps && { steps }) };
}
