import { cached, groupBy, lazy } from "../support/collections";
import { isDestroyed } from "../model/resource";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import { isGroup, type Change, type Instance, type Topic } from "../model/topology";
import { isKnownName, isMasked } from "../model/unknown";
import { describe, nearest, quote } from "../support/words";
import { withTarget } from "./support/examples";
import { couldBeAName } from "./support/name-faults";
import {
  targetOnOtherInstance,
  groupsWithTargets,
  referencedTopic,
  TARGET_ARGUMENT,
  type GroupWithTarget,
} from "../analysis/targets";
import { helpToAddTarget, helpToTarget } from "./support/dead-letter-help";
import { TARGET_NAME_UNKNOWN } from "./support/reasons";

class MissingTargets {
  private readonly byName = lazy(() =>
    groupBy(
      this.change.after.topics.filter(({ exists }) => exists),
      ({ name }) => name,
    ),
  );
  private readonly topicsOn = new Map<Instance, { names: string[]; hasUnknownName: boolean }>();
  private readonly hasBlindSpots = lazy(() => this.change.stacks.some(({ blindSpots }) => blindSpots.length > 0));

  constructor(private readonly change: Change) {}

  outcomeFor(subject: GroupWithTarget): Problem | Undecided | undefined {
    const { target, instance } = subject;
    const problem = (fault: string, help: string): Problem => {
      return {
        subject,
        at: TARGET_ARGUMENT,
        message: `${describe(subject)} sends dead letters to ${fault}; the service refuses the policy`,
        help,
      };
    };
    const referenced = referencedTopic(subject, this.change.after);
    if (referenced?.attribute === "id" && (!isKnownName(target.name) || target.name.includes(":"))) {
      return problem(
        `the id of ${describe(referenced.topic)}, which is "instance:name" and not its name`,
        helpToTarget(subject, "refer to its topic_name", referenced.topic),
      );
    }
    const earlier = this.change.before.instance(instance.identity)?.topics.get(target.name);
    if (isDestroyed(earlier?.resource)) {
      // `deletion-order` reports a policy that is in the way of the deletion.
      if (this.wasTargeting(subject) && !isDestroyed(subject.resource)) return undefined;
      return problem(`${describe(target)}, which this change deletes`, "keep the topic, or name another");
    }
    if (!isKnownName(target.name)) return { subject, reason: TARGET_NAME_UNKNOWN };
    const meant = this.nearTarget(target);
    const suggestion = meant && helpToTarget(subject, `did you mean ${quote(meant.name)}? Then write`, meant);
    if (!couldBeAName(target.name) && !isMasked(target.name)) {
      return problem(
        `${quote(target.name)}, which is not a valid topic name`,
        suggestion ?? "give only the topic's name",
      );
    }
    const doubt = this.doubtAbout(target);
    if (doubt) {
      const question = meant ? `; did you mean ${quote(meant.name)} for ${quote(target.name)}?` : "";
      return { subject, reason: `${doubt}, so its dead-letter topic may exist, and may be of any type${question}` };
    }
    return problem(
      `${describe(target)}, which ${describe(instance)} will not have`,
      suggestion ?? this.helpToDeclare(subject),
    );
  }

  private nearTarget({ instance, name }: Topic): Topic | undefined {
    const meant = nearest(name, this.namesOn(instance).names);
    return meant === undefined ? undefined : instance.topics.get(meant);
  }

  private helpToDeclare(group: GroupWithTarget): string {
    const { name } = group.target;
    const other = this.byName().get(name)?.[0];
    const hint = other ? `${describe(other.instance)} has one, but it must be on the group's own instance; ` : "";
    const sentence = `${hint}list it as an existing topic if it is managed somewhere else, or declare it`;
    return isMasked(name) ? sentence : helpToAddTarget(group, sentence, name);
  }

  private wasTargeting({ resource, target }: GroupWithTarget): boolean {
    const earlier = this.change.before.subjectOf(resource);
    return isGroup(earlier) && earlier.target?.name === target.name;
  }

  private doubtAbout({ instance, name }: Topic): string | undefined {
    if (!instance.resource && !instance.live) return "its instance is not managed here";
    if (this.hasBlindSpots()) return "a part of the configuration could not be read";
    if (this.namesOn(instance).hasUnknownName) return "a topic's name is not known before apply";
    const isOnUnknownInstance = this.byName()
      .get(name)
      ?.some((topic) => !topic.instance.isResolved);
    return isOnUnknownInstance ? "a topic of that name is on an instance that is not known before apply" : undefined;
  }

  private namesOn(instance: Instance): { names: string[]; hasUnknownName: boolean } {
    return cached(this.topicsOn, instance, () => {
      const names = [...instance.topics.values()].filter(({ exists }) => exists).map(({ name }) => name);
      return { names: names.filter((name) => !isMasked(name)).sort(), hasUnknownName: !names.every(isKnownName) };
    });
  }
}

export const deadLetterTopicMissing = defineRule({
  id: "dead-letter-topic-missing",
  severity: "error",
  summary: "A dead-letter target will not exist after this apply.",
  explanation: `The target is only a name, which Terraform does not check. A typing mistake passes the plan and fails the apply.
A topic's \`id\` is \`instance:name\`, not its name.

Topics that are deployed, imported or forgotten count as existing, as do those that a deployed policy names and those
listed as existing topics. On an instance that is not managed here, it is an error only if this change deletes the topic.`,
  examples: { bad: { after: withTarget("DLQ-order") }, good: { after: withTarget("DLQ-orders") } },
  *check(change) {
    const missing = new MissingTargets(change);
    for (const group of groupsWithTargets(change.after)) {
      const outcome =
        group.target.exists || targetOnOtherInstance(group, change.after) ? undefined : missing.outcomeFor(group);
      if (outcome) yield outcome;
    }
  },
});
