import { hasFailed, type LiveGroup, type LiveInstance, type TopicStatus } from "../model/live";
import type { Stack } from "../model/resource";
import { append } from "../support/collections";
import { quote } from "../support/words";
import type { TopologyBuilder } from "./builder";
import type { Side } from "./metadata";
import type { MutableGroup, MutableInstance, MutableTopic } from "./mutable";

/** The same answers, with the names that Terraform marks sensitive masked. */
function withMaskedNames({ name, policy, topics, backlogs }: LiveGroup, mask: (name: string) => string): LiveGroup {
  return {
    name: mask(name),
    policy: hasFailed(policy) ? policy : { ...policy, target: policy.target && mask(policy.target) },
    topics: hasFailed(topics) ? topics : topics.map(mask),
    backlogs: hasFailed(backlogs) ? backlogs : new Map([...backlogs].map(([topic, each]) => [mask(topic), each])),
  };
}

/** Turns each group's answers into the readers of each topic. */
class Readers {
  private readonly backlogs = new Map<string, TopicStatus["backlogs"][number][]>();
  private readonly gaps = new Map<string, string>();
  /** A group may read any topic when its subscriptions are not known, or when it lists none and its lag is not known. */
  private gapInEveryTopic: string | undefined;

  constructor(groups: readonly LiveGroup[]) {
    for (const group of groups) this.add(group);
  }

  of(topic: string): Pick<TopicStatus, "backlogs" | "gap"> {
    return { backlogs: this.backlogs.get(topic) ?? [], gap: this.gaps.get(topic) ?? this.gapInEveryTopic };
  }

  private add({ name, topics, backlogs }: LiveGroup): void {
    const forGroup = `for group ${quote(name)}`;
    if (hasFailed(topics)) this.gapInEveryTopic ??= `${topics.failure} ${forGroup}`;
    else if (topics.length === 0 && hasFailed(backlogs)) this.gapInEveryTopic ??= `${backlogs.failure} ${forGroup}`;
    for (const topic of hasFailed(topics) ? [] : topics) {
      if (hasFailed(backlogs)) this.gaps.set(topic, `${backlogs.failure} ${forGroup}`);
      else if (!backlogs.has(topic)) this.gaps.set(topic, `the service gave no count ${forGroup}`);
    }
    for (const [topic, backlog] of hasFailed(backlogs) ? [] : backlogs) {
      append(this.backlogs, topic, { ...backlog, group: name });
    }
  }
}

/** Declared topics count first: they say what the group will read, and `drift` reports the difference. */
function addSubscriptions(group: MutableGroup, names: readonly string[]): void {
  if (group.topics) return;
  group.topics = names.flatMap((name) => group.instance.topics.get(name) ?? []);
  for (const topic of group.topics) topic.readers.push(group);
}

function retarget(group: MutableGroup, target: MutableTopic | undefined): void {
  if (group.target === target) return;
  group.target?.targetOf.splice(group.target.targetOf.indexOf(group), 1);
  group.target = target;
  target?.targetOf.push(group);
}

function addInstanceStatus(
  instance: MutableInstance,
  { retentionHours, maxTopics, accessFailure }: LiveInstance,
): void {
  instance.live = { retentionHours, accessFailure };
  instance.retentionHours ??= retentionHours;
  if (maxTopics !== undefined) instance.capacity = { maxTopics, ...instance.capacity };
  // Alarms are CloudMonitor's, and are not read. With no other input, any may exist.
  if (instance.resource?.stack.live) instance.alarms.push({ metric: "${any}", isUncertain: true });
}

/** Notes what the service says on the instance that a live stack is about, and on its topics and groups. */
export function addLiveView(builder: TopologyBuilder, { live }: Stack, side: Side): void {
  const instance = live && builder.instance(live.id);
  if (!instance) return;
  addInstanceStatus(instance, live);
  const mask = (name: string): string => builder.name(name) ?? name;
  const groups = live.groups.map((group) => withMaskedNames(group, mask));
  const readers = new Readers(groups);
  for (const { name, messageType } of live.topics) {
    const topic = instance.topics.get(mask(name));
    // A topic that replaces one of the same name starts empty.
    if (!topic || (side === "after" && topic.resource?.action === "replace")) continue;
    topic.live = { messageType, ...readers.of(topic.name) };
  }
  for (const { name, policy, topics } of groups) {
    const group = instance.groups.get(name);
    if (!group) continue;
    group.live = { policy, topics };
    if (!hasFailed(topics)) addSubscriptions(group, topics);
    // What is deployed is what the service holds, whatever an older state says.
    if (side === "before" && !hasFailed(policy)) {
      retarget(group, policy.target ? builder.topicNamed(instance, policy.target, group.stack) : undefined);
    }
  }
}
