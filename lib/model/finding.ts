import type { Fix } from "./fix";
import type { Position } from "./position";
import type { RuleHelp, Severity } from "./rule";
import type { Change } from "./topology";

export type { Locator, Position } from "./position";

export interface Finding extends Position {
  /** The rule's id. */
  readonly rule: string;
  readonly severity: Severity;
  /** A Terraform address, or a placeholder such as `producer.mq.checkout` for something that is not a resource. */
  readonly resource: string;
  /** The stack that holds the resource. */
  readonly stack?: string;
  /** What is wrong, and the harm that it does. */
  readonly message: string;
  /** How to fix it. It may span lines. */
  readonly help: string;
}

/** A finding that a waiver or an approval accepts. */
export interface WaivedFinding extends Finding {
  /** The reason given. */
  readonly reason: string;
}

/** Something that the input did not let a rule decide. */
export interface Unchecked {
  readonly rule: string;
  readonly resource: string;
  readonly stack?: string;
  readonly reason: string;
}

/** What one stack was compared with. */
export interface ComparedStack {
  /** No two stacks of a report have the same name. */
  readonly name: string;
  /** The input that it was read from. */
  readonly file: string;
  /**
   * `plan` is the plan's own prior state. With `first-deploy`, it is shown that nothing is deployed. With `nothing`, no
   * change rule ran. An `other-stack` is not part of the change, but its groups and topics count.
   */
  readonly comparedWith: "plan" | "state" | "configuration" | "first-deploy" | "nothing" | "other-stack";
  /** The state or the older configuration. */
  readonly baseline?: string;
  /** The same in one sentence. */
  readonly summary: string;
}

/** What `rocketmq-iac check --format json` prints. Lists are sorted, findings worst first. */
export interface Report {
  readonly findings: readonly Finding[];
  readonly waived: readonly WaivedFinding[];
  readonly unchecked: readonly Unchecked[];
  /** Notes about the input as a whole, such as that it holds no RocketMQ 5.x resource. */
  readonly notices: readonly string[];
  /** Each stack, with what it was compared with. */
  readonly stacks: readonly ComparedStack[];
  /** How much was checked. */
  readonly checked: {
    readonly instances: number;
    readonly topics: number;
    readonly groups: number;
    readonly producers: number;
  };
}

/** One apply of a safe rollout. */
export interface Step {
  readonly title: string;
  /** What to change, in sentences. */
  readonly edits: readonly string[];
  /** Shell commands that do it with no edit, where that is possible. */
  readonly commands: readonly string[];
  /** What the step loses for good, in sentences. */
  readonly loses: readonly string[];
}

/** Everything that a report format can use. */
export interface Review {
  readonly report: Report;
  readonly change: Change;
  /** The rules that ran. */
  readonly rules: readonly RuleHelp[];
  /** The applies that make the change safely, when it is refused for its order. Otherwise none. */
  steps(): readonly Step[];
  /** The findings that `check --fix` can fix, each with its edit. */
  readonly fixes: () => ReadonlyMap<Finding, Fix>;
}

export function hasErrors(report: Report): boolean {
  return report.findings.some((finding) => finding.severity === "error");
}

/**
 * Tells the same finding in two reports. The line is left out, since it moves with every edit above it.
 * @internal
 */
export function keyOfFinding({ rule, stack, resource, message }: Finding): string {
  return [rule, stack, resource, message].join("\n");
}
