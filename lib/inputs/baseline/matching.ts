import { groupBy, only } from "../../support/collections";
import type { Input } from "../input";
import type { PlacedInput } from "../stack-names";
import { PlanMatch } from "./plan-match";

/** `dev` for `envs/dev` and for `infra:dev`. */
function lastPartOf(name: string): string {
  return name.replace(/^.*[/:]/s, "");
}

/** Ways to tell which baseline belongs to which input, the most reliable first. */
const KEYS: readonly ((each: PlacedInput) => string)[] = [
  ({ input, place }) => `${input.name}\n${place}`,
  ({ input }) => input.name,
  ({ place }) => place,
  ({ input }) => lastPartOf(input.name),
  ({ place }) => lastPartOf(place),
];

/** Only stated names tell stacks apart: those in metadata, and in `terraform.STACK.tfstate`. */
function areDifferentStacks(a: Input, b: Input): boolean {
  return a.isNamed && b.isNamed && a.name !== b.name;
}

/** A plan pairs with a state only by what the two hold, never by a name. */
function canPair({ input }: PlacedInput, { input: baseline }: PlacedInput): boolean {
  return !areDifferentStacks(input, baseline) && !(input.kind === "plan" && baseline.kind === "state");
}

/** Finds each input's baseline. It pairs two only when neither has another equally good partner. */
export class Matching {
  readonly baselineOf = new Map<PlacedInput, PlacedInput>();
  /** The baselines that no input has taken. */
  readonly leftOver: Set<PlacedInput>;

  /** `isFirstDeploy` is what the user says. Such an input still pairs with a baseline of the same stated name or content. */
  constructor(
    private readonly inputs: readonly PlacedInput[],
    baselines: readonly PlacedInput[],
    private readonly isFirstDeploy: (input: PlacedInput) => boolean,
  ) {
    this.leftOver = new Set(baselines);
    for (const each of inputs) this.matchPlan(each);
    for (const keyOf of KEYS) this.matchBy(keyOf);
    this.matchLoneInput();
  }

  unpaired(): PlacedInput[] {
    return this.inputs.filter((each) => !this.baselineOf.has(each));
  }

  private pair(input: PlacedInput, baseline: PlacedInput | undefined): void {
    if (!baseline) return;
    this.baselineOf.set(input, baseline);
    this.leftOver.delete(baseline);
  }

  private matchPlan(each: PlacedInput): void {
    if (each.input.kind !== "plan") return;
    const plan = new PlanMatch(each.input);
    const states = [...this.leftOver].flatMap((baseline) =>
      baseline.input.kind === "state" ? [{ baseline, state: baseline.input }] : [],
    );
    this.pair(each, states.find(({ state }) => plan.matches(state))?.baseline);
  }

  private matchBy(keyOf: (each: PlacedInput) => string): void {
    const baselines = groupBy(this.leftOver, keyOf);
    for (const [key, inputs] of groupBy(this.unpaired(), keyOf)) {
      const input = only(inputs);
      if (!input) continue;
      const candidates = (baselines.get(key) ?? []).filter(
        (baseline) =>
          canPair(input, baseline) && (!this.isFirstDeploy(input) || (input.input.isNamed && baseline.input.isNamed)),
      );
      const state = only(candidates.filter((baseline) => baseline.input.kind === "state"));
      // A state is better evidence than an older configuration of the same stack, which is then not needed.
      this.pair(input, state ?? only(candidates));
      if (state) for (const baseline of candidates) this.leftOver.delete(baseline);
    }
  }

  private matchLoneInput(): void {
    const unpaired = this.unpaired().filter((each) => !this.isFirstDeploy(each));
    // A plan needs no baseline, so it does not compete with a configuration for one.
    const lone = only(unpaired) ?? only(unpaired.filter(({ input }) => input.kind !== "plan"));
    if (lone) this.pair(lone, only([...this.leftOver].filter((baseline) => canPair(lone, baseline))));
  }
}

/** A state that is left over beside a plan is taken for another stack's, so it must not look like the plan's own. */
export function assertStatesAreOfOtherStacks({ input }: PlacedInput, leftOver: Iterable<PlacedInput>): void {
  if (input.kind !== "plan") return;
  const plan = new PlanMatch(input);
  for (const { input: baseline } of leftOver) {
    if (baseline.kind === "state" && !areDifferentStacks(input, baseline)) plan.assertIsOtherStack(baseline);
  }
}
