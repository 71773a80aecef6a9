import { isDeepStrictEqual } from "node:util";
import { addressOf, instanceAddress, rootAddress } from "./addresses";
import { MAIN_EDITS, SIDE_EDITS } from "./edits";
import { blocksOf, membersOf, type Layout } from "./layout";
import { LayoutMaker } from "./layout-maker";
import { Random } from "./random";
import { render, type Modules } from "./render";

export type Language = "json" | "hcl";

export interface Scenario {
  before: Modules;
  after: Modules;
  /** Addresses that are tainted once `before` is applied. */
  tainted: string[];
  planFlags: string[];
  /** The language that the engines are given. The validator is given both. */
  language: Language;
  /** Whether the HCL hides each retry policy in a `dynamic` block, of which a plan shows nothing. */
  hasDynamicBlocks: boolean;
}

export function randomScenario(seed: number): Scenario {
  const random = new Random(seed);
  const maker = new LayoutMaker(random);
  const before = maker.layout();
  const after = structuredClone(before);
  const tainted = random.chance(0.08) ? [anyObject(before, random)] : [];
  const flag = random.weighted({ none: 42, replace: 3, target: 4, destroy: 1 });
  const changesAnyway = tainted.length > 0 || flag === "replace" || flag === "destroy";
  for (let n = random.between(changesAnyway ? 0 : 1, random.chance(0.3) ? 2 : 1); n > 0; n--) {
    MAIN_EDITS[mainEdit(random)](after, maker);
  }
  for (let n = random.between(0, 2); n > 0; n--) SIDE_EDITS[sideEdit(random)](after, maker);
  const planFlags = {
    none: [],
    replace: [`-replace=${anyObject(after, random)}`],
    target: [`-target=${anyObject(before, random)}`, ...someBlocks(after, random).map((block) => `-target=${block}`)],
    destroy: ["-destroy"],
  }[flag];
  const language = random.chance(0.5) ? "json" : "hcl";
  const hasDynamicBlocks = random.chance(0.25);
  return { before: render(before), after: render(after), tainted, planFlags, language, hasDynamicBlocks };
}

/** Passes over a seed that repeats an earlier change or changes nothing. */
export function* distinctScenarios(firstSeed: number): Generator<[seed: number, scenario: Scenario]> {
  const seen = new Set<string>();
  for (let seed = firstSeed; ; seed++) {
    const scenario = randomScenario(seed);
    const { before, after, tainted, planFlags } = scenario;
    const change = JSON.stringify([before, after, tainted, planFlags]);
    const changesNothing = isDeepStrictEqual(before, after) && tainted.length + planFlags.length === 0;
    if (!changesNothing && !seen.has(change)) yield [seed, scenario];
    seen.add(change);
  }
}

function mainEdit(random: Random) {
  return random.weighted<keyof typeof MAIN_EDITS>({
    "delete topic": 12,
    "rename topic": 6,
    "retype topic": 4,
    "retarget group": 3,
    "rename group": 1,
    "add group": 2,
    "resize instance": 2,
    "delete everything": 1,
  });
}

function sideEdit(random: Random) {
  return random.weighted<keyof typeof SIDE_EDITS>({
    "toggle create_before_destroy": 5,
    "toggle create-first dependent": 1,
    "change link": 3,
    "change retries": 1,
    "change remark": 1,
    "change retention": 1,
    "detach group": 1,
    "delete group": 1,
    "change address": 4,
    "remove block": 1,
  });
}

function anyObject(layout: Layout, random: Random): string {
  const member = random.chance(0.9) ? random.pick(membersOf(blocksOf(layout))) : undefined;
  return member ? addressOf(member) : instanceAddress("mq");
}

function someBlocks(layout: Layout, random: Random): string[] {
  return blocksOf(layout)
    .filter(() => random.chance(0.4))
    .map(rootAddress);
}
