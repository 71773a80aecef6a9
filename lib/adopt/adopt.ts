import { groupBy, namesOf } from "../support/collections";
import { InputError } from "../support/input-error";
import type { Resource } from "../model/resource";
import type { Account, Grant, Group, Instance, Producer, Subject, Topic } from "../model/topology";
import { isMasked } from "../model/unknown";
import { isRecord, isZero, listOf, recordOf, recordsOf, stringOf, valueAt, type Values } from "../model/values";
import type { StateInput } from "../inputs/input";
import { stacksOf } from "../inputs/stacks";
import { changeOf } from "../topology/change";
import { metadataOf } from "../topology/metadata";
import { METADATA_ADDRESS } from "../model/metadata";

export type AdoptionMethod = "moved" | "import";

export interface Adoption {
  /** A manifest, with what is not set left out. */
  readonly manifest: Values;
  /** The addresses in the state that the manifest does not take over. */
  readonly others: readonly string[];
  /** The variables that stand for the state's secrets. */
  readonly variables: readonly string[];
}

/** Drops what the provider cannot tell from an omission. */
function set(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => !isZero(value)));
}

function mapOf<S extends Subject>(subjects: Iterable<S>, describe: (subject: S) => Values): Values {
  return Object.fromEntries([...subjects].map((subject) => [subject.name, describe(subject)]));
}

/** Copies every argument that is not computed, zeros too wherever a default would otherwise apply. */
class Adopter {
  readonly taken = new Set<string>([METADATA_ADDRESS]);
  readonly variables = new Set<string>();
  private readonly keys = new Set<string>();

  constructor(
    private readonly file: string,
    private readonly method: AdoptionMethod,
    private readonly secrets: ReadonlySet<string>,
  ) {}

  instance(instance: Instance): [string, Values] {
    let key = instance.name
      .replace(/module\.|alicloud_rocketmq_instance\./g, "")
      .replace(/[^A-Za-z0-9]+/g, "-")
      .replace(/^-|-$/g, "");
    if (/^[\w-]+$/.test(instance.name)) key = instance.name;
    while (this.keys.has(key)) key += "-2";
    this.keys.add(key);
    const topics = groupBy(instance.topics.values(), ({ resource }) => resource !== undefined);
    const grants = groupBy(instance.grants, ({ username }) => username);
    const members = set({
      capacity: instance.capacity,
      topics: mapOf(topics.get(true) ?? [], (topic) => this.topic(topic)),
      existingTopics: mapOf(topics.get(false) ?? [], ({ messageType, setsOriginalTopic }) =>
        set({ messageType, setsOriginalTopic }),
      ),
      consumerGroups: mapOf(instance.groups.values(), (group) => this.group(group)),
      producers: mapOf(instance.producers, (producer) => this.producer(producer)),
      accounts: mapOf(instance.accounts.values(), (account) =>
        this.account(account, key, grants.get(account.name) ?? []),
      ),
    });
    const own = instance.resource
      ? this.managed(instance.resource, key)
      : { instanceId: this.text(this.idOf(instance), `${key}_id`) };
    return [key, { ...own, ...members }];
  }

  private idOf({ id, topics, groups, accounts }: Instance): unknown {
    const member = [...topics.values(), ...groups.values(), ...accounts.values()].find(({ resource }) => resource);
    return member?.resource?.after?.instance_id ?? id;
  }

  private variable(name: string): Values {
    let variable = name.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
    while (this.variables.has(variable)) variable += "_";
    this.variables.add(variable);
    return { variable };
  }

