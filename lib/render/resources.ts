import { RETRY_POLICY_FOR } from "../service/consumer-retry";
import { ACCOUNT, GROUP, INSTANCE, TOPIC } from "../model/resource-types";
import { DEFAULTS } from "../model/traits";
import type { Values } from "../model/values";
import type { Arguments } from "./arguments";
import {
  instanceIdIn,
  providerOf,
  reference,
  resolveTopic,
  type AccountDeclaration,
  type GroupDeclaration,
  type ManagedTopic,
  type ProducerDeclaration,
  type ResourceDeclaration,
  type TopicDeclaration,
} from "./declarations";
import { renderInstance } from "./instance";

/** An imported topic gets no default: it already has a type, and another one would replace it. */
export function messageTypeOf(declaration: TopicDeclaration): string | undefined {
  const topic = resolveTopic(declaration);
  const isCreated = topic.type && !topic.settings.import && !topic.construct?.isImported;
  return topic.settings.messageType ?? (isCreated ? DEFAULTS.messageType : undefined);
}

export function deliveryOrderOf({ settings }: GroupDeclaration): keyof typeof RETRY_POLICY_FOR {
  const readsFifo = settings.topics?.some((topic) => messageTypeOf(topic) === "FIFO");
  return settings.deliveryOrderType ?? (readsFifo ? "Orderly" : "Concurrently");
}

export function maxRetryTimesOf({ settings }: GroupDeclaration): number {
  return settings.maxRetryTimes ?? DEFAULTS.maxRetryTimes;
}

export function sendingOf({ settings }: ProducerDeclaration): { retries: number; timeoutMs: number } {
  return { retries: settings.retries ?? DEFAULTS.retries, timeoutMs: settings.timeoutMs ?? DEFAULTS.timeoutMs };
}

function retryPolicyFor(order: keyof typeof RETRY_POLICY_FOR): string {
  // An order that is not in the table is a token, so Terraform makes the choice.
  const { Orderly, Concurrently } = RETRY_POLICY_FOR;
  return RETRY_POLICY_FOR[order] ?? `\${${order} == "Orderly" ? "${Orderly}" : "${Concurrently}"}`;
}

/** A reference wherever the app manages the topic, so that Terraform orders the group after it. */
function targetOf({ deadLetter, blueprint }: GroupDeclaration): string | undefined {
  if (!("topic" in deadLetter)) return undefined;
  const topic = resolveTopic(deadLetter.topic);
  return topic.type ? reference(topic, "topic_name", blueprint) : blueprint.text(topic.name);
}

function renderTopic(topic: ManagedTopic): Values {
  const { blueprint, instance, settings } = topic;
  const body: Arguments<typeof TOPIC> = {
    provider: providerOf(instance),
    instance_id: instanceIdIn(blueprint, instance),
    topic_name: blueprint.text(topic.name),
    message_type: messageTypeOf(topic),
    max_send_tps: settings.maxSendTps,
    remark: blueprint.text(settings.remark, instance),
    timeouts: settings.timeouts,
  };
  // The provider would take a missing type for a change, and replace the topic.
  return body.message_type === undefined ? { ...body, lifecycle: { ignore_changes: ["message_type"] } } : body;
}

function renderGroup(group: GroupDeclaration): Arguments<typeof GROUP> {
  const { blueprint, instance, settings } = group;
  const order = deliveryOrderOf(group);
  return {
    provider: providerOf(instance),
    instance_id: instanceIdIn(blueprint, instance),
    consumer_group_id: blueprint.text(group.name),
    delivery_order_type: order,
    consume_retry_policy: {
      retry_policy: settings.retryPolicy ?? retryPolicyFor(order),
      max_retry_times: maxRetryTimesOf(group),
      dead_letter_target_topic: targetOf(group),
    },
    max_receive_tps: settings.maxReceiveTps,
    remark: blueprint.text(settings.remark, instance),
    timeouts: settings.timeouts,
  };
}

function renderAccount({ blueprint, instance, settings, name }: AccountDeclaration): Arguments<typeof ACCOUNT> {
  return {
    provider: providerOf(instance),
    instance_id: instanceIdIn(blueprint, instance),
    username: blueprint.text(name),
    password: blueprint.text(settings.password, instance, true),
    account_status: settings.accountStatus,
    timeouts: settings.timeouts,
  };
}

/** The body of the declaration's resource block. Arguments that are not set are undefined. */
export function renderResource(declaration: ResourceDeclaration): Values {
  switch (declaration.type) {
    case INSTANCE:
      return renderInstance(declaration);
    case TOPIC:
      return renderTopic(declaration);
    case GROUP:
      return renderGroup(declaration);
    case ACCOUNT:
      return renderAccount(declaration);
  }
}
