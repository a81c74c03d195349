import type { KeyPattern, OptionValue, Traffic } from "./scenario.ts";

export type DiagramKind = "ring" | "table" | "random" | "scores" | "jump" | "probes";

export interface OptionDescriptor {
  name: string;
  kind: "integer" | "number" | "flag" | "choice" | "text";
  /** Null if the option is disabled by default, or its default depends on other options. */
  default: OptionValue | null;
  min?: number;
  max?: number;
  choices?: string[];
}

/** What servers hold: a moved key is a cache miss, a transfer, or a record that loses its order. */
export type DataModel = "cache" | "store" | "log";

export interface AlgorithmDescriptor {
  type: string;
  dataModel: DataModel;
  /** How a production system's implementation was verified; absent for a textbook algorithm. */
  checked?: { version: string; against: "server" | "library" | "source" };
  options: OptionDescriptor[];
  /** The server fields that it reads, such as `weight`, `zone`, `tokens`, `pins`, `slots`, `id`. */
  fields: string[];
  /** Whether it selects replicas when `replicas` is greater than 1. */
  replicates: boolean;
  /** False if a client cannot compute a key's server from the key. */
  deterministic?: false;
  /** True if a key maps to the nearer neighbouring point instead of the next one clockwise. */
  nearestPoint?: true;
  /** True for a teaching example, whose findings the page shows only on request. */
  introductory?: true;
  /** True if the page lists it apart from the commonly used algorithms. */
  specialist?: true;
  /** The options that select consistent hashing, in a system that also has other modes. */
  consistentOptions?: Record<string, OptionValue>;
  /** The options that replace a weak hash function, and the replacement's name. */
  strongHash?: { label: string; options: Record<string, OptionValue> };
}

export interface Catalogue {
  rules: AlgorithmDescriptor[];
  limits: Record<string, number> & { keyBytes: number; placedTokens: number };
  /** The values of omitted scenario fields, and the default `tolerance` of `fewestPoints`. */
  defaults: {
    algorithm: { type: string };
    replicas: number;
    keys: Required<Omit<KeyPattern, "averageBytes">>;
    traffic: Required<Pick<Traffic, "seconds" | "rate" | "zipf" | "writes" | "cacheKeys" | "seed">>;
    tolerance: number;
  };
}

/** Each member is absent where it would be false or undefined. */
export interface AlgorithmSummary
  extends Pick<AlgorithmDescriptor, "nearestPoint" | "consistentOptions"> {
  /** The default of its `points` option. */
  defaultPoints?: number;
  /** The default of its `space` option. */
  defaultSpace?: number;
  supportsPins?: true;
  /** Whether its `hash` option takes the hashes that the textbook algorithms share. */
  hasTextbookHash?: true;
}

export interface CatalogueSummary extends Pick<Catalogue, "defaults"> {
  /** By type. An algorithm whose summary is empty is omitted. */
  algorithms: Record<string, AlgorithmSummary>;
}