  private text(value: unknown, name: string): unknown {
    if (Array.isArray(value)) return value.map((item, index) => this.text(item, `${name}_${index + 1}`));
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.text(item, `${name}_${key}`)]));
    return typeof value === "string" && value && this.secrets.has(value) ? this.variable(name) : value;
  }

  private adopted({ address, name, resource }: Subject, importing: Values = { import: true }): Values {
    if (isMasked(name))
      throw new InputError(this.file, `the name of ${address} is marked sensitive, and a manifest would show it`);
    this.taken.add(address);
    return resource && this.method === "moved" ? { movedFrom: address } : importing;
  }

  private managed(resource: Resource, key: string): Values {
    const values = resource.after ?? {};
    const [product, vpc, internet, acl] = [
      ["product_info"],
      ["network_info", "vpc_info"],
      ["network_info", "internet_info"],
      ["acl_info"],
    ].map((path) => recordsOf(valueAt(values, path))[0] ?? {}) as [Values, Values, Values, Values];
    const vswitchIds = recordsOf(vpc.vswitches).map(({ vswitch_id }) => vswitch_id);
    const isSubscription = values.payment_type === "Subscription";
    const texts = {
      spec: product.msg_process_spec,
      vpcId: vpc.vpc_id,
      vswitchId: vswitchIds.length === 0 && vpc.vswitch_id,
      securityGroupId: vpc.security_group_ids,
      instanceName: values.instance_name,
      remark: values.remark,
      tags: values.tags,
    };
    return {
      ...this.adopted(
        { kind: "instance", name: key, address: resource.address, stack: resource.stack, resource },
        { importId: this.text(values.id, `${key}_id`) },
      ),
      ...recordOf(this.text(set(texts), key)),
      vswitchIds: this.text(vswitchIds, `${key}_vswitch`),
      seriesCode: values.series_code,
      subSeriesCode: values.sub_series_code,
      paymentType: values.payment_type,
      messageRetentionTime: product.message_retention_time ?? 0,
      ...set({
        period: isSubscription && values.period,
        autoRenew: isSubscription && values.auto_renew,
        autoRenewPeriod: isSubscription && values.auto_renew_period,
        autoScaling: product.auto_scaling,
        storageEncryption: product.storage_encryption,
        storageSecretKey: product.storage_secret_key && this.variable(`${key}_storage_secret_key`),
        internet:
          internet.internet_spec === "enable" &&
          set({
            flowOutType: internet.flow_out_type,
            flowOutBandwidth: internet.flow_out_bandwidth,
            ipWhitelist: this.text(internet.ip_whitelist, `${key}_ip`),
          }),
        aclTypes: acl.acl_types,
      }),
      ...(listOf(acl.acl_types).length > 0 ? { defaultVpcAuthFree: acl.default_vpc_auth_free === true } : {}),
    };
  }

  private topic(topic: Topic): Values {
    const { messageType, maxSendTps, setsOriginalTopic, resource } = topic;
    const remark = this.text(resource?.after?.remark, `${topic.name}_remark`);
    return { ...this.adopted(topic), ...set({ messageType, maxSendTps, remark, setsOriginalTopic }) };
  }

  private group(group: Group): Values {
    const { target, discardReason, maxReceiveTps, readRate, idempotencyKey, account, retryPolicy } = group;
    if (target) this.adopted(target);
    const remark = this.text(group.resource?.after?.remark, `${group.name}_remark`);
    return {
      ...this.adopted(group),
      ...(group.topics ? { topics: namesOf(group.topics) } : {}),
      ...set({ deliveryOrderType: group.deliveryOrder, retryPolicy }),
      maxRetryTimes: group.maxRetryTimes ?? 0,
      deadLetter: target
        ? { topic: target.name }
        : { discard: discardReason ?? "it had no dead-letter topic when it was adopted" },
      ...set({ maxReceiveTps, remark, republishesTo: namesOf(group.republishesTo), readRate, idempotencyKey, account }),
    };
  }

  private producer(producer: Producer): Values {
    const { client, retries, timeoutMs, deadlineMs, peakRate, messageBytes, fallback, backsOff, account } = producer;
    const mode = producer.isSynchronous ? "sync" : "async";
    return {
      topics: namesOf(producer.topics),
      client,
      mode,
      retries,
      ...set({ timeoutMs, deadlineMs, peakRate, messageBytes, fallback, backsOff, account }),
    };
  }

  private account(account: Account, key: string, grants: readonly Grant[]): Values {
    const acls = grants.map((grant) => {
      const { resource_type: resourceType, actions, decision } = grant.resource?.after ?? {};
      return { ...this.adopted(grant), resourceType, resourceName: grant.name, actions, decision };
    });
    const password = this.variable(`${key}_${account.name}_password`);
    return { ...this.adopted(account), password, ...set({ accountStatus: account.isDisabled && "DISABLE", acls }) };
  }
}

/** A manifest for the RocketMQ resources in a state, whose first plan destroys and replaces nothing. */
export function adopt(input: StateInput, method: AdoptionMethod): Adoption {
  const { after, stacks } = changeOf(stacksOf([{ after: input }]), {});
  if (after.instances.length === 0)
    throw new InputError(input.file, "it has no RocketMQ 5.x resource (alicloud_rocketmq_*) to adopt");
  const adopter = new Adopter(input.file, method, input.deployment.secrets);
  const described = (isManaged: boolean): Values =>
    Object.fromEntries(
      after.instances
        .filter(({ resource }) => Boolean(resource) === isManaged)
        .map((instance) => adopter.instance(instance)),
    );
  const resources = stacks.flatMap((stack) => stack.resources);
  const region = resources.map(({ after: values }) => stringOf(values?.region_id)).find(Boolean);
  const waivers = stacks
    .flatMap((stack) => metadataOf(stack, "after"))
    .flatMap(({ input: metadata }) => recordsOf(metadata.waivers));
  const manifest = set({
    stack: input.isNamed && input.name,
    provider: set({ region }),
    instances: described(true),
    existingInstances: described(false),
    waivers,
  });
  const others = input.deployment.objects
    .map(({ address }) => address)
    .filter((address) => !adopter.taken.has(address));
  return { manifest, others, variables: [...adopter.variables] };
}
