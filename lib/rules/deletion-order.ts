import { byName } from "../support/collections";
import { defineRule, type Problem } from "../model/rule";
import { isGroup, type Change } from "../model/topology";
import { describe, named } from "../support/words";
import { manifest } from "./support/examples";
import { deletionsOf, type Deletion, type BlockReason } from "../analysis/obligations";
import { TARGET_ARGUMENT } from "../analysis/targets";
import { TARGET_PATH } from "../service/provider";

const WHY: Readonly<Record<BlockReason, string>> = {
  "still-named": "this change does not remove that policy",
  forgotten: "a forgotten group keeps its policy",
  "other-stack": "nothing makes the change in another stack come first",
  "no-dependency": "no dependency makes Terraform change the group first",
  "opposite-order": "Terraform deletes a topic before it updates the groups that depended on it",
  cycle: "the topic and the group would each have to wait for the other, so Terraform reports a cycle",
  "lifecycle-not-shown":
    "Terraform deletes a topic before it updates the groups that depended on it, unless create_before_destroy is on",
  "reference-not-shown": "the input does not show a dependency that makes Terraform change the group first",
};

const deployed = manifest(`
    topics:
      DLQ-orders: {}
    consumerGroups:
      billing: { deadLetter: { topic: DLQ-orders } }`);

const detached = (topics: string): string =>
  manifest(`
    topics: ${topics}
    consumerGroups:
      billing: { deadLetter: { discard: rebuilt nightly } }`);

/** No order of steps helps while the wanted configuration itself leaves the group's policy in place. */
function helpForUnchangedPolicy({ topic, blockers }: Deletion, { after }: Change): string | undefined {
  for (const { group, reason } of blockers) {
    const { resource } = group;
    const later = after.subjectOf(resource);
    const namesReplacement = isGroup(later) && later.target?.resource === topic.resource;
    if (reason !== "still-named" || namesReplacement || resource.isFromStateOnly) continue;
    const isIgnored = resource.stack.references.isWritten(resource, TARGET_PATH) === false;
    return isIgnored
      ? `the configuration does not set the dead-letter topic of ${describe(group)}, so it stays: remove consume_retry_policy from its ignore_changes, or keep the topic`
      : `give ${describe(group)} another dead-letter topic or none, or keep the topic`;
  }
  return undefined;
}

function problemOf(deletion: Deletion, change: Change): Problem | undefined {
  const { topic, blockers } = deletion;
  const { after } = change;
  const sorted = blockers.toSorted((a, b) => byName(a.group, b.group));
  const [first] = sorted;
  if (!first) return undefined;
  const groups = named(
    "group",
    sorted.map(({ group }) => group),
  );
  const action = topic.resource.action === "replace" ? "replaced" : "deleted";
  const steps = `this takes two applies: first change or delete only ${groups}, and then the topic; \`rocketmq-iac deploy\` does both, and \`rocketmq-iac rollout\` prints the steps`;
  const evidence = sorted.every(({ reason }) => reason === "lifecycle-not-shown")
    ? "\na plan does not show create_before_destroy on what it deletes; to take it into account, pass the output of `terraform state pull` to --against"
    : "";
  return {
    subject: topic,
    shownAt: after.subjectOf(first.group.resource) ?? after.instance(topic.instance.identity),
    at: TARGET_ARGUMENT,
    message: `${describe(topic)} is being ${action} while it is still the dead-letter topic of ${groups}, which the service refuses: ${WHY[first.reason]}`,
    help: helpForUnchangedPolicy(deletion, change) ?? steps + evidence,
  };
}

export const deletionOrder = defineRule({
  id: "deletion-order",
  severity: "error",
  needs: "change",
  summary: "A topic is deleted or replaced, and nothing guarantees that every policy naming it is gone first.",
  explanation: `The service refuses to delete a topic that a dead-letter policy names. Terraform destroys a resource *before* it
updates those that depended on it, so dropping a policy and its topic in one change plans cleanly and then fails on
every apply.

| The group that named the topic is | Safe only if |
| --- | --- |
| destroyed or replaced too | it is in the same state and has a recorded dependency on the topic; if it is replaced create-first, the topic is destroyed last too |
| updated to another target, or none | it has that dependency, and the topic is destroyed last (\`create_before_destroy\`) |
| left as it is, forgotten, or in another stack | never |

The dependency must name the topic's address after moves, and does not hold between two instances of one module. The
order may also come from a third resource that changes in between, such as a replaced instance. The rule follows the
same graph as Terraform, so it accepts that too.

A plan does not show \`create_before_destroy\` on a resource that is only deleted. If the order depends on it, pass the
raw state or the older configuration to \`--against\`; without either, the change is refused. No approval excuses a wrong
order: \`rocketmq-iac deploy\` applies the change in safe steps, and \`rocketmq-iac rollout\` prints them.`,
  examples: {
    bad: { before: deployed, after: detached("{}") },
    good: { before: deployed, after: detached("{ DLQ-orders: {} }") },
  },
  *check(change) {
    for (const deletion of deletionsOf(change)) {
      const problem = problemOf(deletion, change);
      const subject = deletion.topic;
      if (problem) yield problem;
      else if (!subject.instance.resource && !subject.instance.live) {
        yield { subject, reason: "its instance is not managed here, so a group that is not in this input may name it" };
      } else if (subject.resource.stack.evidence === "configuration" && !subject.instance.live) {
        const reason =
          "an older configuration does not show whether the service cleared a policy that was dropped earlier; a state or a plan does";
        yield { subject, reason };
      }
    }
  },
});
