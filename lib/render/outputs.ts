import type { Values } from "../model/values";
import type { Blueprint, Section } from "./blueprint";
import {
  instanceIdIn,
  reference,
  type GroupDeclaration,
  type InstanceDeclaration,
  type ProducerDeclaration,
} from "./declarations";
import { logicalIdOf } from "./logical-id";
import { deliveryOrderOf, maxRetryTimesOf, sendingOf } from "./resources";
import { hasToken, toExpression } from "./template";

export const ENDPOINTS_ATTRIBUTE = "network_info[0].endpoints";

/** The URL of one kind of endpoint in a reference to an instance's list of them, or null. */
export function endpointIn(endpoints: string, type: "TCP_VPC" | "TCP_INTERNET"): string {
  const list = hasToken(endpoints) ? endpoints : toExpression(endpoints);
  return `\${one([for endpoint in ${list} : endpoint.endpoint_url if endpoint.endpoint_type == "${type}"])}`;
}

function endpointsOf(instance: InstanceDeclaration, blueprint: Blueprint): Values {
  if (!instance.type) return { endpoint: blueprint.text(instance.settings.endpoint, instance) };
  const endpoints = reference(instance, ENDPOINTS_ATTRIBUTE, blueprint);
  return {
    endpoint: endpointIn(endpoints, "TCP_VPC"),
    internet_endpoint: instance.settings.internet && endpointIn(endpoints, "TCP_INTERNET"),
  };
}

function producerOutput(producer: ProducerDeclaration): Values {
  const { blueprint, settings } = producer;
  const { retries, timeoutMs } = sendingOf(producer);
  // CDKTF encodes a token as a negative number, on which only Terraform can do arithmetic.
  const attempts = retries >= 0 ? retries + 1 : `\${${retries} + 1}`;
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
