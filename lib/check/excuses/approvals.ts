import type { Config } from "../../model/config";
import type { Loss, Problem } from "../../model/rule";
import type { Change } from "../../model/topology";
import { stringOf } from "../../model/values";
import { unique } from "../../support/collections";
import { quote } from "../../support/words";
import { dataLoss } from "../../rules/data-loss";
import { ambiguityOf } from "./ambiguity";
import { Entries, type Entry } from "./entries";
import { unusedProblem, type CouldFire } from "./unused";

function covers({ fields }: Entry, { loss, to, unread }: Loss): boolean {
  if (unread && fields.unread !== true) return false;
  return fields.loss === loss && (loss === "deletion" || fields.to === to);
}

function titleOf({ fields, resource }: Entry): string {
  const to = fields.loss === "deletion" ? "" : ` to ${stringOf(fields.to) ?? "nothing stated"}`;
  const loss = fields.loss === "retention" ? "cut in retention" : String(fields.loss);
  return `the approval of the ${loss}${to} of ${quote(resource)}`;
}

/** Matches the losses of a change to the approvals that accept them. */
export class Approvals {
  private readonly entries: Entries;
  private readonly refused = new Map<Entry, Problem>();
  private readonly used = new Set<Entry>();

  constructor(change: Change, config: Config) {
    this.entries = new Entries("approvals", change.stacks, config);
    for (const entry of this.entries.all) {
      const ambiguity = ambiguityOf(entry, titleOf(entry), change);
      if (ambiguity) this.refused.set(entry, ambiguity);
    }
  }

  /** The reasons given, if every one of the losses is approved. */
  reasonFor(losses: readonly Loss[]): string | undefined {
    const reasons = losses.map((loss) => this.approve(loss));
    return reasons.length > 0 && !reasons.includes(undefined) ? unique(reasons).join("; ") : undefined;
  }

  /** What is wrong with the approvals themselves. Ask once every loss has been looked up. */
  *problems(couldFire: CouldFire): Iterable<Problem> {
    for (const entry of this.entries.all) {
      const refusal = this.refused.get(entry);
      if (refusal) yield refusal;
      else if (!this.used.has(entry) && couldFire(dataLoss.id, entry)) yield unusedProblem(entry, titleOf(entry));
    }
  }

  private approve(loss: Loss): string | undefined {
    // The protection inside Terraform can ask for an approval of a topic that goes with its instance.
    for (const member of loss.members ?? []) {
      for (const approval of this.entries.about(member)) this.used.add(approval);
    }
    const approvals = this.entries.about(loss.subject).filter((each) => covers(each, loss) && !this.refused.has(each));
    for (const approval of approvals) this.used.add(approval);
    return approvals[0]?.reason;
  }
}
