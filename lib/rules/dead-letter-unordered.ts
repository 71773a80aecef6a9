import { isRacing } from "../analysis/obligations";
import { blockOf, moduleOf } from "../model/address";
import { isFromService } from "../model/live";
import { defineRule } from "../model/rule";
import { describe, quote } from "../support/words";
import { group, terraform, TO_DEAD, topic } from "./support/examples";
import { groupsWithTargets, TARGET_ARGUMENT, type Targeting } from "../analysis/targets";

const example = (policy: object): string =>
  terraform({ dead: topic("DLQ-orders") }, { billing: group("billing", policy) });

function helpFor({ resource, target }: Targeting): string {
  if (resource?.stack !== target.stack)
    return `make stack ${quote(resource?.stack.name ?? "")} depend on stack ${quote(target.stack?.name ?? "")}`;
  if (moduleOf(resource?.address ?? "") !== moduleOf(target.address))
    return "pass the topic's topic_name through the modules' outputs and variables";
  const local = target.address.slice(moduleOf(target.address).length);
  return `refer to ${local}.topic_name instead of writing the name, or add ${blockOf(local)} to depends_on`;
}

export const deadLetterUnordered = defineRule({
  id: "dead-letter-unordered",
  severity: "error",
  summary: "A group provably has no dependency on its managed dead-letter target.",
  explanation: `Terraform then creates the two side by side, and the apply fails whenever the group is first. That is an error when
this change creates or replaces the target and creates or retargets the group. Otherwise it is a warning: the same
race waits in the next new environment, and in the order of deletion.

Any argument or \`depends_on\` counts, a module's or a stack's too. A reference with a constant key orders only that
key. A plan does not show locals or dynamic blocks, so what may hide there is listed as not checked.`,
  examples: { bad: { after: example({ dead_letter_target_topic: "DLQ-orders" }) }, good: { after: example(TO_DEAD) } },
  *check(change) {
    for (const subject of groupsWithTargets(change.after)) {
      const { resource, target } = subject;
      if (isFromService(subject) || isFromService(target)) continue;
      const isOrdered =
        resource && target.resource ? resource.stack.references.dependsOn(resource, target.resource) : true;
      if (isOrdered) continue;
      if (isOrdered === undefined) {
        yield {
          subject,
          reason:
            "the input does not show whether it depends on its dead-letter topic: a plan hides locals, dynamic blocks and the order of stacks",
        };
        continue;
      }
      const races = isRacing(subject, change);
      const harm = races
        ? "so the apply fails whenever the group gets there first"
        : "so creating or deleting both is a race";
      yield {
        subject,
        at: TARGET_ARGUMENT,
        severity: races ? "error" : "warning",
        message: `${describe(subject)} names ${describe(target)} but does not depend on it, ${harm}`,
        help: helpFor(subject),
      };
    }
  },
});
