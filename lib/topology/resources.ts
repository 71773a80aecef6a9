import { RETRY_COUNT_PATH, TARGET_PATH } from "../service/provider";
import { isCreated, type Resource } from "../model/resource";
import type { Group, Instance, Member } from "../model/topology";
import { isUnknown, known, unknown, type Maybe } from "../model/unknown";
import { isZero, maybeNumber, maybeString, stringsOf, valueAt, type ArgumentPath, type Values } from "../model/values";
import type { Registry } from "./registry";

const RETRY_POLICY_PATH = ["consume_retry_policy", "retry_policy"];

function missing({ address, stack }: Resource, argument: string): Maybe<string> {
  return unknown(`\${${address}.${argument}}`, stack.id);
}

/** The provider stores an unset number as 0. */
function positive(value: unknown): Maybe<number> | undefined {
  return maybeNumber(value) || undefined;
}

function instanceFor(registry: Registry, resource: Resource, values: Values): Instance {
  return registry.instanceOf(maybeString(values.instance_id) ?? missing(resource, "instance_id"), resource.stack);
}

function memberOf(registry: Registry, resource: Resource, values: Values, nameArgument: string): Omit<Member, "kind"> {
  const { address, stack } = resource;
  const name = registry.name(values[nameArgument]) ?? `\${${address}.${nameArgument}}`;
  return { name, address, stack, instance: instanceFor(registry, resource, values), resource };
}

export function addInstance(registry: Registry, resource: Resource, values: Values): void {
  const instance = registry.instanceOf(maybeString(values.id) ?? missing(resource, "id"), resource.stack, resource);
  registry.subjects.set(resource, instance);
  const product = (name: string): unknown => valueAt(values, ["product_info", name]);
  // An omitted computed argument keeps what is deployed.
  const computed = (path: ArgumentPath): unknown =>
    valueAt(values, path) ?? (isCreated(resource) ? undefined : valueAt(resource.before, path));
  const subSeries = known(maybeString(values.sub_series_code));
  const aclTypes = computed(["acl_info", "acl_types"]);
  instance.spec = maybeString(product("msg_process_spec"));
  instance.isServerless = subSeries === undefined ? undefined : subSeries === "serverless";
  instance.retentionHours = positive(product("message_retention_time"));
  instance.sendRatio = positive(computed(["product_info", "send_receive_ratio"]));
  instance.autoScaling = product("auto_scaling") === true;
  instance.aclTypes = [aclTypes].flat().find(isUnknown) ?? (isZero(aclTypes) ? undefined : stringsOf(aclTypes));
  instance.vpcAuthFree = computed(["acl_info", "default_vpc_auth_free"]) === true;
}

export function addTopic(registry: Registry, resource: Resource, values: Values): void {
  const { instance, name } = memberOf(registry, resource, values, "topic_name");
  const topic = registry.addTopic(instance, name, resource.stack, resource);
  topic.messageType = maybeString(values.message_type);
  topic.maxSendTps = positive(values.max_send_tps);
}

/** With no values, it is a group that is managed somewhere else. */
export function newGroup(
  registry: Registry,
  { name, address, stack, instance, resource, configPath }: Omit<Member, "kind">,
  values: Values = {},
): Group {
  const targetName = registry.name(valueAt(values, TARGET_PATH));
  const retries = valueAt(values, RETRY_COUNT_PATH);
  const group: Group = {
    kind: "group",
    name,
    address,
    stack,
    instance,
    resource,
    configPath,
    deliveryOrder: maybeString(values.delivery_order_type),
    retryPolicy: maybeString(valueAt(values, RETRY_POLICY_PATH)),
    // A count that is no number is for `invalid-value` alone, and is not taken for an omitted one.
    maxRetryTimes:
      retries == null ? undefined : (maybeNumber(retries) ?? unknown("${max_retry_times}", stack?.id ?? "")),
    maxReceiveTps: positive(values.max_receive_tps),
    target: targetName === undefined ? undefined : registry.topicNamed(instance, targetName, stack),
    discardReason: undefined,
    topics: undefined,
    republishesTo: [],
    readRate: undefined,
    idempotencyKey: undefined,
    account: undefined,
  };
  group.target?.targetOf.push(group);
  return registry.add(group, registry.groups, instance.groups);
}

export function addGroup(registry: Registry, resource: Resource, values: Values): void {
  newGroup(registry, memberOf(registry, resource, values, "consumer_group_id"), values);
}

export function addAccount(registry: Registry, resource: Resource, values: Values): void {
  const member = memberOf(registry, resource, values, "username");
  registry.add(
    { kind: "account", ...member, isDisabled: values.account_status === "DISABLE" },
    registry.accounts,
    member.instance.accounts,
  );
}

export function addGrant(registry: Registry, resource: Resource, values: Values): void {
  const member = memberOf(registry, resource, values, "resource_name");
  const isVague = [values.decision, values.actions].flat().some(isUnknown);
  const grant = {
    kind: "grant" as const,
    ...member,
    username: registry.name(values.username) ?? `\${${resource.address}.username}`,
    resourceType: maybeString(values.resource_type),
    allows: isVague ? undefined : values.decision === "Allow" ? stringsOf(values.actions) : [],
  };
  member.instance.grants.push(registry.add(grant, registry.grants));
}
