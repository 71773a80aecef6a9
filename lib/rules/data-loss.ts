import { compare, groupBy } from "../support/collections";
import { INSTANCE } from "../model/resource-types";
import type { Resource, Stack } from "../model/resource";
import { possibleLossesOf } from "../analysis/possible-losses";
import { defineRule, type Problem } from "../model/rule";
import type { Change } from "../model/topology";
import { counted, describe, joined, named, quote } from "../support/words";
import { approvalHelp } from "./support/approval-help";
import { manifest } from "./support/examples";
import { shownValue } from "./support/faults";
import { helpToUntaint, placeToShow } from "./support/loss-help";
import { resourceLossesOf, retentionCutsOf, type ResourceLoss, type RetentionCut } from "../analysis/losses";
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
  if (resource.tainted) changes.push("it is tainted: an earlier apply failed after it was created");
  const because = changes.length > 0 ? joined(changes) : "its replacement is asked for or triggered";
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
  const members = [];
  if (topics.length > 0) members.push(named("topic", topics));
  if (subject.groups.size > 0) members.push(named("group", [...subject.groups.values()]));
  return `every message and offset on it is lost${members.length > 0 ? `, with ${joined(members)}` : ""}`;
}

/** What to know before approving, since the loss may not be needed. */
function* alternativesTo(resource: Resource): Iterable<string> {
  const { action, stack, address, type, before } = resource;
  const untaint = helpToUntaint(resource);
  if (untaint) yield untaint;
  // An instance has no name by which `address-changed` could follow it, so this is only a guess.
  const isNewInstance = (each: Resource): boolean => each.type === INSTANCE && each.action === "create";
  const created = action === "delete" && type === INSTANCE ? stack.resources.find(isNewInstance) : undefined;
  if (created)
    yield `if it only has a new address, keep it with movedFrom or a moved block (from = ${address}, to = ${created.address})`;
  if (before?.payment_type === "Subscription") {
    yield "Terraform deletes the topics and groups, but only forgets a subscription instance, which is still billed";
  }
}

function problemOf(resourceLoss: ResourceLoss, change: Change): Problem {
  const { subject } = resourceLoss;
  return {
    subject,
    shownAt: placeToShow(resourceLoss, change),
    at: subject.resource.replacedBy?.[0]?.at(-1),
    severity: resourceLoss.isSerious ? "error" : "warning",
    message: `${describe(subject)} ${causeOf(resourceLoss)}; ${harmOf(resourceLoss)}`,
    help: [...alternativesTo(subject.resource), approvalHelp([resourceLoss], change)].join("; "),
    losses: [resourceLoss],
  };
}

function retentionProblem(cut: RetentionCut, change: Change): Problem {
  const { subject, fromHours, to } = cut;
  return {
    subject,
    at: "message_retention_time",
    message: `the retention of ${describe(subject)} is cut from ${fromHours} to ${to} hours; every older message is lost, read or not`,
    help: approvalHelp([cut], change),
    losses: [cut],
  };
}

/** One finding for a stack that is destroyed whole. */
function destructionOf(stack: Stack, allLosses: readonly ResourceLoss[], change: Change): Problem[] {
  const serious = allLosses.filter(({ isSerious }) => isSerious);
  const losses = (serious.length > 0 ? serious : allLosses).toSorted(
    (a, b) => compare(a.subject.kind, b.subject.kind) || compare(a.subject.name, b.subject.name),
  );
  const [first] = losses;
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
      help: approvalHelp(losses, change),
      losses,
    },
  ];
}

/** What the change loses, approved or not. */
export function lossesOf(change: Change): Problem[] {
  const byStack = groupBy(resourceLossesOf(change), ({ subject }) => subject.resource.stack);
  const destroyed = [...byStack].flatMap(([stack, losses]) =>
    stack.isDestroyed ? destructionOf(stack, losses, change) : losses.map((loss) => problemOf(loss, change)),
  );
  return [...destroyed, ...retentionCutsOf(change).map((cut) => retentionProblem(cut, change))];
}

function mayBeReplaced({ action, mayBeReplacedBy = [] }: Resource): boolean {
  return action !== "replace" && mayBeReplacedBy.length > 0;
}

export const dataLoss = defineRule({
  id: "data-loss",
  severity: "error",
  needs: "change",
  summary: "An instance or topic is deleted or replaced, retention is cut, or a group loses its offsets.",
  explanation: `Terraform replaces an instance when its specification, series, payment type or network changes, and a topic when its
name or type does. The apply succeeds, and every message is gone. A group that is replaced under its own name skips or
repeats messages. Deleting or renaming a group is a warning. A shorter retention deletes the messages that are older.

Approve an intended loss for that one resource, with a reason. The approval names the kind of loss, and for a
replacement or a retention the new value, so that it excuses no later one. A destroy plan, or a stack removed whole, gives one
finding, which \`--allow-destroy\` approves.`,
  examples: {
    bad: { before: deployed, after: remaining("") },
    good: {
      before: deployed,
      after: remaining("approvals:\n  - { resource: legacy, loss: deletion, reason: drained in March }\n"),
    },
  },
  *check(change) {
    yield* lossesOf(change);
    const possibleLosses = possibleLossesOf(change);
    const warnedOf = new Set(possibleLosses.map(({ subject }) => subject));
    yield* possibleLosses;
    for (const resource of resourcesOf(change, mayBeReplaced)) {
      const subject = change.after.subjectOf(resource);
      const names = joined((resource.mayBeReplacedBy ?? []).map((path) => path.join(".")));
      if (subject && !warnedOf.has(subject) && ["instance", "topic", "group"].includes(subject.kind)) {
        yield { subject, reason: `only a plan can tell whether ${names} replaces it; it is assumed not to` };
      }
    }
  },
});
