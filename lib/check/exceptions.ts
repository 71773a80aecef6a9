import { placeholderAddress } from "../model/address";
import { groupBy, lazy, unique } from "../support/collections";
import type { Stack } from "../model/resource";
import type { Loss, Problem, RuleHelp } from "../model/rule";
import type { Subject } from "../model/topology";
import { recordsOf, stringOf } from "../model/values";
import { quote } from "../support/words";
import type { Config } from "../model/config";
import { metadataOf } from "../topology/metadata";

/** A waiver or an approval, wherever it was written. */
interface Exception {
  /** Itself, as something to point at. */
  readonly subject: Subject;
  /** A rule's id, or for an approval the kind of loss and what a replacement changes to. */
  readonly covers: string;
  readonly isApproval: boolean;
  readonly resource: string;
  readonly stackName: string | undefined;
  readonly reason: string;
  readonly expires: string | undefined;
  isUsed?: boolean;
  /** Why it was turned down, though it named a finding. */
  objection?: string;
}

const lossKey = (loss: unknown, to: unknown): string =>
  loss === "replacement" ? `replacement to ${stringOf(to) ?? "nothing stated"}` : String(loss);

function exceptionsIn(source: { waivers?: unknown; approvals?: unknown }, stack?: Stack, module = ""): Exception[] {
  return (["waivers", "approvals"] as const).flatMap((list) =>
    recordsOf(source[list]).map((entry, index): Exception => {
      const resource = stringOf(entry.resource) ?? "";
      const reason = stringOf(entry.reason) ?? "known only after apply";
      const configPath = stack ? undefined : [list, String(index)];
      return {
        subject: {
          kind: "waiver",
          name: resource,
          address: placeholderAddress.exception(list, index),
          stack,
          configPath,
        },
        covers: list === "waivers" ? (stringOf(entry.rule) ?? "") : lossKey(entry.loss, entry.to),
        isApproval: list === "approvals",
        resource: resource.startsWith("alicloud_") ? module + resource : resource,
        stackName: stringOf(entry.stack),
        reason: stack?.secrets.has(reason) ? "(sensitive value)" : reason,
        expires: stringOf(entry.expires),
      };
    }),
  );
}

function namesOf({ address, name, instance }: Subject): string[] {
  return unique(instance ? [address, name, `${instance.name}/${name}`] : [address, name]);
}

/** Matches findings to the waivers and approvals of the stacks and of the configuration. */
export class Exceptions {
  private readonly all: Exception[];
  private readonly byResource: Map<string, Exception[]>;
  private readonly approved = new Map<Loss, Exception>();
  private readonly today = lazy(() => new Date().toISOString().slice(0, 10));

  constructor(stacks: readonly Stack[], config: Config) {
    const declared = stacks.flatMap((stack) => metadataOf(stack, "after"));
    this.all = [
      ...declared.flatMap(({ input, stack, module }) => exceptionsIn(input, stack, module)),
      ...exceptionsIn(config),
    ];
    this.byResource = groupBy(this.all, ({ resource }) => resource);
  }

  /** An approval is for one resource, so a name that fits several grave losses approves none of them. */
  approve(problems: readonly Problem[]): void {
    const claims = problems.flatMap(({ losses = [], severity }) =>
      losses.flatMap((loss) =>
        this.matching(loss.subject, lossKey(loss.loss, loss.to), true).map((approval) => ({
          loss,
          approval,
          severity,
        })),
      ),
    );
    for (const [approval, matches] of groupBy(claims, (claim) => claim.approval)) {
      if (matches.filter(({ severity }) => severity === "error").length > 1) {
        approval.objection = "fits several resources; name one by its address, or as instance/name, with its stack";
        continue;
      }
      approval.isUsed = true;
      for (const { loss } of matches) this.approved.set(loss, approval);
    }
  }

  /** The reason given, if the problem is approved or waived. */
  excuse(rule: RuleHelp, { subject, losses = [], severity = rule.severity }: Problem): string | undefined {
    const approvals = losses.map((loss) => this.approved.get(loss));
    if (approvals.length > 0 && approvals.every(Boolean))
      return unique(approvals.map((approval) => approval?.reason)).join("; ");
    let reason: string | undefined;
    for (const waiver of this.matching(subject, rule.id, false)) {
      if (rule.fixed && severity === "error")
        waiver.objection = "is refused, since the errors of a fixed rule cannot be waived";
      else if (!this.hasExpired(waiver)) {
        waiver.isUsed = true;
        reason ??= waiver.reason;
      }
    }
    return reason;
  }

  /** A waiver of what could not be checked may well be needed. */
  spare(rule: RuleHelp, subject: Subject): void {
    for (const waiver of this.matching(subject, rule.id, false)) waiver.isUsed = true;
  }

  /** `couldFire` says whether this run could have shown a rule's finding in a stack, or else in any. */
  *unused(couldFire: (ruleId: string, stack: Stack | string | undefined) => boolean): Iterable<Problem> {
    for (const exception of this.all) {
      const { subject, covers, isApproval, resource, expires, objection } = exception;
      const what = `the ${isApproval ? "approval of the" : "waiver of"} ${covers} ${isApproval ? "of" : "for"} ${quote(resource)}`;
      if (this.hasExpired(exception)) {
        yield {
          subject,
          message: `${what} expired on ${expires}`,
          help: "mend the finding and delete the waiver, or extend it",
        };
      } else if (objection) {
        yield { subject, message: `${what} ${objection}`, help: "correct it or delete it" };
      } else if (
        !exception.isUsed &&
        couldFire(isApproval ? "data-loss" : covers, subject.stack ?? exception.stackName)
      ) {
        yield {
          subject,
          message: `${what} matches nothing, and could hide a later finding`,
          help: "delete it once it has served, or correct it",
        };
      }
    }
  }

  private hasExpired({ expires }: Exception): boolean {
    return expires !== undefined && expires < this.today();
  }

  private matching(subject: Subject, covers: string, isApproval: boolean): Exception[] {
    if (this.all.length === 0) return [];
    const isInStack = ({ subject: { stack }, stackName }: Exception): boolean =>
      stack ? stack === subject.stack : stackName === undefined || stackName === subject.stack?.name;
    return namesOf(subject)
      .flatMap((name) => this.byResource.get(name) ?? [])
      .filter((each) => each.covers === covers && each.isApproval === isApproval && isInStack(each));
  }
}
