import { indexBy } from "../support/collections";
import type { SERIES } from "./provider";
import type { Capacity } from "../model/traits";

// The vendor's own table was not available. These figures come from a third party (stratocloud-cmp/stratocloud at
// e8b59595) and are undated, so they only ever warn, and `capacity` overrides them.

export type Series = (typeof SERIES)[number];

export interface Specification extends Required<Capacity> {
  readonly spec: string;
  readonly series: Series;
}

export const SERVERLESS_SPEC = "rmq.s3.nxlarge";

/** Elastic headroom by base TPS, both in thousands. */
// prettier-ignore
const HEADROOM = new Map([
  [2, 1], [4, 2], [6, 3], [10, 5], [20, 10], [30, 15], [40, 20], [50, 20], [60, 22], [70, 24], [80, 26],
  [90, 28], [100, 30], [120, 40], [150, 50], [200, 60], [250, 70], [300, 80], [350, 90],
  [400, 100], [450, 120], [500, 140], [550, 160], [600, 200], [1000, 300],
]);

function family(series: Series, sizes: readonly number[], maxTopics: number, maxGroups: number): Specification[] {
  return sizes.map((size) => ({
    spec: `rmq.${series.charAt(0)}2.${size}xlarge`,
    series,
    tps: size * 1000,
    elasticTps: series === "standard" ? 0 : (HEADROOM.get(size) ?? 0) * 1000,
    maxTopics,
    maxGroups,
  }));
}

const ultimateSizes = [...HEADROOM.keys()].filter((size) => size >= 10);

/** The specifications that can be bought, by series and then by size. */
export const CATALOGUE: readonly Specification[] = [
  ...family("standard", [2, 4], 300, 1000),
  ...family("standard", [6], 500, 1000),
  ...family("professional", [2, 4, 6], 500, 2000),
  ...family("professional", [10, 20], 1000, 2000),
  ...family("professional", [30, 40, 50, 100, 120, 150, 200], 2000, 2000),
  ...family("ultimate", ultimateSizes, 3000, 4000),
];

const RETIRED: readonly Specification[] = [
  { spec: "rmq.s1.micro", series: "standard", tps: 500, elasticTps: 0, maxTopics: 100, maxGroups: 1000 },
];

const BY_SPEC = indexBy([...CATALOGUE, ...RETIRED], ({ spec }) => spec);

export function specificationOf(spec: string | undefined): Specification | undefined {
  return spec === undefined ? undefined : BY_SPEC.get(spec);
}

const SERIES_BY_LETTER: Readonly<Record<string, Series>> = { s: "standard", p: "professional", u: "ultimate" };

/** The series that a specification's name implies: `rmq.p2.4xlarge` is professional. */
export function seriesOf(spec: string): Series | undefined {
  return SERIES_BY_LETTER[/^rmq\.([spu])\d/.exec(spec)?.[1] ?? ""];
}

export function isServerlessSpec(spec: string): boolean {
  return spec.endsWith(".nxlarge");
}
