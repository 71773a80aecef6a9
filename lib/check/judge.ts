import type { Report } from "../model/finding";
import type { Problem, Rule, Undecided } from "../model/rule";
import type { Change } from "../model/topology";
import { withConfiguredApprovals } from "../inputs/manifest-approvals";
import type { Pair } from "../inputs/pairing";
import { stacksOf } from "../inputs/stacks";
import { PredictedApplyGraph } from "../terraform/graph/apply-graph";
import { changeOf } from "../topology/change";
import { RULES } from "../rules";
import { waiverUnused } from "../rules/waiver-unused";
import { runCustomRule } from "./custom-rules";
import { Excuses } from "./excuses";
import { undecidedAfterFailedCalls } from "./live/failed-calls";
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

function run(rule: Rule, change: Change): Iterable<Problem | Undecided> {
  return RULES.includes(rule) ? rule.check(change) : runCustomRule(rule, change);
}

/** Runs the rules on some stacks. The command, synthesis and the test helpers all come through here. */
export function judge(given: readonly Pair[], settings: Settings): Judgement {
  const { config, rules } = settings;
  const pairs = given.map((pair) => withConfiguredApprovals(pair, config));
  const change = Object.assign(changeOf(stacksOf(pairs), config), { applyGraph: new PredictedApplyGraph() });
  const excuses = new Excuses(change, settings);
  const builder = new ReportBuilder(pairs, settings);
  for (const rule of rules.filter(({ id }) => config.rules?.[id] !== "off")) {
    const silenced = rule.yieldsTo && builder.stacksWithErrors(rule.yieldsTo);
    const add = (outcome: Problem | Undecided): void => {
      if (silenced?.has(outcome.subject.stack?.name)) return;
      if ("reason" in outcome) {
        builder.addUnchecked(rule.id, outcome.subject, outcome.reason);
        excuses.keepWaivers(rule, outcome.subject);
      } else builder.addProblem(rule, outcome, excuses.reasonFor(rule, outcome));
    };
    for (const outcome of run(rule, change)) add(outcome);
    for (const outcome of undecidedAfterFailedCalls(change, rule.id)) add(outcome);
  }
  for (const problem of excuses.problems()) builder.addProblem(waiverUnused, problem);
  for (const stack of change.stacks) {
    const listed = stack.blindSpots.filter(({ isUnchanged }) => !isUnchanged);
    for (const { address, reason } of listed) builder.addUnchecked(EVERY_RULE, { address, stack }, reason);
  }
  return { pairs, settings, change, report: builder.build(change) };
}
