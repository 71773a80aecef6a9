import { compare, groupBy } from "../support/collections";
import { INSTANCE } from "../model/resource-types";
import type { Resource, Stack } from "../model/resource";
import { defineRule, type Problem } from "../model/rule";
import type { Change } from "../model/topology";
import { isMasked } from "../model/unknown";
import { counted, describe, joined, named, quote } from "../support/words";
import { manifest } from "./support/examples";
import { shownValue } from "./support/faults";
import { resourceLossesOf, type ResourceLoss } from "../analysis/losses";
import { resourcesOf } from "../analysis/address-changes";

const deployed = manifest(`
    topics:
      orders: {}
      legacy: {}`);

const remaining = (approvals: string): string =>
  manifest(
    `
    topics:
      orders: {}`,
    approvals,
  );

function causeOf({ subject: { resource }, loss }: ResourceLoss): string {
  const { before, after, stack, replacedBy = [] } = resource;
  if (resource.deposed) return "is deleted, as the leftover of an unfinished replacement";
  if (resource.action === "delete") return "is deleted";
  const changes = replacedBy.map((path) => {
    const old = shownValue(before, path, stack.secrets);
    const now = shownValue(after, path, stack.secrets);
    return `${path.at(-1)} changes${old === now ? "" : ` from ${old} to ${now}`}`;
  });
  const because = changes.length > 0 ? joined(changes) : "it is tainted, or its replacement is asked for or triggered";
  return `is ${loss === "replacement" ? "replaced" : "deleted"} because ${because}`;
}

function harmOf({ subject, loss }: ResourceLoss): string {
  if (subject.kind === "topic") return "every message in it is lost";
  if (subject.kind === "group") {
    return loss === "replacement"
      ? "it forgets its offsets, so it skips or repeats messages"
      : "its offsets and pending retries are lost";
  }
  const topics = [...subject.topics.values()].filter(({ exists }) => exists);
  const members = [
    topics.length > 0 && named("topic", topics),
    subject.groups.size > 0 && named("group", [...subject.groups.values()]),
  ];
  const listed = members.filter((words) => words !== false).join(" and ");
  return `every message and offset on it is lost${listed && `, with ${listed}`}`;
}

function approvalOf({ subject, loss, to }: ResourceLoss): string {
  const resource = JSON.stringify(isMasked(subject.name) ? subject.address : subject.name);
  const [method, change] =
    to === undefined ? ["approveDeletion", ""] : ["approveReplacement", `${JSON.stringify(to)}, `];
  const call = subject.kind === "instance" ? `${method}(stack, ` : `instance.${method}(`;
  return [
    "if that is intended, approve it with a reason, in constructs or in a manifest or .rocketmq-iac.yaml:",
    `${call}${resource}, ${change}reason)`,
    `approvals: [{ resource: ${resource}, loss: ${loss}, ${change && `to: ${change}`}reason: … }]`,
  ].join("\n");
}

/** An instance has no name by which `address-changed` could follow it, so this is only a guess. */
function possibleMove({ action, stack, address, type }: Resource): string {
  const created =
    action === "delete" &&
    type === INSTANCE &&
    stack.resources.find((each) => each.type === INSTANCE && each.action === "create");
  return created
    ? `\nif it only has a new address, keep it with: moved { from = ${address}, to = ${created.address} }, or movedFrom`
    : "";
}

function stillBilled({ before }: Resource): string {
  return before?.payment_type === "Subscription"
    ? "\nTerraform deletes the topics and groups, but only forgets a subscription instance, which runs on"
    : "";
}

function problemOf(resourceLoss: ResourceLoss, { after }: Change): Problem {
  const { subject } = resourceLoss;
  return {
    subject,
    shownAt: after.subjectOf(subject.resource) ?? after.instance(subject.instance?.identity ?? ""),
    at: subject.resource.replacedBy?.[0]?.at(-1),
    severity: resourceLoss.isSerious ? "error" : "warning",
    message: `${describe(subject)} ${causeOf(resourceLoss)}; ${harmOf(resourceLoss)}`,
    help: approvalOf(resourceLoss) + possibleMove(subject.resource) + stillBilled(subject.resource),
    losses: [resourceLoss],
  };
}

function destructionOf(stack: Stack, resourceLosses: readonly ResourceLoss[]): Problem[] {
  const serious = resourceLosses.filter(({ isSerious }) => isSerious);
  const [first] = (serious.length > 0 ? serious : resourceLosses).toSorted(
    (a, b) => compare(a.subject.kind, b.subject.kind) || compare(a.subject.name, b.subject.name),
  );
  if (!first) return [];
  const byType = groupBy(stack.resources, ({ type }) => type.replace(/^alicloud_rocketmq_(consumer_)?/, ""));
  const counts = ["instance", "topic", "group"].flatMap((kind) =>
    byType.has(kind) ? counted(byType.get(kind)?.length ?? 0, kind) : [],
  );
  return [
    {
      subject: first.subject,
      severity: first.isSerious ? "error" : "warning",
      message: `stack ${quote(stack.name)} is destroyed whole: ${joined(counts)}, with every message and offset`,
      help: "if that is intended, pass --allow-destroy, or approve the deletion of each instance and topic in .rocketmq-iac.yaml",
      losses: first.isSerious ? serious : resourceLosses,
    },
  ];
}

/** What the change loses, approved or not. */
export function lossesOf(change: Change): Problem[] {
  return [...groupBy(resourceLossesOf(change), ({ subject }) => subject.resource.stack)].flatMap(
    ([stack, resourceLosses]) =>
      stack.isDestroyed
        ? destructionOf(stack, resourceLosses)
        : resourceLosses.map((resourceLoss) => problemOf(resourceLoss, change)),
  );
}

export const dataLoss = defineRule({
  id: "data-loss",
  severity: "error",
  needs: "change",
  summary: "An instance or topic is deleted or replaced, or a group loses its offsets.",
  explanation: `Terraform replaces an instance when its specification, series, payment type or network changes, and a topic when its
name or type does. The apply succeeds, and every message is gone. A group that is replaced under its own name skips or
repeats messages. Deleting or renaming a group is a warning.

Approve an intended loss for that one resource, with a reason. The approval names the kind of loss, and for a
replacement the new value, so that it excuses no later one. A destroy plan, or a stack removed whole, gives one
finding, which \`--allow-destroy\` settles.`,
  examples: {
    bad: { before: deployed, after: remaining("") },
    good: {
      before: deployed,
      after: remaining("approvals:\n  - { resource: legacy, loss: deletion, reason: drained in March }\n"),
    },
  },
  *check(change) {
    yield* lossesOf(change);
    for (const resource of resourcesOf(
      change,
      ({ action, mayBeReplacedBy }) => action !== "replace" && Boolean(mayBeReplacedBy?.length),
    )) {
      const subject = change.after.subjectOf(resource);
      const names = joined((resource.mayBeReplacedBy ?? []).map((path) => path.join(".")));
      if (subject && ["instance", "topic", "group"].includes(subject.kind)) {
        yield { subject, reason: `only a plan can tell whether ${names} replaces it; it is assumed not to` };
      }
    }
  },
});
