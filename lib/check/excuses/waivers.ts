import type { Problem, RuleHelp } from "../../model/rule";
import type { Change, Subject } from "../../model/topology";
import { stringOf } from "../../model/values";
import { quote } from "../../support/words";
import type { Settings } from "../settings";
import { ambiguityOf } from "./ambiguity";
import { Entries, type Entry } from "./entries";
import { unusedProblem, type CouldFire } from "./unused";

function ruleOf({ fields }: Entry): string {
  return stringOf(fields.rule) ?? "";
}

function titleOf(entry: Entry): string {
  return `the waiver of ${ruleOf(entry)} for ${quote(entry.resource)}`;
}

function expiryOf(entry: Entry): Problem | undefined {
  const expires = stringOf(entry.fields.expires);
  if (expires === undefined || expires >= new Date().toISOString().slice(0, 10)) return undefined;
  return {
    subject: entry.subject,
    message: `${titleOf(entry)} expired on ${expires}`,
    help: "fix the finding and delete the waiver, or extend it",
  };
}

function fixedRuleProblem(entry: Entry): Problem {
  return {
    subject: entry.subject,
    message: `${titleOf(entry)} is refused, since the errors of a fixed rule cannot be waived`,
    help: "correct it or delete it",
  };
}

/** Matches findings to the waivers that accept them. */
export class Waivers {
  private readonly entries: Entries;
  private readonly invalid = new Map<Entry, Problem>();
  private readonly metFixedError = new Set<Entry>();
  private readonly used = new Set<Entry>();

  constructor(change: Change, { config, rules }: Settings) {
    this.entries = new Entries("waivers", change.stacks, config);
    for (const entry of this.entries.all) {
      const isOfChangeRule = rules.some(({ id, needs }) => id === ruleOf(entry) && needs === "change");
      const problem = expiryOf(entry) ?? (isOfChangeRule ? ambiguityOf(entry, titleOf(entry), change) : undefined);
      if (problem) this.invalid.set(entry, problem);
    }
  }

  /** The reason given, if the problem is waived. */
  reasonFor(rule: RuleHelp, { subject, severity = rule.severity, isWaivable }: Problem): string | undefined {
    const waivers = this.waiversOf(rule, subject);
    const isFixedError = rule.fixed === true && severity === "error" && !isWaivable;
    for (const waiver of waivers) (isFixedError ? this.metFixedError : this.used).add(waiver);
    return isFixedError ? undefined : waivers[0]?.reason;
  }

  /** A waiver of what could not be checked may well be needed, so it is not reported as unused. */
  keep(rule: RuleHelp, subject: Subject): void {
    for (const waiver of this.waiversOf(rule, subject)) this.used.add(waiver);
  }

  /** What is wrong with the waivers themselves. Ask once every rule has run. */
  *problems(couldFire: CouldFire): Iterable<Problem> {
    for (const entry of this.entries.all) {
      const problem = this.invalid.get(entry);
      if (problem) yield problem;
      else if (this.metFixedError.has(entry)) yield fixedRuleProblem(entry);
      else if (!this.used.has(entry) && couldFire(ruleOf(entry), entry)) yield unusedProblem(entry, titleOf(entry));
    }
  }

  private waiversOf(rule: RuleHelp, subject: Subject): Entry[] {
    return this.entries.about(subject).filter((entry) => ruleOf(entry) === rule.id && !this.invalid.has(entry));
  }
}
