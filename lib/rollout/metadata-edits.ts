import type { Instance } from "../model/topology";
import { recordsOf, stringsOf, type Values } from "../model/values";
import { escapeText } from "../render/template";
import { unique } from "../support/collections";
import type { Subscription } from "./stack-editor";

/** The list with one entry changed. When no entry matches, `empty` is changed and added. */
function withEntry(
  list: unknown,
  matches: (entry: Values) => boolean,
  empty: Values,
  change: (entry: Values) => Values,
): Values[] {
  const entries = recordsOf(list);
  if (!entries.some(matches)) return [...entries, change(empty)];
  return entries.map((entry) => (matches(entry) ? change(entry) : entry));
}

/** The metadata of a step says who reads a kept topic, so that a run that starts from its state keeps the reader too. */
export function withSubscription(metadata: Values, instance: Instance, subscription: Subscription): Values {
  const name = escapeText(subscription.group);
  const newGroup = { name, discard: subscription.discard && escapeText(subscription.discard) };
  const addTopic = (group: Values): Values => ({
    ...group,
    topics: unique([...stringsOf(group.topics), escapeText(subscription.topic)]),
  });
  const addGroup = (facts: Values): Values => ({
    ...facts,
    groups: withEntry(facts.groups, (group) => group.name === name, newGroup, addTopic),
  });
  const key = escapeText(instance.name);
  const isThisInstance = (facts: Values): boolean => facts.key === key || facts.address === instance.address;
  const newInstance = instance.id === undefined ? { key, address: instance.address } : { key, id: instance.id };
  return { ...metadata, instances: withEntry(metadata.instances, isThisInstance, newInstance, addGroup) };
}
