import type { Report } from "../model/finding";
import { InputError } from "../support/input-error";
import type { Stack } from "../model/resource";
import type { Problem, Rule, Undecided } from "../model/rule";
import type { Change } from "../model/topology";
import type { Pair } from "../inputs/pairing";
import { stacksOf } from "../inputs/stacks";
import { changeOf } from "../topology/change";
import { CHANGE_RULES, RULES } from "../rules";
import { dataLoss } from "../rules/data-loss";
import { invalidValue } from "../rules/invalid-value";
import { retryCountOmitted } from "../rules/retry-count-omitted";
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

function couldFire({ stacks }: Change, { config }: Settings): Parameters<Exceptions["unused"]>[0] {
  const isState = (stack: Stack): boolean => stack.kind === "state";
  const compared = new Set(stacks.filter((stack) => !isState(stack) && stack.resources.some(({ before }) => before)));
  return (ruleId, where) => {
    if (config.rules?.[ruleId] === "off") return false;
    const meant = stacks.filter((stack) => where === undefined || where === stack || where === stack.name);
    if (CHANGE_RULES.some(({ id }) => id === ruleId)) return meant.some((stack) => compared.has(stack));
    const needsConfiguration = ruleId === invalidValue.id || ruleId === retryCountOmitted.id;
    return meant.some((stack) => stack.resources.length > 0 && !(needsConfiguration && isState(stack)));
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
      const isAllowed = allowDestroy && rule === dataLoss && problem.subject.stack?.isDestroyed;
      builder.addProblem(rule, problem, isAllowed ? "--allow-destroy" : exceptions.excuse(rule, problem));
    }
  }
  for (const problem of exceptions.unused(couldFire(change, settings))) builder.addProblem(waiverUnused, problem);
  for (const stack of change.stacks) {
    for (const { address, reason } of stack.blindSpots) builder.addUnchecked(EVERY_RULE, { address, stack }, reason);
  }
  return { pairs, settings, change, report: builder.build(change) };
}
