import {
  blocksOf,
  membersOf,
  type Group,
  type GroupBlock,
  type Layout,
  type Link,
  type Repeat,
  type Topic,
  type TopicBlock,
} from "./layout";
import type { Random } from "./random";

const IGNORABLE_IN_GROUP = ["consume_retry_policy", "consume_retry_policy[0].dead_letter_target_topic"];
const IGNORABLE_IN_TOPIC = ["message_type", "topic_name"];

/** Makes a random layout, and the new parts that an edit adds to one. */
export class LayoutMaker {
  private serial = 0;
  readonly usesModules: boolean;

  constructor(readonly random: Random) {
    this.usesModules = random.chance(0.3);
  }

  fresh(prefix: string): string {
    return `${prefix}${++this.serial}`;
  }

  layout(): Layout {
    const { random } = this;
    const layout: Layout = { instances: [], topics: [], groups: [], moved: [], removed: [] };
    layout.instances.push({ label: "mq", spec: "rmq.p2.4xlarge", retentionHours: 72 });
    const hasService = this.usesModules && random.chance(0.5);
    if (hasService) layout.topics.push(this.topicBlock("mq", "service"));
    for (let n = random.between(hasService ? 0 : 1, 2); n > 0; n--) layout.topics.push(this.topicBlock("mq"));
    if (hasService) layout.groups.push(this.groupBlock(layout, "mq", "service"));
    for (let n = random.between(hasService ? 0 : 1, 2); n > 0; n--) layout.groups.push(this.groupBlock(layout, "mq"));
    this.addUnrelatedDependencies(layout);
    if (random.chance(0.1)) this.addInstanceWithSameNames(layout);
    return layout;
  }

  topicBlock(instance: string, repeat = this.repeat()): TopicBlock {
    return {
      ...this.block("t", instance, repeat, IGNORABLE_IN_TOPIC),
      kind: "topic",
      createFirst: this.random.chance(0.45),
      members: this.keys(repeat).map((key) => this.topic(key)),
    };
  }

  groupBlock(layout: Layout, instance: string, repeat = this.repeat()): GroupBlock {
    return {
      ...this.block("g", instance, repeat, IGNORABLE_IN_GROUP),
      kind: "group",
      createFirst: this.random.chance(0.12),
      link: this.link(),
      replacedWithTarget: this.random.chance(0.06),
      members: this.keys(repeat).map((key) => this.group(key, layout, instance)),
    };
  }

  topic(key: string): Topic {
    return { key, name: this.fresh("dlq-"), type: "NORMAL", remark: "first" };
  }

  private group(key: string, layout: Layout, instance: string): Group {
    const topics = membersOf(layout.topics.filter((block) => block.instance === instance));
    const target = this.random.chance(0.88) ? this.random.pick(topics)?.member.name : undefined;
    return { key, name: this.fresh("group-"), retries: 16, target };
  }

  link(): Link {
    return this.random.weighted<Link>({
      reference: 8,
      "computed key": 2,
      literal: 4,
      depends_on: 2,
      local: 2,
      "after relay": 2,
      "relay output": 1,
    });
  }

  repeat(): Repeat {
    return this.random.weighted({ single: 6, map: 2, set: 1, count: 1 });
  }

  private keys(repeat: Repeat): string[] {
    return ["a", "b", "c"].slice(0, repeat === "single" ? 1 : this.random.between(2, 3));
  }

  private block(prefix: string, instance: string, repeat: Repeat, ignorable: string[]) {
    return {
      label: this.fresh(prefix),
      instance,
      repeat,
      inOwnModule: this.usesModules && repeat !== "service" && this.random.chance(0.5),
      hasCreateFirstDependent: this.random.chance(0.08),
      ignoreChanges: ignorable.filter(() => this.random.chance(0.04)),
      dependsOn: [],
    };
  }

  private addUnrelatedDependencies(layout: Layout) {
    const blocks = blocksOf(layout).filter((block) => block.repeat !== "service");
    blocks.forEach((block, index) => {
      const earlier = this.random.pick(blocks.slice(0, index));
      if (earlier && this.random.chance(0.15)) block.dependsOn.push(earlier.label);
    });
  }

  private addInstanceWithSameNames(layout: Layout) {
    layout.instances.push({ label: "other", spec: "rmq.p2.4xlarge", retentionHours: 72 });
    const name = this.random.pick(membersOf(layout.topics))?.member.name ?? this.fresh("dlq-");
    layout.topics.push({ ...this.topicBlock("other", "single"), members: [{ ...this.topic("a"), name }] });
    layout.groups.push(this.groupBlock(layout, "other", "single"));
  }
}
