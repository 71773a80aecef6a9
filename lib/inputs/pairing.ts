import type { Finding } from "../model/finding";
import { configurationOf } from "../terraform/config/configuration";
import type { Input } from "./input";

/** One stack's input, with the input that says what is deployed. */
export interface Pair {
  readonly after: Input;
  readonly before?: Input | undefined;
  /** What shows that nothing is deployed yet, such as "its backend holds no state". */
  readonly firstDeploy?: string | undefined;
  /** The stack is gone, and `after` is an empty configuration in its place. */
  readonly isRemoved?: boolean;
  /** It is not part of the change. It is there because its groups may name the topics of the others. */
  readonly isOtherStack?: boolean;
  /** It may be deployed, but its state is not available. */
  readonly isUncompared?: boolean;
}

/** Whether it is known what is deployed, even if that is nothing. */
export function isCompared({ before, firstDeploy }: Pair): boolean {
  return before !== undefined || firstDeploy !== undefined;
}

export function removedStack(before: Input, file = before.file): Pair {
  const { name, isNamed } = before;
  return {
    before,
    after: { kind: "configuration", name, isNamed, file, configuration: configurationOf([]) },
    isRemoved: true,
  };
}

/** A stack that stays as its baseline shows it. */
export function otherStack(baseline: Input): Pair {
  return { after: baseline, before: baseline.kind === "state" ? undefined : baseline, isOtherStack: true };
}

/** What breaks the schema in the inputs that are manifests. */
export function manifestMistakes(pairs: readonly Pair[]): Finding[] {
  return pairs.flatMap(({ after }) => {
    const mistakes = after.kind === "configuration" ? (after.manifest?.mistakes ?? []) : [];
    return mistakes.map((mistake) => ({ ...mistake, stack: after.name }));
  });
}
