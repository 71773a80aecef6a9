import fc from "fast-check";
import type { Files } from "../support/write-files";
import { app, deletionOf, manifest, reads, sendsTo, type Site } from "./setup";

export interface Layout {
  /** The message type of each dead-letter topic, by its name. Each has the reader `NAME-reader`. */
  topics: Record<string, string>;
  /** The dead-letter topic of each group, or "". */
  groups: Record<string, string>;
}

const rarely = fc.constantFrom(false, false, false, true);
const topicSlot = fc.record({ isAbsent: rarely, isRenamed: rarely, isFifo: rarely });
const groupSlot = fc.record({ isAbsent: rarely, target: fc.nat(3) });

/** Legal layouts over the same few names, so that any two make changes of every kind. */
export const layouts: fc.Arbitrary<Layout> = fc
  .tuple(fc.tuple(topicSlot, topicSlot, topicSlot), fc.tuple(groupSlot, groupSlot, groupSlot))
  .map(([topicSlots, groupSlots]) => {
    const layout: Layout = { topics: {}, groups: {} };
    const names = topicSlots.map(({ isAbsent, isRenamed, isFifo }, index) => {
      if (isAbsent) return "";
      const name = `${isRenamed ? "failed" : "dead"}${index}`;
      layout.topics[name] = isFifo ? "FIFO" : "NORMAL";
      return name;
    });
    groupSlots.forEach(({ isAbsent, target }, index) => {
      if (!isAbsent) layout.groups[`group${index}`] = names[target] ?? "";
    });
    return layout;
  });

export type Approval = { resource: string; loss: string; to?: string; reason: string };

export function approvalsFor(before: Layout, after: Layout): Approval[] {
  return Object.entries(before.topics).flatMap(([resource, type]): Approval[] => {
    const to = after.topics[resource];
    if (to === undefined) return [deletionOf(resource)];
    return to === type ? [] : [{ resource, loss: "replacement", to, reason: "drained" }];
  });
}

export function asManifest({ topics, groups }: Layout, approvals: Approval[]): Files {
  const readers = Object.keys(topics).map((name) => [
    `${name}-reader`,
    { ...reads(name), deliveryOrderType: "Concurrently" },
  ]);
  const senders = Object.entries(groups).map(([name, target]) => [
    name,
    target ? sendsTo(target) : { topics: ["orders"], deadLetter: { discard: "rebuilt nightly" } },
  ]);
  return manifest({
    topics: Object.fromEntries([
      ["orders", {}],
      ...Object.entries(topics).map(([name, messageType]) => [name, { messageType }]),
    ]),
    groups: Object.fromEntries([...readers, ...senders]),
    approvals,
  });
}

/** The stack "platform" has the instance and its topics. Groups with an odd number are in the stack "sales". */
export function asTwoStacks(at: Site, layout: Layout, approvals: Approval[]): Files {
  return app(
    at,
    `const { topics, groups } = ${JSON.stringify(layout)};
    const mq = new RocketMqInstance(stack("platform"), "mq", network);
    const sales = mq.in(stack("sales"));
    const home = (name) => (name.endsWith("1") ? sales : mq);
    const discard = DeadLetterPolicy.discard("it is not needed");
    const orders = mq.addTopic("orders");
    const made = {};
    for (const [name, messageType] of Object.entries(topics)) {
      made[name] = mq.addTopic(name, { messageType });
      home(name).addConsumerGroup(name + "-reader", { topics: [made[name]], deliveryOrderType: "Concurrently", deadLetter: discard });
    }
    for (const [name, target] of Object.entries(groups))
      home(name).addConsumerGroup(name, { topics: [orders], deadLetter: target ? DeadLetterPolicy.toTopic(made[target]) : discard });
    for (const { resource, to, reason } of ${JSON.stringify(approvals)})
      to ? mq.approveReplacement(resource, to, reason) : mq.approveDeletion(resource, reason);`,
  );
}
