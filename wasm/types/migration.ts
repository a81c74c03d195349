import type { Note } from "../runtime/errors.ts";
import type { Report } from "./report.ts";

export type KeyFormatName =
  | "lines"
  | "redis"
  | "redis-report"
  | "redis-monitor"
  | "metadump"
  | "access-log"
  | "json-lines"
  | "w3c"
  | "csv"
  | "cache-trace";

export interface DetectedFormat {
  format: KeyFormatName;
  /** Empty for a format that has no fields. */
  field: string;
  /** Whether a CSV file whose `field` is a number has a header row. */
  header: boolean;
  /** Whether the format's lines are requests. */
  requests: boolean;
  /** What a numeric field selects: JSON members, W3C fields, or else the first CSV row's cells. */
  columns: string[];
}

export interface KeyPreview {
  /** Each key in three parts. Bytes that are not printable UTF-8 are written as `\xNN`. */
  keys: { before: string; hashed: string; after: string }[];
  /** `distinct` is the number of distinct keys among the first `counted`. */
  counted: number;
  distinct: number;
}

interface FindingCauses {
  "no-keys": "empty";
  rekeyed: "unmeasured" | "measured";
  unreachable: "down";
  zone: "strategy" | "single";
  unplaced: "random" | "slots" | "no-servers" | "tries" | "empty";
  "weak-hash": "narrow" | "similar";
  hot: "tag" | "key" | "network";
  idle: "backup" | "weight" | "slots" | "points" | "keys";
  uneven: "slots" | "tokens" | "weights" | "points";
  ids: "shifted" | "implicit";
  needless:
    | "ids"
    | "bounded"
    | "rebalance"
    | "panic"
    | "maglev"
    | "order"
    | "points"
    | "modulo"
    | "other";
  misses: "cache" | "store" | "order";
}

export type FindingKind = {
  [Code in keyof FindingCauses]: `${Code}.${FindingCauses[Code]}`;
}[keyof FindingCauses];

export interface Finding {
  code: keyof FindingCauses;
  cause: FindingCauses[keyof FindingCauses];
  /** The number and fraction of affected keys, with repeats; a lower bound for `hot`. */
  keys: number;
  fraction: number;
  /** The same without repeats; null if it is unknown. */
  distinctKeys: number | null;
  /** The identity of the worst or first affected server, and the number of affected servers. */
  server?: string;
  servers?: number;
  /** That server's actual and expected fractions of the hash space. */
  share?: number;
  due?: number;
  /** The hash function and the observed bit width of its values. */
  hash?: string;
  bits?: number;
  /** A prefix of the hot tag or key, or the hot network in CIDR notation. */
  text?: string;
  /** The zone that holds every replica of the affected keys. */
  zone?: string;
  /** The server's HAProxy id before and after the step. */
  id?: number;
  newId?: number;
}

export interface FindingsReport
  extends Pick<Report, "keys" | "requests" | "distinctKeys" | "distinctEstimated"> {
  /** Most severe first. */
  findings: Finding[];
}

/** `from` and `to` are identities, or null for no owner. */
export type MovedKeyRow = [key: string, from: string | null, to: string | null];

declare module "./tasks.ts" {
  interface Tasks {
    /** Detects a file's format from its name and first lines. */
    keyFormat: { params: object; result: DetectedFormat };
    keyTexts: {
      params: { step?: number | undefined; limit?: number | undefined };
      result: string[];
    };
    /** Streams every key with its owner: see `core/analysis/key_owners.hpp`. */
    keyOwners: {
      params: { step?: number };
      result: Pick<Note, "code" | "params">[];
      output: { lines: string; owners: number[] };
    };
    keyPreview: { params: { step?: number; count?: number }; result: KeyPreview };
    /**
     * Streams each key that step `step` moves once: as CSV chunks, or as arrays with `rows`.
     * `mayRepeat` is true if over 25 million keys move, so that later rows may repeat a key.
     */
    movedKeys: {
      params: { step?: number; rows?: boolean };
      result: { moved: number; mayRepeat: boolean };
      output: string | MovedKeyRow[];
    };
    /**
     * The findings for state `step` and the step that leads to it. `distinct` counts distinct keys;
     * its default is true for requests only.
     */
    findings: { params: { step?: number; distinct?: boolean }; result: FindingsReport };
    /** `findings` with `distinct`, and `simulateDistinct`, in one pass over the keys. */
    review: {
      params: { step: number; around: number; flowLimit: number };
      result: { findings: FindingsReport; report: Report };
    };
  }
}
