import { groupBy, lazy } from "../support/collections";
import { ACCOUNT, ACL, ALARM, GROUP, INSTANCE, TOPIC } from "../model/resource-types";
import { isDestroyed, type Resource, type Stack } from "../model/resource";
import type { Change, Topology } from "../model/topology";
import { stringOrUnknown, recordsOf, stringOf, type Values } from "../model/values";
import type { Config } from "../model/config";
import { instanceFinder } from "../model/fact-keys";
import { maskOf } from "../model/unknown";
import { Alarms } from "./alarms";
import { addCommentedFacts } from "./comments";
import { FactWriter, factsOfConfig } from "./facts";
import { addLiveView } from "./live";
import { metadataOf, type Side } from "./metadata";
import { TopologyBuilder } from "./builder";
import { addAccount, addGrant, addGroup, addInstance, addTopic } from "./resources";
import type { MutableInstance } from "./mutable";

type Adder = (builder: TopologyBuilder, resource: Resource, values: Values) => void;

/** Each instance that the metadata describes, with its facts. The key names it, so this comes before its members. */
function describedInstances(
  builder: TopologyBuilder,
  stacks: readonly Stack[],
  side: Side,
): [MutableInstance, Stack, Values][] {
  const managed = groupBy(builder.instances, ({ stack, address }) => `${stack?.id} ${address}`);
  return stacks
    .flatMap((stack) => metadataOf(stack, side))
    .flatMap(({ stack, module, input }) =>
      recordsOf(input.instances).flatMap((facts): [MutableInstance, Stack, Values][] => {
        const id = stringOrUnknown(facts.id);
        const instance = id
          ? builder.instanceOf(id, stack)
          : managed.get(`${stack.id} ${module}${stringOf(facts.address)}`)?.[0];
        if (!instance) return [];
        if (!id || !instance.resource) instance.name = builder.name(facts.key) ?? instance.name;
        return [[instance, stack, facts]];
      }),
    );
}

function addConfigFacts(builder: TopologyBuilder, config: Config): void {
  const find = lazy(() => instanceFinder(builder.instances));
  for (const [key, facts] of Object.entries(config.instances ?? {})) {
    for (const instance of find()(key, facts)) {
      new FactWriter(builder, instance, instance.stack, ["instances", key]).add(factsOfConfig(facts));
    }
  }
}

function buildTopology(
  stacks: readonly Stack[],
  side: Side,
  config: Config,
  mask: (name: string) => string,
): TopologyBuilder {
  const builder = new TopologyBuilder(mask);
  const present = stacks.flatMap(({ resources }) => resources.filter((resource) => resource[side]));
  const byType = groupBy(present, ({ type }) => type);
  const addAll = (type: Resource["type"], add: Adder): void => {
    byType.get(type)?.forEach((resource) => add(builder, resource, resource[side] as Values));
  };
  addAll(INSTANCE, addInstance);
  const described = describedInstances(builder, stacks, side);
  addAll(TOPIC, addTopic);
  addAll(GROUP, addGroup);
  addAll(ACCOUNT, addAccount);
  addAll(ACL, addGrant);
  for (const [instance, stack, facts] of described) new FactWriter(builder, instance, stack).add(facts);
  for (const stack of stacks) addCommentedFacts(builder, stack, side);
  addConfigFacts(builder, config);
  for (const stack of stacks) addLiveView(builder, stack, side);
  const alarms = new Alarms(builder);
  addAll(ALARM, (_, resource, values) => alarms.add(resource, values));
  return builder;
}

/** A topic that is not managed after the change exists if it did before, or a policy named it, and nothing deletes it. */
function inheritTopics(after: TopologyBuilder, before: () => Topology): void {
  for (const topic of after.topics) {
    if (topic.resource) continue;
    const earlier = before().instance(topic.instance.identity)?.topics.get(topic.name);
    if (!earlier) continue;
    topic.exists =
      !isDestroyed(earlier.resource) && (topic.exists || earlier.resource !== undefined || earlier.targetOf.length > 0);
    if (earlier.resource && topic.exists) topic.messageType = earlier.messageType;
  }
}

/** The "before" side is built only if a rule asks for it, which most plans never need. */
export function changeOf(stacks: readonly Stack[], config: Config): Omit<Change, "applyGraph"> {
  const mask = maskOf(stacks.map((stack) => stack.secrets));
  const before = lazy(() => buildTopology(stacks, "before", config, mask));
  const after = buildTopology(stacks, "after", config, mask);
  inheritTopics(after, before);
  return {
    stacks,
    facts: config.instances ?? {},
    after,
    get before() {
      return before();
    },
  };
}
