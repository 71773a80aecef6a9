import type { Values } from "../model/values";
import type { Blueprint, Section } from "./blueprint";
import {
  addressOf,
  instanceIdIn,
  interpolation,
  type ManagedInstance,
  type GroupDeclaration,
  type InstanceDeclaration,
  type ProducerDeclaration,
} from "./declarations";
import { logicalIdOf } from "../model/logical-id";
import { deliveryOrderOf, maxRetryTimesOf, sendingOf } from "./resources";

/** The expression for the URL of one kind of the instance's endpoints, which is null if it has none. */
export function endpointOf(instance: ManagedInstance, type: "TCP_VPC" | "TCP_INTERNET"): string {
  const endpoints = `${addressOf(instance)}.network_info[0].endpoints`;
  return `one([for endpoint in ${endpoints} : endpoint.endpoint_url if endpoint.endpoint_type == "${type}"])`;
}

function endpointsOf(instance: InstanceDeclaration, blueprint: Blueprint): Values {
  if (!instance.type) return { endpoint: blueprint.text(instance.settings.endpoint, instance) };
  return {
    endpoint: interpolation(instance, endpointOf(instance, "TCP_VPC"), blueprint),
    internet_endpoint:
      instance.settings.internet && interpolation(instance, endpointOf(instance, "TCP_INTERNET"), blueprint),
  };
}

function producerOutput(producer: ProducerDeclaration): Values {
  const { blueprint, settings } = producer;
  const { retries, timeoutMs } = sendingOf(producer);
  const attempts = blueprint.tokens.isNumberToken(retries) ? `\${tonumber("${retries}") + 1}` : retries + 1;
  return {
    topics: settings.topics.map((topic) => blueprint.text(topic.name)),
    max_attempts: attempts,
    retries,
    timeout_ms: timeoutMs,
    username: blueprint.text(settings.account?.name),
  };
}

function groupOutput(group: GroupDeclaration): Values {
  const { blueprint, settings, deadLetter } = group;
  return {
    consumer_group: blueprint.text(group.name),
    topics: settings.topics?.map((topic) => blueprint.text(topic.name)),
    delivery_order_type: deliveryOrderOf(group),
    max_retry_times: maxRetryTimesOf(group),
    dead_letter_topic: "topic" in deadLetter ? blueprint.text(deadLetter.topic.name) : undefined,
    username: blueprint.text(settings.account?.name),
  };
}

/** The settings that were checked, for applications to run with. */
export function renderOutputs({ instance, producers, groups }: Section, blueprint: Blueprint): [string, Values][] {
  if (!instance.settings.outputs) return [];
  const value = {
    instance_id: instanceIdIn(blueprint, instance),
    ...endpointsOf(instance, blueprint),
    producers: Object.fromEntries(producers.map((each) => [blueprint.text(each.key), producerOutput(each)])),
    consumer_groups: Object.fromEntries(groups.map((each) => [blueprint.text(each.key), groupOutput(each)])),
  };
  return [[`rocketmq_${logicalIdOf(instance.key)}`, { value }]];
}
