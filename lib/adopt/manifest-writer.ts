import type { Account, Grant, Group, Instance, Producer, Subject, Topic } from "../model/topology";
import type { MessageType } from "../model/traits";
import { isMasked } from "../model/unknown";
import { stringOf, type Values } from "../model/values";
import { topicRemarkFault } from "../rules/support/name-faults";
import { groupBy, namesOf } from "../support/collections";
import { InputError } from "../support/input-error";
import { instanceSettingsOf, withoutEmpty } from "./instance-settings";
import { SecretVariables } from "./secret-variables";

export type AdoptionMethod = "moved" | "import";

const MANIFEST_MESSAGE_TYPES: readonly unknown[] = ["NORMAL", "FIFO", "DELAY", "TRANSACTION"] satisfies MessageType[];

function byNames<S extends Subject>(subjects: Iterable<S>, settingsOf: (subject: S) => Values): Values {
  return Object.fromEntries([...subjects].map((subject) => [subject.name, settingsOf(subject)]));
}

function existingTopicSettings({ messageType, setsOriginalTopic }: Topic): Values {
  return withoutEmpty({ messageType: MANIFEST_MESSAGE_TYPES.includes(messageType) && messageType, setsOriginalTopic });
}

function producerSettings(producer: Producer): Values {
  const { client, retries, timeoutMs, deadlineMs, peakRate, messageBytes, fallback, backsOff, account } = producer;
  return {
    topics: namesOf(producer.topics),
    client,
    mode: producer.isSynchronous ? "sync" : "async",
    retries,
    ...withoutEmpty({ timeoutMs, deadlineMs, peakRate, messageBytes, fallback, backsOff, account }),
  };
}

/** Writes deployed resources in a manifest's words. It copies every argument that is not computed. */
export class ManifestWriter {
  /** The addresses of the resources that the manifest takes over. */
  readonly adopted = new Set<string>();
  /** The topics whose remark the provider would refuse, and which the manifest therefore does not copy. */
  readonly withoutRemark: Topic[] = [];
  readonly variables: SecretVariables;

  constructor(
    private readonly source: { readonly file: string; readonly secrets: ReadonlySet<string> },
    private readonly method: AdoptionMethod,
    private readonly leftOut: Pick<ReadonlySet<Subject>, "has">,
  ) {
    this.variables = new SecretVariables(source.secrets);
  }

  /** The sections `instances` and `existingInstances`. */
  instances(byKey: ReadonlyMap<string, Instance>): Values {
    const sections = groupBy(byKey, ([, instance]) => (this.takes(instance) ? "instances" : "existingInstances"));
    const settingsIn = (section: "instances" | "existingInstances"): Values =>
      Object.fromEntries((sections.get(section) ?? []).map(([key, instance]) => [key, this.instance(instance, key)]));
    return { instances: settingsIn("instances"), existingInstances: settingsIn("existingInstances") };
  }

  private takes(subject: Subject): boolean {
    return subject.resource !== undefined && !this.leftOut.has(subject);
  }

  private instance(instance: Instance, key: string): Values {
    const topics = groupBy(instance.topics.values(), (topic) => this.takes(topic));
    const grants = groupBy(instance.grants, ({ username }) => username);
    const taken = <S extends Subject>(subjects: Iterable<S>): S[] => [...subjects].filter((each) => this.takes(each));
    for (const topic of instance.topics.values()) this.assertNotSensitive(topic);
    return {
      ...this.ownSettings(instance, key),
      ...withoutEmpty({
        capacity: instance.capacity,
        topics: byNames(topics.get(true) ?? [], (topic) => this.topic(topic)),
        existingTopics: byNames(topics.get(false) ?? [], existingTopicSettings),
        consumerGroups: byNames(taken(instance.groups.values()), (group) => this.group(group)),
        producers: byNames(instance.producers, producerSettings),
        accounts: byNames(taken(instance.accounts.values()), (each) => this.account(each, key, grants.get(each.name))),
      }),
    };
  }

  private ownSettings(instance: Instance, key: string): Values {
    const id = (): unknown => this.variables.hide(instance.identity, `${key}_id`);
    if (!this.takes(instance)) return { instanceId: id() };
    this.adopted.add(instance.address);
    const values = instance.resource?.after ?? {};
    // No single-node instance can be created any more. Its import block shows a check with no baseline that it exists,
    // and Terraform skips that block for what is already in the state.
    const isImported = this.method === "import" || values.sub_series_code === "single_node";
    return {
      ...withoutEmpty({ movedFrom: this.method === "moved" && instance.address, importId: isImported && id() }),
      ...instanceSettingsOf(values, key, this.variables),
    };
  }

  private assertNotSensitive({ name, address }: Subject): void {
    if (!isMasked(name)) return;
    throw new InputError(this.source.file, `the name of ${address} is marked sensitive, and a manifest would show it`);
  }

  private takeOver(member: Subject): Values {
    this.assertNotSensitive(member);
    this.adopted.add(member.address);
    return this.method === "moved" ? { movedFrom: member.address } : { import: true };
  }

  private remarkOf({ name, resource }: Subject): unknown {
    return this.variables.hide(resource?.after?.remark, `${name}_remark`);
  }

  private topic(topic: Topic): Values {
    const { messageType, maxSendTps, setsOriginalTopic } = topic;
    const remark = this.remarkOf(topic);
    // The old configuration cannot have had such a remark, so its next apply would have cleared it too.
    const text = stringOf(remark);
    const fault = text && this.method === "moved" ? topicRemarkFault(text) : undefined;
    const isRefused = fault !== undefined && fault.severity !== "warning";
    if (isRefused) this.withoutRemark.push(topic);
    return {
      ...this.takeOver(topic),
      ...withoutEmpty({ messageType, maxSendTps, remark: !isRefused && remark, setsOriginalTopic }),
    };
  }

  private group(group: Group): Values {
    const { target, discardReason, maxReceiveTps, readRate, idempotencyKey, account, retryPolicy } = group;
    const discard = discardReason ?? "it had no dead-letter topic when it was adopted";
    const republishesTo = namesOf(group.republishesTo);
    return {
      ...this.takeOver(group),
      ...(group.topics && { topics: namesOf(group.topics) }),
      ...withoutEmpty({ deliveryOrderType: group.deliveryOrder, retryPolicy }),
      maxRetryTimes: group.maxRetryTimes ?? 0,
      deadLetter: target ? { topic: target.name } : { discard },
      ...withoutEmpty({
        maxReceiveTps,
        remark: this.remarkOf(group),
        republishesTo,
        readRate,
        idempotencyKey,
        account,
      }),
    };
  }

  private account(account: Account, key: string, grants: readonly Grant[] = []): Values {
    const acls = grants.map((grant) => {
      const { resource_type: resourceType, actions, decision } = grant.resource?.after ?? {};
      return { ...this.takeOver(grant), resourceType, resourceName: grant.name, actions, decision };
    });
    return {
      ...this.takeOver(account),
      password: this.variables.add(`${key}_${account.name}_password`),
      ...withoutEmpty({ accountStatus: account.isDisabled && "DISABLE", acls }),
    };
  }
}
