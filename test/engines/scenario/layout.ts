export const RESOURCE_TYPES = {
  instance: "alicloud_rocketmq_instance",
  topic: "alicloud_rocketmq_topic",
  group: "alicloud_rocketmq_consumer_group",
} as const;

export type Kind = keyof typeof RESOURCE_TYPES;

/** How a block holds its members. With `service`, each is in its own instance of one module, beside the other kind. */
export type Repeat = "single" | "map" | "set" | "count" | "service";

/** How a group names its target. A relay is another resource that refers to the topic. */
export type Link = "reference" | "computed key" | "literal" | "depends_on" | "local" | "after relay" | "relay output";

export interface Instance {
  label: string;
  spec: string;
  retentionHours: number;
}

export interface Topic {
  key: string;
  name: string;
  type: "NORMAL" | "FIFO";
  remark: string;
}

export interface Group {
  key: string;
  name: string;
  retries: number;
  /** A topic's name. It is written as a literal when the layout has no such topic. */
  target?: string;
}

interface BlockOf<Member> {
  label: string;
  instance: string;
  repeat: Repeat;
  inOwnModule: boolean;
  createFirst: boolean;
  /** A create-first resource depends on this block, which so inherits the flag. */
  hasCreateFirstDependent: boolean;
  ignoreChanges: string[];
  /** Labels of other blocks. */
  dependsOn: string[];
  members: Member[];
}

export interface TopicBlock extends BlockOf<Topic> {
  kind: "topic";
}

export interface GroupBlock extends BlockOf<Group> {
  kind: "group";
  link: Link;
  replacedWithTarget: boolean;
}

export type Block = TopicBlock | GroupBlock;

/** A topology, and the way in which its code is written. */
export interface Layout {
  instances: Instance[];
  topics: TopicBlock[];
  groups: GroupBlock[];
  moved: { from: string; to: string }[];
  removed: { from: string; lifecycle: { destroy: boolean } }[];
}

export interface Placed<B extends Block = Block> {
  block: B;
  member: B["members"][number];
}

export function blocksOf(layout: Layout): Block[] {
  return [...layout.topics, ...layout.groups];
}

export function membersOf<B extends Block>(blocks: B[]): Placed<B>[] {
  return blocks.flatMap((block) => block.members.map((member) => ({ block, member })));
}

export function targetOf(layout: Layout, { block, member }: Placed<GroupBlock>): Placed<TopicBlock> | undefined {
  return membersOf(layout.topics).find(
    (topic) => topic.block.instance === block.instance && topic.member.name === member.target,
  );
}

export function groupsNaming(layout: Layout, topic: Placed<TopicBlock>): Placed<GroupBlock>[] {
  return membersOf(layout.groups).filter((group) => targetOf(layout, group)?.member === topic.member);
}
