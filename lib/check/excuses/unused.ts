import { meetsNeed } from "../../analysis/needs";
import type { Stack } from "../../model/resource";
import type { Need, Problem } from "../../model/rule";
import type { Change } from "../../model/topology";
import { cached } from "../../support/collections";
import type { Settings } from "../settings";
import type { Entry } from "./entries";

/** Whether this run could have shown a finding of the rule in a stack that the entry is for. */
export type CouldFire = (ruleId: string, entry: Entry) => boolean;

export function couldFireIn({ stacks }: Change, { config, rules }: Settings): CouldFire {
  const stacksByNeed = new Map<Need | undefined, Stack[]>();
  return (ruleId, { stack: meant }) => {
    if (config.rules?.[ruleId] === "off") return false;
    const need = rules.find((rule) => rule.id === ruleId)?.needs;
    const shown = cached(stacksByNeed, need, () => stacks.filter((stack) => meetsNeed(stack, need)));
    return shown.some((stack) => meant === undefined || meant === stack || meant === stack.name);
  };
}

export function unusedProblem({ subject }: Entry, title: string): Problem {
  return {
    subject,
    message: `${title} matches nothing, and could hide a later finding`,
    help: "delete it if it is no longer needed, or correct it",
  };
}
