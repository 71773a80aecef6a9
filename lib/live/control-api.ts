// Every call that this product makes to the service. All of them read, and none returns a password or a message.
import type * as Models from "@alicloud/rocketmq20220801";
import { hasFailed, type Answer, type Backlog, type GroupPolicy } from "../model/live";
import { recordOf } from "../model/values";
import { unique } from "../support/collections";
import { required, type Caller, type Reply } from "./caller";
import type { Connection } from "./connect";

/** The most that ListConsumerGroups allows. The service may give fewer. */
const PAGE_SIZE = 100;

export type InstanceData = Models.GetInstanceResponseBodyData;
export type TopicData = Models.ListTopicsResponseBodyDataList;
export type GroupData = Pick<Models.ListConsumerGroupsResponseBodyDataList, "maxReceiveTps" | "remark">;
export type AccountData = Models.ListInstanceAccountResponseBodyDataList;
export type AclData = Models.ListInstanceAclResponseBodyDataList;

export type Named<Data> = Data & { readonly name: string };

interface Page<Item> {
  readonly list?: Item[];
  readonly totalCount?: number;
}

type SendPage<Item> = (page: { pageNumber: number; pageSize: number }) => Promise<Reply<Page<Item>>>;

/** The SDK does not check the values of a map. A topic with no count is left out, so it never passes for empty. */
function backlogsIn(lagByTopic: object): Map<string, Backlog> {
  const backlogs = new Map<string, Backlog>();
  for (const [topic, lag] of Object.entries(lagByTopic)) {
    const { readyCount, inflightCount = 0, deliveryDuration } = recordOf(lag);
    if (!isCount(readyCount) || !isCount(inflightCount)) continue;
    const oldestSeconds = isCount(deliveryDuration) ? deliveryDuration : undefined;
    backlogs.set(topic, { unread: readyCount + inflightCount, oldestSeconds });
  }
  return backlogs;
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && value >= 0;
}

/** The reading calls for one instance. */
export class ControlApi {
  private readonly sdk: Connection["sdk"];
  private readonly client: Connection["client"];

  constructor(
    { sdk, client }: Connection,
    private readonly caller: Caller,
    private readonly instanceId: string,
  ) {
    this.sdk = sdk;
    this.client = client;
  }

  instance(): Promise<Answer<InstanceData>> {
    return this.caller.call("GetInstance", () => this.client.getInstance(this.instanceId), required);
  }

  topics(): Promise<Answer<Named<TopicData>[]>> {
    return this.everyPage(
      "ListTopics",
      (page) => this.client.listTopics(this.instanceId, new this.sdk.ListTopicsRequest(page)),
      (topic) => topic.topicName,
    );
  }

  groups(): Promise<Answer<Named<GroupData>[]>> {
    return this.everyPage(
      "ListConsumerGroups",
      (page) => this.client.listConsumerGroups(this.instanceId, new this.sdk.ListConsumerGroupsRequest(page)),
      (group) => group.consumerGroupId,
    );
  }

  accounts(): Promise<Answer<Named<AccountData>[]>> {
    return this.everyPage(
      "ListInstanceAccount",
      (page) => this.client.listInstanceAccount(this.instanceId, new this.sdk.ListInstanceAccountRequest(page)),
      (account) => account.username,
    );
  }

  acls(): Promise<Answer<Named<AclData>[]>> {
    return this.everyPage(
      "ListInstanceAcl",
      (page) => this.client.listInstanceAcl(this.instanceId, new this.sdk.ListInstanceAclRequest(page)),
      (acl) => [acl.username, acl.resourceType, acl.resourceName].map(required).join(":"),
    );
  }

  policyOf(group: string): Promise<Answer<GroupPolicy>> {
    return this.caller.call(
      "GetConsumerGroup",
      () => this.client.getConsumerGroup(this.instanceId, group),
      (data) => {
        const { retryPolicy, maxRetryTimes, deadLetterTargetTopic } = required(data?.consumeRetryPolicy);
        const target = deadLetterTargetTopic || undefined;
        return { deliveryOrder: data?.deliveryOrderType, retryPolicy, maxRetryTimes, target };
      },
    );
  }

  subscriptionsOf(group: string): Promise<Answer<string[]>> {
    const request = new this.sdk.ListConsumerGroupSubscriptionsRequest({});
    return this.caller.call(
      "ListConsumerGroupSubscriptions",
      () => this.client.listConsumerGroupSubscriptions(this.instanceId, group, request),
      (subscriptions = []) => unique(subscriptions.map(({ topicName }) => required(topicName))).sort(),
    );
  }

  backlogsOf(group: string): Promise<Answer<Map<string, Backlog>>> {
    return this.caller.call(
      "GetConsumerGroupLag",
      () => this.client.getConsumerGroupLag(this.instanceId, group, new this.sdk.GetConsumerGroupLagRequest({})),
      (data) => backlogsIn(required(data).topicLagMap ?? {}),
    );
  }

  /** A list that is not whole is a failure: what it lacks may be the one group that matters. */
  private async everyPage<Item extends object>(
    action: string,
    send: SendPage<Item>,
    nameOf: (item: Item) => string | undefined,
  ): Promise<Answer<Named<Item>[]>> {
    const items = new Map<string, Named<Item>>();
    const readPage = (data: Page<Item> | undefined): { total: number; list: Named<Item>[] } => ({
      total: required(data?.totalCount),
      list: (data?.list ?? []).map((item) => ({ ...item, name: required(nameOf(item)) })),
    });
    let total: number | undefined;
    for (let pageNumber = 1; total === undefined || items.size < total; pageNumber++) {
      const page = await this.caller.call(action, () => send({ pageNumber, pageSize: PAGE_SIZE }), readPage);
      if (hasFailed(page)) return page;
      total ??= page.total;
      if (page.total !== total) return { failure: `${action} gave a list that changed while it was read` };
      const known = items.size;
      for (const item of page.list) items.set(item.name, item);
      if (items.size === known && known < total) return { failure: `${action} gave only ${known} of ${total} items` };
    }
    return [...items.values()];
  }
}
