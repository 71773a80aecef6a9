import { hasFailed, isFromService, type GroupPolicy } from "../model/live";
import type { Resource } from "../model/resource";
import { defineRule, type Problem } from "../model/rule";
import type { Group, Topic } from "../model/topology";
import { isKnownName, isMasked, isUnknown } from "../model/unknown";
import { isZero, valueAt, type ArgumentPath } from "../model/values";
import { RETRY_COUNT_PATH, RETRY_POLICY_PATH, TARGET_PATH } from "../service/provider";
import { describe, joined, named, quote } from "../support/words";
import { deadLetterQueueReport, WITH_DEAD_LETTER_QUEUE } from "./support/live-examples";

type Setting = readonly [path: ArgumentPath, actual: string | number | undefined];

function settingsOf({ deliveryOrder, retryPolicy, maxRetryTimes, target }: GroupPolicy): Setting[] {
  return [
    [TARGET_PATH, target],
    [RETRY_COUNT_PATH, maxRetryTimes],
    [RETRY_POLICY_PATH, retryPolicy],
    [["delivery_order_type"], deliveryOrder],
  ];
}

function isSame(declared: unknown, actual: Setting[1]): boolean {
  return declared === actual || (isZero(declared) && isZero(actual));
}

/** A value that the change is about to set is no drift, and one that cannot be compared is not reported. */
function hasDrifted({ before, beforeRefresh, after, stack }: Resource, [path, actual]: Setting): boolean {
  const declared = valueAt(after, path);
  const isSecret = stack.secrets.has(String(declared)) || isMasked(String(actual));
  if (isUnknown(declared) || isSecret || isSame(declared, actual)) return false;
  const applied = beforeRefresh ?? before;
  return applied === undefined || !isSame(valueAt(applied, path), actual);
}

function shown(value: unknown): string {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value !== "" ? quote(value) : "not set";
}

function* changedSettings(subject: Topic | Group, resource: Resource, settings: readonly Setting[]): Iterable<Problem> {
  const drifted = settings.filter((setting) => hasDrifted(resource, setting));
  const differences = drifted.map(
    ([path, actual]) => `${path.at(-1)} is ${shown(actual)} (declared: ${shown(valueAt(resource.after, path))})`,
  );
  if (differences.length === 0) return;
  const otherwise =
    subject.kind === "topic" ? "replaces the topic, and its messages are lost" : "undoes the difference";
  yield {
    subject,
    at: drifted[0]?.[0].at(-1),
    message: `${describe(subject)} differs on the service: ${joined(differences)}`,
    help: `if the service is right, declare its value; otherwise the next apply ${otherwise}`,
  };
}

/** A group that has never connected has no subscriptions, which says nothing about its topics. */
function* changedSubscriptions(subject: Group): Iterable<Problem> {
  const actual = subject.live?.topics;
  if (!actual || hasFailed(actual) || actual.length === 0 || !subject.topics) return;
  const declared = new Set(subject.topics);
  const read = new Set(actual.flatMap((name) => subject.instance.topics.get(name) ?? []));
  const extra = [...read].filter((topic) => topic.live && !declared.has(topic));
  const unused = [...declared].filter((topic) => topic.live && !read.has(topic));
  const differences = [];
  if (extra.length > 0) differences.push(`subscribes to ${named("topic", extra)}, which it does not declare`);
  if (unused.length > 0) differences.push(`declares ${named("topic", unused)}, to which it does not subscribe`);
  if (differences.length === 0) return;
  yield {
    subject,
    at: "topics",
    message: `${describe(subject)} ${differences.join(", and ")}`,
    help: "correct its topics, or its application; the rules about loops and readers use the declared topics",
  };
}

function* differencesOf(subject: Topic | Group, resource: Resource): Iterable<Problem> {
  if (subject.kind === "topic") {
    // A topic that declares no type has nothing to compare.
    if (subject.messageType) yield* changedSettings(subject, resource, [[["message_type"], subject.live?.messageType]]);
    return;
  }
  const policy = subject.live?.policy;
  if (policy && !hasFailed(policy)) yield* changedSettings(subject, resource, settingsOf(policy));
}

function isExpectedToExist({ resource, exists }: Pick<Topic, "resource"> & { exists?: boolean }): boolean {
  if (!resource) return exists === true;
  return resource.imported === true || resource.action === "keep" || resource.action === "update";
}

function isCreatedTwice({ resource, live }: Topic | Group): boolean {
  const isShownNew = resource?.stack.evidence === "plan" || resource?.stack.evidence === "state";
  return live !== undefined && isShownNew && resource.action === "create" && !resource.imported;
}

function* driftOf(subject: Topic | Group): Iterable<Problem> {
  const { resource, stack, address } = subject;
  if (subject.kind === "group") yield* changedSubscriptions(subject);
  if (stack?.live?.undeclared.has(address)) {
    yield {
      subject,
      message: `${describe(subject)} is on the service, but nothing in this input declares it`,
      help: "adopt it with an import block, list it as existing, add the state that holds it, or delete it",
    };
  } else if (!subject.live && isExpectedToExist(subject) && isKnownName(subject.name)) {
    yield {
      subject,
      message: `${describe(subject)} is declared, but the service does not have it`,
      help: "find out who deleted it; if Terraform manages it, the next apply creates it again, empty",
    };
  } else if (isCreatedTwice(subject)) {
    yield {
      subject,
      message: `${describe(subject)} is to be created, but the service already has one of that name`,
      help: "adopt it with an import block, or choose another name",
    };
  } else if (resource && subject.live && !isFromService(subject)) {
    yield* differencesOf(subject, resource);
  }
}

export const drift = defineRule({
  id: "drift",
  severity: "warning",
  needs: "live",
  summary: "The service differs from what is declared.",
  explanation: `Somebody changed it outside Terraform, so the other rules judge a set-up that is not the real one, and the next apply
may undo the change.

It compares each group's policy and subscriptions and each topic's type, and reports what only one side has. A value
that this change sets is no drift. On an instance that is managed somewhere else, topics and groups that are not
declared are expected.`,
  examples: {
    bad: { after: WITH_DEAD_LETTER_QUEUE, live: deadLetterQueueReport({ retries: 3 }) },
    good: { after: WITH_DEAD_LETTER_QUEUE, live: deadLetterQueueReport({ retries: 16 }) },
  },
  *check({ after }) {
    for (const instance of after.instances) {
      if (!instance.live) continue;
      for (const subject of [...instance.topics.values(), ...instance.groups.values()]) yield* driftOf(subject);
    }
  },
});
