import { compare, extended, unique } from "../support/collections";
import type { Finding, Position, Report, Unchecked, WaivedFinding } from "../model/finding";
import { isRocketMqType } from "../model/resource-types";
import type { Problem, RuleHelp, Severity } from "../model/rule";
import { isTopic, type Change, type Subject } from "../model/topology";
import { own } from "../model/values";
import { joined } from "../support/words";
import { manifestMistakes, type Pair } from "../inputs/pairing";
import { comparedStackOf } from "./compared-stacks";
import type { Settings } from "./settings";

const NOTHING_TO_CHECK = "The input has no RocketMQ 5.x resource (alicloud_rocketmq_*), so nothing was checked.";
const RANK: Readonly<Record<Severity, number>> = { error: 0, warning: 1, note: 2 };

function compareFindings(a: Finding, b: Finding): number {
  return (
    RANK[a.severity] - RANK[b.severity] ||
    compare(a.file, b.file) ||
    a.line - b.line ||
    (a.column ?? 0) - (b.column ?? 0) ||
    compare(a.rule, b.rule) ||
    compare(a.resource, b.resource) ||
    compare(a.stack ?? "", b.stack ?? "") ||
    compare(a.message, b.message)
  );
}

function compareUnchecked(a: Unchecked, b: Unchecked): number {
  return (
    compare(a.rule, b.rule) ||
    compare(a.stack ?? "", b.stack ?? "") ||
    compare(a.resource, b.resource) ||
    compare(a.reason, b.reason)
  );
}

function sortedWithoutRepeats<T>(items: T[], order: (a: T, b: T) => number): T[] {
  return items.sort(order).filter((item, index) => index === 0 || order(items[index - 1] as T, item) !== 0);
}

/** Terraform may be given another value, so a finding says when it rests on a variable's default. */
function defaultsNote({ subject, at, causedBy }: Problem): string {
  if (!subject.stack?.defaultsAt) return "";
  const ofSubject = subject.stack.defaultsAt(subject.address, at);
  const ofCause = causedBy?.subject.stack?.defaultsAt?.(causedBy.subject.address, causedBy.at) ?? [];
  const names = unique([...ofSubject, ...ofCause]);
  return names.length === 0 ? "" : ` (this rests on the default of ${joined(names)})`;
}

/** Gives problems their severity and position, and puts them in a fixed order. */
export class ReportBuilder {
  private readonly findings: Finding[];
  private readonly waived: WaivedFinding[] = [];
  private readonly unchecked: Unchecked[] = [];

  constructor(
    private readonly pairs: readonly Pair[],
    private readonly settings: Settings,
  ) {
    this.findings = manifestMistakes(pairs);
  }

  addProblem(rule: RuleHelp, problem: Problem, excuse?: string): void {
    const { subject, help } = problem;
    const message = problem.message + defaultsNote(problem);
    const { rules, failOnWarnings } = this.settings.config;
    const level = own(rules, rule.id) ?? problem.severity ?? rule.severity;
    if (level === "off") return;
    const severity = level === "warning" && failOnWarnings ? "error" : level;
    const position = this.positionOf(problem);
    const resource = subject.address;
    const stack = subject.stack?.name;
    const finding = extended({ rule: rule.id, severity, resource, stack, message, help }, position);
    if (excuse === undefined) this.findings.push(finding);
    else this.waived.push(extended(finding, { reason: excuse }));
  }

  /** The names of the stacks in which one of the rules has an error so far. */
  stacksWithErrors(ruleIds: readonly string[]): Set<string | undefined> {
    const errors = this.findings.filter(({ rule, severity }) => severity === "error" && ruleIds.includes(rule));
    return new Set(errors.map(({ stack }) => stack));
  }

  addUnchecked(rule: string, { address, stack }: Pick<Subject, "address" | "stack">, reason: string): void {
    this.unchecked.push({ rule, resource: address, stack: stack?.name, reason });
  }

  build({ after, stacks }: Change): Report {
    const isEmpty = stacks.every(({ resources }) => !resources.some(({ type }) => isRocketMqType(type)));
    const notices = (this.settings.unreadConfigFiles ?? []).map(
      (file) => `${file} was not read, since one run uses one configuration: ${this.settings.configFile?.file}.`,
    );
    if (isEmpty && after.instances.length === 0) notices.push(NOTHING_TO_CHECK);
    return {
      findings: sortedWithoutRepeats(this.findings, compareFindings),
      waived: sortedWithoutRepeats(this.waived, compareFindings),
      unchecked: sortedWithoutRepeats(this.unchecked, compareUnchecked),
      notices,
      stacks: this.pairs.map(comparedStackOf),
      checked: {
        instances: after.instances.length,
        topics: after.topics.filter((topic) => topic.exists).length,
        groups: after.groups.length,
        producers: after.producers.length,
      },
    };
  }

  private locate(place: Subject | undefined, at: string | undefined): Position | undefined {
    if (!place?.configPath) return place?.stack?.locate?.(place.address, at);
    return this.settings.configFile?.locate(at ? [...place.configPath, at] : place.configPath);
  }

  private positionOf({ subject, shownAt, at, causedBy }: Problem): Position {
    // A topic that is only named has no line of its own.
    const namingGroup = isTopic(subject) && !subject.resource ? subject.targetOf[0] : undefined;
    const position = this.locate(shownAt, at) ?? this.locate(subject, at) ?? this.locate(namingGroup, at);
    const cause = this.locate(causedBy?.subject, causedBy?.at);
    if (position && cause?.related) return { ...cause, related: position.related ?? position };
    return position ?? { file: (subject.stack ?? this.pairs[0]?.after)?.file ?? "", line: 1 };
  }
}
