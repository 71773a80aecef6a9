import type { Problem, RuleHelp } from "../../model/rule";
import type { Change, Subject } from "../../model/topology";
import type { Settings } from "../settings";
import { Approvals } from "./approvals";
import { couldFireIn } from "./unused";
import { Waivers } from "./waivers";

/** All that can accept a finding: `--allow-destroy`, approvals and waivers. */
export class Excuses {
  private readonly approvals: Approvals;
  private readonly waivers: Waivers;

  constructor(
    private readonly change: Change,
    private readonly settings: Settings,
  ) {
    this.approvals = new Approvals(change, settings.config);
    this.waivers = new Waivers(change, settings);
  }

  /** Why the problem is accepted, if it is. */
  reasonFor(rule: RuleHelp, problem: Problem): string | undefined {
    const reason = this.approvals.reasonFor(problem.losses ?? []) ?? this.waivers.reasonFor(rule, problem);
    return reason ?? (this.isAllowedDestroy(problem) ? "--allow-destroy" : undefined);
  }

  /** Notes that a rule could not decide about a subject, so its waiver may still be needed. */
  keepWaivers(rule: RuleHelp, subject: Subject): void {
    this.waivers.keep(rule, subject);
  }

  /** The waivers and approvals that are refused, have expired or match nothing. Ask once every rule has run. */
  problems(): Problem[] {
    const couldFire = couldFireIn(this.change, this.settings);
    return [...this.waivers.problems(couldFire), ...this.approvals.problems(couldFire)];
  }

  private isAllowedDestroy({ subject, losses }: Problem): boolean {
    if (!this.settings.allowDestroy || !subject.stack?.isDestroyed) return false;
    return losses !== undefined && !losses.some(({ unread }) => unread);
  }
}
