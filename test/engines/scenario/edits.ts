import { addressOf, moduleOf, resourceAddress, rootAddress } from "./addresses";
import {
  blocksOf,
  groupsNaming,
  membersOf,
  type Block,
  type GroupBlock,
  type Layout,
  type Placed,
  type TopicBlock,
} from "./layout";
import type { LayoutMaker } from "./layout-maker";

/** Changes the layout in place, or leaves it when it has nothing that the edit applies to. */
type Edit = (layout: Layout, maker: LayoutMaker) => void;

function onTopic(edit: (topic: Placed<TopicBlock>, layout: Layout, maker: LayoutMaker) => void): Edit {
  return (layout, maker) => {
    const topics = membersOf(layout.topics);
    const targets = topics.filter((topic) => groupsNaming(layout, topic).length > 0);
    const topic = maker.random.pick(maker.random.chance(0.9) ? targets : topics);
    if (topic) edit(topic, layout, maker);
  };
}

function onGroup(edit: (group: Placed<GroupBlock>, layout: Layout, maker: LayoutMaker) => void): Edit {
  return (layout, maker) => {
    const group = maker.random.pick(membersOf(layout.groups));
    if (group) edit(group, layout, maker);
  };
}

function onBlock(edit: (block: Block, layout: Layout, maker: LayoutMaker) => void): Edit {
  return (layout, maker) => {
    const block = maker.random.pick(blocksOf(layout));
    if (block) edit(block, layout, maker);
  };
}

function dropBlock(layout: Layout, block: Block) {
  layout.topics = layout.topics.filter((other) => other !== block);
  layout.groups = layout.groups.filter((other) => other !== block);
}

function drop(layout: Layout, { block, member }: Placed) {
  block.members.splice(
    block.members.findIndex((other) => other === member),
    1,
  );
  if (block.repeat === "single") dropBlock(layout, block);
}

function forget(block: Block, layout: Layout, { random }: LayoutMaker) {
  if (block.repeat === "service") return;
  layout.removed.push({ from: rootAddress(block), lifecycle: { destroy: random.chance(0.2) } });
  dropBlock(layout, block);
}

function addTopic(layout: Layout, instance: string, maker: LayoutMaker): string {
  const keyed = layout.topics.filter((block) => block.instance === instance && block.repeat !== "single");
  const host = maker.random.chance(0.6) ? maker.random.pick(keyed) : undefined;
  const topic = maker.topic(maker.fresh("k"));
  if (host) host.members.push(topic);
  else layout.topics.push({ ...maker.topicBlock(instance, "single"), members: [topic] });
  return topic.name;
}

function retarget({ block, member }: Placed<GroupBlock>, layout: Layout, maker: LayoutMaker) {
  const others = membersOf(layout.topics).filter(
    (topic) => topic.block.instance === block.instance && topic.member.name !== member.target,
  );
  const existing = maker.random.chance(0.5) ? maker.random.pick(others) : undefined;
  member.target = existing?.member.name ?? addTopic(layout, block.instance, maker);
}

/** What a team might do with the groups that name a topic which is about to go. */
function release(groups: Placed<GroupBlock>[], layout: Layout, maker: LayoutMaker) {
  const choose = () => maker.random.weighted({ detach: 4, retarget: 4, delete: 5, rename: 2, forget: 1, leave: 1 });
  const usual = choose();
  for (const group of groups) {
    const way = maker.random.chance(0.8) ? usual : choose();
    if (way === "detach") group.member.target = undefined;
    if (way === "retarget" || way === "rename") retarget(group, layout, maker);
    if (way === "rename") group.member.name = maker.fresh("group-");
    if (way === "delete") drop(layout, group);
    if (way === "forget" && layout.groups.includes(group.block)) forget(group.block, layout, maker);
  }
}

function readdress(block: Block, layout: Layout, maker: LayoutMaker) {
  if (block.repeat === "service" || layout.moved.length > 0) return;
  const before = structuredClone(block);
  const way = maker.random.weighted({ label: 3, repeat: 2, module: maker.usesModules ? 3 : 0 });
  if (way === "label") block.label = maker.fresh(block.kind[0] as string);
  if (way === "module") block.inOwnModule = !block.inOwnModule;
  if (way === "repeat") block.repeat = maker.repeat();
  if (block.repeat === "single" && block.members.length !== 1) block.repeat = "map";
  if (maker.random.chance(0.2)) return;
  const addresses = (side: Block) =>
    way === "label" && !moduleOf(block) ? [resourceAddress(side)] : membersOf([side]).map(addressOf);
  const destinations = addresses(block);
  layout.moved = addresses(before)
    .map((from, index) => ({ from, to: destinations[index] as string }))
    .filter(({ from, to }) => from !== to);
}

/** Edits that create, destroy or retarget something. */
export const MAIN_EDITS = {
  "delete topic": onTopic((topic, layout, maker) => {
    const groups = groupsNaming(layout, topic);
    drop(layout, topic);
    release(groups, layout, maker);
  }),
  "rename topic": onTopic((topic, layout, maker) => {
    const groups = groupsNaming(layout, topic);
    topic.member.name = maker.fresh("dlq-");
    if (maker.random.chance(0.2)) return release(groups, layout, maker);
    for (const { member } of groups) member.target = topic.member.name;
  }),
  "retype topic": onTopic((topic, layout, maker) => {
    topic.member.type = "FIFO";
    if (maker.random.chance(0.6)) release(groupsNaming(layout, topic), layout, maker);
  }),
  "retarget group": onGroup(retarget),
  "rename group": onGroup(({ member }, _, maker) => (member.name = maker.fresh("group-"))),
  "add group": (layout, maker) => {
    const block = maker.groupBlock(layout, "mq");
    layout.groups.push(block);
    for (const group of membersOf([block])) retarget(group, layout, maker);
  },
  "resize instance": (layout, { random }) => {
    const instance = random.pick(layout.instances);
    if (instance) instance.spec = "rmq.p2.6xlarge";
  },
  "delete everything": (layout) => {
    layout.topics = [];
    layout.groups = [];
  },
} satisfies Record<string, Edit>;

/** Edits that ride along, and may change the order of the main ones. */
export const SIDE_EDITS = {
  "toggle create_before_destroy": onBlock((block) => (block.createFirst = !block.createFirst)),
  "toggle create-first dependent": onBlock((block) => (block.hasCreateFirstDependent = !block.hasCreateFirstDependent)),
  "change link": onGroup(({ block }, _, maker) => (block.link = maker.link())),
  "change retries": onGroup(({ member }) => (member.retries = 5)),
  "change remark": onTopic(({ member }) => (member.remark = "second")),
  "change retention": (layout) => layout.instances.forEach((instance) => (instance.retentionHours = 96)),
  "detach group": onGroup(({ member }) => (member.target = undefined)),
  "delete group": onGroup((group, layout) => drop(layout, group)),
  "change address": onBlock(readdress),
  "remove block": onBlock(forget),
} satisfies Record<string, Edit>;
