import { groupBy, only } from "../support/collections";
import type { Finding } from "../model/finding";
import { InputError } from "../support/input-error";
import { joined, quote } from "../support/words";
import { configurationOf } from "../terraform/config/configuration";
import type { Input } from "./input";

/** One stack's input, with the input that says what is deployed. */
export interface Pair {
  readonly after: Input;
  readonly before?: Input | undefined;
  /** The stack is gone, and `after` is an empty configuration in its place. */
  readonly isRemoved?: boolean;
  /** It may well be deployed, but its state is not at hand. */
  readonly isUncompared?: boolean;
}

const MOST_NAMES_SHOWN = 10;

export function removedStack(before: Input, file = before.file): Pair {
  const { name, isNamed } = before;
  return {
    before,
    after: { kind: "configuration", name, isNamed, file, configuration: configurationOf([]) },
    isRemoved: true,
  };
}

/** Stacks pair by name. When one is left on each side, those two pair, unless they are known to be two stacks. */
export function pairByName(afters: readonly Input[], befores: readonly Input[]): Pair[] {
  const unpaired = groupBy(befores, ({ name }) => name);
  const partners = new Map(afters.map((after) => [after, unpaired.get(after.name)?.shift()]));
  let left = [...unpaired.values()].flat();
  const lone = only(afters.filter((after) => !partners.get(after)));
  const loneBefore = only(left);
  if (lone && loneBefore && (afters.length + befores.length === 2 || !lone.isNamed || !loneBefore.isNamed)) {
    partners.set(lone, loneBefore);
    left = [];
  }
  const stray = left.find(({ isNamed }) => !isNamed);
  if (stray) {
    const names = joined(
      afters.slice(0, MOST_NAMES_SHOWN).map(({ name }) => quote(name)),
      "or",
    );
    throw new InputError(
      stray.file,
      `it does not say which stack it is for; name it terraform.STACK.tfstate, where STACK is ${names}`,
    );
  }
  const areStates = befores.some(({ kind }) => kind === "state");
  const pairs = [...partners].map(([after, before]) => ({ after, before, isUncompared: !before && areStates }));
  // Only a whole app shows that a stack is gone. Otherwise another stack's state is context: its groups may name our topics.
  const isWholeApp = afters.every((after) => after.kind === "configuration" && after.dependencies);
  const others = isWholeApp
    ? left.map((before) => removedStack(before))
    : left.filter(({ kind }) => kind === "state").map((after) => ({ after }));
  return [...pairs, ...others];
}

/** What breaks the schema in the inputs that are manifests. */
export function manifestMistakes(pairs: readonly Pair[]): Finding[] {
  return pairs.flatMap(({ after }) => (after.kind === "configuration" ? (after.manifest?.mistakes ?? []) : []));
}
