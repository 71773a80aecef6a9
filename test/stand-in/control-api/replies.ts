import type { Fields, Kind } from "../service/records";
import type { Service } from "../service/service";

export interface Query {
  service: Service;
  instanceId: string;
  group: string;
  pageNumber: number;
  pageSize: number;
}

/** The provider's blocks that are one object in the API, and not a list. */
const SINGLE_BLOCKS = /(_info|_policy|^software)$/;

/** A stored record in the API's spelling: `vswitch_id` is `vSwitchId`. The API leaves out what is not set. */
function inApiTerms(record: Fields): Fields {
  const fields = Object.entries(record).flatMap(([name, value]) => {
    if (value === "" || value === null || name === "password") return [];
    const key = name.replace(/^vswitch/, "vSwitch").replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    if (name === "tags")
      return [[key, Object.entries(value as Fields).map(([tag, text]) => ({ key: tag, value: text }))]];
    if (!Array.isArray(value)) return [[key, value]];
    const items = value.map((item) => (typeof item === "object" ? inApiTerms(item) : item));
    return [[key, SINGLE_BLOCKS.test(name) ? items[0] : items]];
  });
  return Object.fromEntries(fields);
}

function page({ service, instanceId, pageNumber, pageSize }: Query, kind: Kind, leftOut: string[] = []) {
  service.get("Instance", instanceId);
  const all = service.list(kind, instanceId);
  const list = all.slice((pageNumber - 1) * pageSize, pageNumber * pageSize).map(inApiTerms);
  for (const item of list) for (const field of leftOut) delete item[field];
  return { list, pageNumber, pageSize, totalCount: all.length };
}

function subscriptionsOf({ service, instanceId, group }: Query) {
  service.get("ConsumerGroup", `${instanceId}:${group}`);
  return service.subscriptions.filter((each) => each.instanceId === instanceId && each.group === group);
}

function lagOf(query: Query) {
  const lags = subscriptionsOf(query).map(({ topic, unread = 0, oldestUnreadSeconds = 0 }) => {
    const inflightCount = Math.min(unread, 1);
    return [topic, { readyCount: unread - inflightCount, inflightCount, deliveryDuration: oldestUnreadSeconds }];
  });
  return { topicLagMap: Object.fromEntries(lags) };
}

/** The calls that only read, and return no password and no message: each one's path below the instance, and its data. */
export const READING_CALLS: Record<string, [path: string, data: (query: Query) => unknown]> = {
  GetInstance: ["", ({ service, instanceId }) => ({ instanceId, ...inApiTerms(service.get("Instance", instanceId)) })],
  ListTopics: ["/topics", (query) => page(query, "Topic")],
  ListConsumerGroups: [
    "/consumerGroups",
    (query) => page(query, "ConsumerGroup", ["consumeRetryPolicy", "deliveryOrderType"]),
  ],
  ListInstanceAccount: ["/accounts", (query) => page(query, "InstanceAccount")],
  ListInstanceAcl: ["/acl", (query) => page(query, "InstanceAcl")],
  GetConsumerGroup: [
    "/consumerGroups/GROUP",
    ({ service, instanceId, group }) => inApiTerms(service.get("ConsumerGroup", `${instanceId}:${group}`)),
  ],
  ListConsumerGroupSubscriptions: [
    "/consumerGroups/GROUP/subscriptions",
    (query) => subscriptionsOf(query).map(({ topic }) => ({ topicName: topic, topicCreated: true })),
  ],
  GetConsumerGroupLag: ["/consumerGroups/GROUP/lag", lagOf],
};
