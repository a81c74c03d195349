import type { ServerId } from "../../../wasm/types/diagram.ts";

/**
 * Five Okabe-Ito colors adjusted for contrast, then colors chosen in turn to be farthest in Oklab
 * from all earlier ones under simulated protanopia, deuteranopia and tritanopia. Each row is the
 * light-scheme fill, the label color on that fill, the text color, and the dark-scheme color.
 */
export const PALETTE = [
  ["#0b72b9", "#fff", "#0a66a6", "#58aef0"],
  ["#e8a317", "#121418", "#8a5c00", "#f0b942"],
  ["#008763", "#fff", "#007454", "#35c49a"],
  ["#b8509b", "#fff", "#a53f89", "#e490cb"],
  ["#d04a0b", "#fff", "#b84008", "#ff8450"],
  ["#5ed9e5", "#121418", "#2f757b", "#9deef6"],
  ["#582493", "#fff", "#582493", "#9379c2"],
  ["#772c18", "#fff", "#772c18", "#b47867"],
  ["#a498fa", "#121418", "#6c5eba", "#c7c3fc"],
  ["#4fc182", "#121418", "#377853", "#56eb9b"],
  ["#2d527a", "#fff", "#2d527a", "#268beb"],
  ["#a9953d", "#121418", "#7b6b26", "#fadd68"],
  ["#aad388", "#121418", "#50762d", "#72b02f"],
  ["#9c1854", "#fff", "#9c1854", "#d56a8f"],
  ["#53a5a2", "#121418", "#1f7775", "#80d2ce"],
  ["#c76ccf", "#121418", "#a047a8", "#bd83c2"],
  ["#6a7b27", "#fff", "#61721c", "#9eac73"],
  ["#8cb5e3", "#121418", "#486f99", "#92bbea"],
  ["#65581c", "#fff", "#65581c", "#9d882f"],
  ["#d0cb21", "#121418", "#716f2b", "#d1d079"],
] as const;

/**
 * The light and dark values of each `--NAME`, which a host page overrides with `--ringshift-NAME`.
 */
export const NEUTRALS = {
  ink: ["#1b1e23", "#eceef1"],
  muted: ["#5f6670", "#a0a7b2"],
  faint: ["#a9aeb6", "#626a76"],
  line: ["#e2e1dc", "#2d323a"],
  surface: ["#ffffff", "#1a1d22"],
  ground: ["#f7f6f3", "#121418"],
  danger: ["#b3261e", "#ff9289"],
} as const;

/** Returns the fill, the label color on that fill and the text color of a row of `PALETTE`. */
export function getSchemeColors(
  [fill, on, text, darkFill]: (typeof PALETTE)[number],
  isDark: boolean,
): [string, string, string] {
  return isDark ? [darkFill, "#121418", darkFill] : [fill, on, text];
}

/**
 * Badge corner radii in pixels, clockwise from the top left. The shape changes each time the colors
 * repeat, so the first 100 servers have distinct badges.
 */
export const BADGE_SHAPES = [
  [12, 12, 12, 12],
  [2, 2, 2, 2],
  [11, 1, 11, 1],
  [11, 11, 1, 1],
  [1, 1, 11, 11],
];

export function getShapeIndex(serverId: ServerId): number {
  return Math.floor(Math.max(0, serverId) / PALETTE.length) % BADGE_SHAPES.length;
}

/** Returns the spreadsheet-style column name for `index`: A, B, ... Z, AA, AB, ... */
export function toLetterLabel(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : toLetterLabel(Math.floor(index / 26) - 1) + last;
}

/** Candidate labels: a final letter, the last number before a port, and a final number. */
const LABEL_PATTERNS = [
  /(?<![a-z\d])[a-z]$/i,
  /(?<![\d:])\d{1,3}(?=\D*(:\d+)?$)/,
  /(?<!\d)\d{1,3}$/,
];

/** Returns the matches of the first pattern that is unique for every identity, if there is one. */
function findLabels(identities: string[]): string[] | undefined {
  for (const pattern of LABEL_PATTERNS) {
    const labels = new Set<string>();
    const isUnique = identities.every((identity, index) => {
      const label = pattern.exec(identity)?.[0].toUpperCase();
      return label && labels.add(label).size > index;
    });
    if (isUnique) return [...labels];
  }
  return undefined;
}

export interface ServerDirectory {
  /** Returns a unique label of up to three characters, taken from the identity where possible. */
  getLabel(serverId: ServerId): string;
  getIdentity(serverId: ServerId): string;
  getId(identity: string | null): ServerId;
  /** Whether any label has three characters and therefore needs a wider badge. */
  hasLongLabels: boolean;
}

/** Indexing 10,000 identities costs more than the few searches that one render needs. */
const MAX_LINEAR_SEARCHES = 50;
const directoryCache = new WeakMap<string[], ServerDirectory>();

/** Returns the cached directory for `ResolvedState.identities`. */
export function getServerDirectory(identities: string[]): ServerDirectory {
  const cached = directoryCache.get(identities);
  if (cached) return cached;
  const labels = findLabels(identities);
  let ids: Map<string | null, ServerId> | undefined;
  let searchCount = 0;
  function getId(identity: string | null): ServerId {
    if (searchCount++ < MAX_LINEAR_SEARCHES) return identities.indexOf(identity as string);
    ids ??= new Map(identities.map((name, serverId) => [name, serverId]));
    return ids.get(identity) ?? -1;
  }
  const directory: ServerDirectory = {
    getLabel: (serverId) =>
      serverId in identities ? (labels?.[serverId] ?? toLetterLabel(serverId)) : "?",
    getIdentity: (serverId) => identities[serverId] ?? "?",
    getId,
    hasLongLabels: (labels ?? [toLetterLabel(identities.length - 1)]).some(
      (label) => label.length > 2,
    ),
  };
  directoryCache.set(identities, directory);
  return directory;
}
