import { byName } from "../support/collections";
import { defineRule, type Problem } from "../model/rule";
import type { Change } from "../model/topology";
import { describe, named } from "../support/words";
import { manifest } from "./support/examples";
import { deletionsOf, type Deletion, type BlockReason } from "../analysis/obligations";
import { TARGET_ARGUMENT } from "../analysis/targets";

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

function problemOf({ topic, blockers }: Deletion, { after }: Change): Problem | undefined {
  const sorted = blockers.toSorted((a, b) => byName(a.group, b.group));
  const [first] = sorted;
  if (!first) return undefined;
  const groups = named(
    "group",
    sorted.map(({ group }) => group),
  );
  const fate = topic.resource.action === "replace" ? "replaced" : "deleted";
  const evidence = sorted.every(({ reason }) => reason === "lifecycle-not-shown")
    ? "\nif its state already has create_before_destroy, show that with --against the output of `terraform state pull`"
    : "";
  return {
    subject: topic,
    shownAt: after.subjectOf(first.group.resource) ?? after.instance(topic.instance.identity),
    at: TARGET_ARGUMENT,
    message: `${describe(topic)} is being ${fate} while it is still the dead-letter topic of ${groups}, which the service refuses: ${WHY[first.reason]}`,
    help: `first apply a change that only detaches, retargets or deletes ${groups}, then one in which the topic is ${fate}; \`rocketmq-iac rollout\` prints the steps${evidence}`,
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

The dependency must name the topic's address after moves, and does not hold between two instances of one module. It is
not needed where both go with a replaced instance, the group first and the topic create-first. For a plain delete, only
a raw state or the older configuration shows \`create_before_destroy\`; without either, the change is refused. No approval
excuses a wrong order: \`rocketmq-iac rollout\` gives the safe steps.`,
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
