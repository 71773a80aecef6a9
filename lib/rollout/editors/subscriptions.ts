import type { Instance } from "../../model/topology";
import { recordsOf, stringsOf, type Values } from "../../model/values";
import { escapeText } from "../../render/template";
import { indexBy, unique } from "../../support/collections";
import type { Subscription } from "./stack-editor";

function withGroupsSubscribed(facts: Values, subscriptions: readonly Subscription[]): Values {
  const groups = indexBy(recordsOf(facts.groups), (group) => group.name);
  for (const subscription of subscriptions) {
    const name = escapeText(subscription.group);
    const group: Values = groups.get(name) ?? {
      name,
      discard: subscription.discard && escapeText(subscription.discard),
    };
    groups.set(name, { ...group, topics: unique([...stringsOf(group.topics), escapeText(subscription.topic)]) });
  }
  return { ...facts, groups: [...groups.values()] };
}

/** The metadata of a step says who reads a kept topic, so that a run that starts from its state keeps the reader too. */
export function withSubscriptions(
  metadata: Values,
  instance: Instance,
  subscriptions: readonly Subscription[],
): Values {
  const key = escapeText(instance.name);
  const isThisInstance = (facts: Values): boolean => facts.key === key || facts.address === instance.address;
  const newInstance = instance.id === undefined ? { key, address: instance.address } : { key, id: instance.id };
  const listed = recordsOf(metadata.instances);
  const instances = listed.some(isThisInstance) ? listed : [...listed, newInstance];
  return {
    ...metadata,
    instances: instances.map((facts) => (isThisInstance(facts) ? withGroupsSubscribed(facts, subscriptions) : facts)),
  };
}
