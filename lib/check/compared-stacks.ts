import type { Pair } from "../inputs/pairing";
import type { ComparedStack } from "../model/finding";
import { own } from "../model/values";
import { quote } from "../support/words";

type Comparison = Pick<ComparedStack, "comparedWith" | "baseline"> & { readonly words: string };

function comparisonOf({ after, before, firstDeploy, isRemoved, isOtherStack }: Pair): Comparison {
  if (after.kind === "state" && after.deployment.live) {
    return isOtherStack
      ? { comparedWith: "other-stack", words: "was read from the service, and has what no other stack does" }
      : { comparedWith: "nothing", words: "was read from the service, so no change rule ran on it" };
  }
  if (isOtherStack)
    return { comparedWith: "other-stack", words: `is not part of the change; it is taken as ${after.file} shows it` };
  if (after.kind === "state") return { comparedWith: "nothing", words: "is a state, so no change rule ran on it" };
  if (after.kind === "plan") {
    const words = own(after.plan.prior_state, "values")
      ? `was compared with the prior state in its plan${before ? `, and with ${before.file}` : ""}`
      : "has a plan that was made with no state, so it counts as a first deploy";
    return { comparedWith: "plan", baseline: before?.file, words };
  }
  if (before) {
    const comparedWith = before.kind === "state" ? "state" : "configuration";
    const words = `${isRemoved ? "is removed, and " : ""}was compared with the ${comparedWith} in ${before.file}`;
    return { comparedWith, baseline: before.file, words };
  }
  if (firstDeploy) return { comparedWith: "first-deploy", words: `is a first deploy: ${firstDeploy}` };
  return { comparedWith: "nothing", words: "was not compared with what is deployed, so no change rule ran on it" };
}

/** What a report says about a stack's baseline. */
export function comparedStackOf(pair: Pair): ComparedStack {
  const { name, file } = pair.after;
  const { words, ...comparison } = comparisonOf(pair);
  return { name, file, ...comparison, summary: `Stack ${quote(name)} ${words}.` };
}
