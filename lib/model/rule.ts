import type { Change, Subject } from "./topology";
import type { Approval } from "./traits";

export type Severity = "error" | "warning" | "note";

/** A loss of data, in the terms in which it is approved. */
export interface Loss extends Pick<Approval, "loss" | "to" | "unread"> {
  readonly subject: Subject;
  /** The topics and groups that are lost together with an instance. */
  readonly members?: readonly Subject[];
}

export interface Problem {
  readonly subject: Subject;
  /** What is wrong, and the harm that it does. */
  readonly message: string;
  /** How to fix it. */
  readonly help: string;
  /** In place of the rule's own. */
  readonly severity?: Severity | undefined;
  /** @internal The service does not refuse this one, so it can be waived even though its rule is fixed. */
  readonly isWaivable?: boolean | undefined;
  /** The Terraform argument or the prop to point at. */
  readonly at?: string | undefined;
  /** Where to point in place of the subject, which may have no line left. */
  readonly shownAt?: Subject | undefined;
  /** @internal The argument of another resource whose value is at fault. It is shown if it is written outside its block. */
  readonly causedBy?: { readonly subject: Subject; readonly at: string } | undefined;
  /** @internal The problem goes away when every one of these is approved. */
  readonly losses?: readonly Loss[];
}

/** Something that the input does not let a rule decide. It is listed as not checked. */
export interface Undecided {
  readonly subject: Subject;
  readonly reason: string;
}

/** A manifest or Terraform JSON, with the one that was deployed before it for a change rule. */
export interface Example {
  readonly before?: string;
  readonly after: string;
  /** The text of `.rocketmq-iac.yaml`, for a rule about that file. */
  readonly config?: string;
  /** For a rule that needs the service: in YAML, the topics that it has, and what each group has yet to read. */
  readonly live?: string;
}

/**
 * What an input must show before a rule can find anything in it:
 * - `change`: what is deployed now, and what it will become.
 * - `configuration`: the arguments as the user wrote them, which a state does not show.
 * - `live`: what the service itself reports.
 */
export type Need = "change" | "configuration" | "live";

export interface RuleHelp {
  readonly id: string;
  readonly severity: Severity;
  /** Without it, the rule can find something in any input. */
  readonly needs?: Need;
  /** The service refuses it, or it drops messages silently: its errors cannot be waived or lowered. */
  readonly fixed?: boolean;
  /** One sentence: when it reports something. */
  readonly summary: string;
  /** The harm and the fix, in Markdown. */
  readonly explanation: string;
  readonly examples?: { readonly bad: Example; readonly good: Example };
}

export interface Rule extends RuleHelp {
  /** @internal The ids of earlier rules. In a stack where one of them has an error, this rule says nothing. */
  readonly yieldsTo?: readonly string[];
  check(change: Change): Iterable<Problem | Undecided>;
}

/** Gives a rule its type. */
export function defineRule(rule: Rule): Rule {
  return rule;
}
