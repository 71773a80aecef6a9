import type { Resource, Stack } from "../model/resource";
import { isGroup, isInstance, isTopic, type Subject } from "../model/topology";
import type { Values } from "../model/values";
import { indexBy } from "../support/collections";
import type { TopologyBuilder } from "./builder";
import { FactWriter, factsOfConfig } from "./facts";
import type { Side } from "./metadata";

function asInstanceFacts(subject: Subject, facts: Values): Values {
  if (isGroup(subject)) return { groups: [{ ...facts, name: subject.name }] };
  return isTopic(subject) ? { topics: [{ ...facts, name: subject.name }] } : factsOfConfig(facts);
}

/** Adds the facts that `# rocketmq-iac:` comments state beside their blocks. */
export function addCommentedFacts(builder: TopologyBuilder, stack: Stack, side: Side): void {
  if (!stack.comments) return;
  const isPresent = (resource: Resource): boolean => resource[side] !== undefined && !resource.deposed;
  const resources = indexBy(stack.resources.filter(isPresent), ({ address }) => address);
  for (const { address, facts } of stack.comments.facts) {
    const subject = builder.subjectOf(resources.get(address));
    const identity = (isInstance(subject) ? subject : subject?.instance)?.identity;
    const instance = identity === undefined ? undefined : builder.instance(identity);
    if (subject && instance) new FactWriter(builder, instance, stack).add(asInstanceFacts(subject, facts));
  }
}
