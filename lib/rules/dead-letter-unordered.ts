import { isInDownloadedModule, languageOf } from "../analysis/language";
import { isRacing } from "../analysis/obligations";
import { blockOf, keyOf, moduleSteps } from "../model/address";
import { isFromService } from "../model/live";
import { defineRule } from "../model/rule";
import { shellWord } from "../support/shell-word";
import { describe, quote } from "../support/words";
import { group, terraform, TO_DEAD, topic } from "./support/examples";
import { groupsWithTargets, TARGET_ARGUMENT, type GroupWithTarget } from "../analysis/targets";
import { helpToTarget } from "./support/dead-letter-help";
import { literal, withSnippet } from "./support/snippets";
import { addressSeenFrom, argumentLines, Expression } from "./support/terraform-snippets";

const example = (policy: object): string =>
  terraform({ dead: topic("DLQ-orders") }, { billing: group("billing", policy) });

function helpForCaller({ address, target }: GroupWithTarget): string {
  if (moduleSteps(address)[0] !== moduleSteps(target.address)[0]) {
    return "in the call of the group's module, pass a reference to the topic's topic_name in place of the name, or add the topic to depends_on";
  }
  return `only the module's author can add the dependency; until then, create the topic first with \`terraform apply -target=${shellWord(target.address)}\`, and waive this finding`;
}

/** A reference orders the two wherever it is valid. In a repeated block it would name one topic for every group. */
function helpToDepend(group: GroupWithTarget): string {
  const { target, stack } = group;
  if (stack !== target.stack) {
    return `make stack ${quote(stack?.name ?? "")} depend on stack ${quote(target.stack?.name ?? "")}, with addDependency`;
  }
  if (isInDownloadedModule(group)) return helpForCaller(group);
  const address = addressSeenFrom(group, target);
  if (address === undefined)
    return "pass the topic's topic_name to the group through the modules' outputs and variables";
  const language = languageOf(group);
  const block = blockOf(address);
  if (language === "manifest") return "declare the topic in the manifest, under topics, so that the group refers to it";
  if (language === "constructs") {
    return withSnippet("make it wait for the topic", [
      `group.resource.addOverride("depends_on", ${literal([block])});`,
    ]);
  }
  if (keyOf(group.address) === "")
    return helpToTarget(group, "refer to the topic in place of writing its name", target);
  const dependency = language === "hcl" ? new Expression(block) : block;
  return withSnippet("make the groups wait for the topics", argumentLines(language, { depends_on: [dependency] }));
}

export const deadLetterUnordered = defineRule({
  id: "dead-letter-unordered",
  severity: "error",
  summary: "A group names a dead-letter topic that Terraform manages, but does not depend on it.",
  explanation: `Terraform then creates the two at the same time, and the apply fails whenever the group is first. That is an error when
this change creates or replaces the target and creates or retargets the group. Otherwise it is a warning: the same
failure can happen in the next new environment, or when both are deleted.

Any argument or \`depends_on\` counts, a module's or a stack's too. A reference with a constant key orders only that
key. A plan does not show locals or dynamic blocks, so without its source a dependency that may be there is
listed as not checked. Nor does it show \`replace_triggered_by\`: if that is a new group's only dependency on its topic,
check the plan beside its source.`,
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
            "the input does not show whether a group depends on its dead-letter topic: a plan omits locals, dynamic blocks and the order of stacks",
        };
        continue;
      }
      const races = isRacing(subject, change);
      const harm = races
        ? "so the apply fails whenever Terraform reaches the group first"
        : "so an apply that creates or deletes both can fail";
      yield {
        subject,
        at: TARGET_ARGUMENT,
        severity: races ? "error" : "warning",
        message: `${describe(subject)} names ${describe(target)} but does not depend on it, ${harm}`,
        help: helpToDepend(subject),
      };
    }
  },
});
