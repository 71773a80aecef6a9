import { meetsNeed } from "../analysis/needs";
import { cached } from "../support/collections";
import type { Report } from "../model/finding";
import { InputError } from "../support/input-error";
import type { Stack } from "../model/resource";
import type { Need, Problem, Rule, Undecided } from "../model/rule";
import type { Change } from "../model/topology";
import type { Pair } from "../inputs/pairing";
import { stacksOf } from "../inputs/stacks";
import { changeOf } from "../topology/change";
import { RULES } from "../rules";
import { waiverUnused } from "../rules/waiver-unused";
import { Exceptions } from "./exceptions";
import { ReportBuilder } from "./report-builder";
import type { Settings } from "./settings";

export interface Judgement {
  readonly pairs: readonly Pair[];
  readonly settings: Settings;
  readonly change: Change;
  readonly report: Report;
}

/** The rule's id for a part of the input that no rule could see. */
const EVERY_RULE = "*";

/** A crash in a team's rule is no verdict on the user's change. */
function run(rule: Rule, change: Change): (Problem | Undecided)[] {
  if (RULES.includes(rule)) return [...rule.check(change)];
  try {
    const outcomes = [...rule.check(change)];
    if (outcomes.every((each) => each.subject.address && ("reason" in each || (each.message && each.help))))
      return outcomes;
    throw new Error("each result needs a subject, and a message with help or a reason");
  } catch (error) {
    throw new InputError(`rule ${rule.id}`, `it failed: ${(error as Error).message}`);
  }
}

/** Tells whether this run could have shown a rule's finding in the given stack, or else in any. */
function couldFire({ stacks }: Change, { config, rules }: Settings): Parameters<Exceptions["unused"]>[0] {
  const stacksByNeed = new Map<Need | undefined, Stack[]>();
  return (ruleId, where) => {
    if (config.rules?.[ruleId] === "off") return false;
    const need = rules.find((rule) => rule.id === ruleId)?.needs;
    const shown = cached(stacksByNeed, need, () => stacks.filter((stack) => meetsNeed(stack, need)));
    return shown.some((stack) => where === undefined || where === stack || where === stack.name);
  };
}

/** Runs the rules on some stacks. The command, synthesis and the test helpers all come through here. */
export function judge(pairs: readonly Pair[], settings: Settings): Judgement {
  const { config, rules, allowDestroy } = settings;
  const change = changeOf(stacksOf(pairs), config);
  const exceptions = new Exceptions(change.stacks, config);
  const builder = new ReportBuilder(pairs, settings);
  for (const rule of rules.filter(({ id }) => config.rules?.[id] !== "off")) {
    const problems: Problem[] = [];
    for (const outcome of run(rule, change)) {
      if (!("reason" in outcome)) problems.push(outcome);
      else {
        builder.addUnchecked(rule.id, outcome.subject, outcome.reason);
        exceptions.spare(rule, outcome.subject);
      }
    }
    exceptions.approve(problems);
    for (const problem of problems) {
      const isAllowed = allowDestroy && problem.losses !== undefined && problem.subject.stack?.isDestroyed;
      builder.addProblem(rule, problem, isAllowed ? "--allow-destroy" : exceptions.excuse(rule, problem));
    }
  }
  for (const problem of exceptions.unused(couldFire(change, settings))) builder.addProblem(waiverUnused, problem);
  for (const stack of change.stacks) {
    for (const { address, reason } of stack.blindSpots) builder.addUnchecked(EVERY_RULE, { address, stack }, reason);
  }
  return { pairs, settings, change, report: builder.build(change) };
}
