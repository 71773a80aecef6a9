import { RETRY_COUNT_PATH, RETRY_POLICY_PATH, TARGET_PATH } from "../service/provider";
import { isCreated, type Resource } from "../model/resource";
import type { Member } from "../model/topology";
import { isUnknown, known, unknown, type MaybeUnknown } from "../model/unknown";
import {
  isZero,
  numberOrUnknown,
  stringOrUnknown,
  stringsOf,
  valueAt,
  type ArgumentPath,
  type Values,
} from "../model/values";
import type { TopologyBuilder } from "./builder";
import type { MutableGroup, MutableInstance } from "./mutable";

type MemberFields = Omit<Member, "kind" | "instance"> & { readonly instance: MutableInstance };

function missing({ address, stack }: Resource, argument: string): MaybeUnknown<string> {
  return unknown(`\${${address}.${argument}}`, stack.id);
}

/** The provider stores an unset number as 0. */
function positive(value: unknown): MaybeUnknown<number> | undefined {
  return numberOrUnknown(value) || undefined;
}

function instanceFor(builder: TopologyBuilder, resource: Resource, values: Values): MutableInstance {
  return builder.instanceOf(stringOrUnknown(values.instance_id) ?? missing(resource, "instance_id"), resource.stack);
}

function memberOf(builder: TopologyBuilder, resource: Resource, values: Values, nameArgument: string): MemberFields {
  const { address, stack } = resource;
  const name = builder.name(values[nameArgument]) ?? `\${${address}.${nameArgument}}`;
  return { name, address, stack, instance: instanceFor(builder, resource, values), resource };
}

export function addInstance(builder: TopologyBuilder, resource: Resource, values: Values): void {
  const instance = builder.instanceOf(stringOrUnknown(values.id) ?? missing(resource, "id"), resource.stack, resource);
  builder.subjects.set(resource, instance);
  const product = (name: string): unknown => valueAt(values, ["product_info", name]);
  // An omitted computed argument keeps what is deployed.
  const computed = (path: ArgumentPath): unknown =>
    valueAt(values, path) ?? (isCreated(resource) ? undefined : valueAt(resource.before, path));
  const subSeries = known(stringOrUnknown(values.sub_series_code));
  const aclTypes = computed(["acl_info", "acl_types"]);
  instance.spec = stringOrUnknown(product("msg_process_spec"));
  instance.isServerless = subSeries === undefined ? undefined : subSeries === "serverless";
  instance.retentionHours = positive(product("message_retention_time"));
  instance.sendRatio = positive(computed(["product_info", "send_receive_ratio"]));
  instance.autoScaling = product("auto_scaling") === true;
  instance.aclTypes = [aclTypes].flat().find(isUnknown) ?? (isZero(aclTypes) ? undefined : stringsOf(aclTypes));
  instance.vpcAuthFree = computed(["acl_info", "default_vpc_auth_free"]) === true;
}

export function addTopic(builder: TopologyBuilder, resource: Resource, values: Values): void {
  const { instance, name } = memberOf(builder, resource, values, "topic_name");
  const topic = builder.addTopic(instance, name, resource.stack, resource);
  topic.messageType = stringOrUnknown(values.message_type);
  topic.maxSendTps = positive(values.max_send_tps);
}

/** With no values, it is a group that is managed somewhere else. */
export function newGroup(
  builder: TopologyBuilder,
  { name, address, stack, instance, resource, configPath }: MemberFields,
  values: Values = {},
): MutableGroup {
  const targetName = builder.name(valueAt(values, TARGET_PATH));
  const retries = valueAt(values, RETRY_COUNT_PATH);
  const group: MutableGroup = {
    kind: "group",
    name,
    address,
    stack,
    instance,
    resource,
    configPath,
    deliveryOrder: stringOrUnknown(values.delivery_order_type),
    retryPolicy: stringOrUnknown(valueAt(values, RETRY_POLICY_PATH)),
    // A count that is no number is for `invalid-value` alone, and is not taken for an omitted one.
    maxRetryTimes:
      retries == null ? undefined : (numberOrUnknown(retries) ?? unknown("${max_retry_times}", stack?.id ?? "")),
    maxReceiveTps: positive(values.max_receive_tps),
    target: targetName === undefined ? undefined : builder.topicNamed(instance, targetName, stack),
    discardReason: undefined,
    topics: undefined,
    republishesTo: [],
    readRate: undefined,
    idempotencyKey: undefined,
    account: undefined,
  };
  group.target?.targetOf.push(group);
  return builder.add(group, builder.groups, instance.groups);
}

export function addGroup(builder: TopologyBuilder, resource: Resource, values: Values): void {
  newGroup(builder, memberOf(builder, resource, values, "consumer_group_id"), values);
}

export function addAccount(builder: TopologyBuilder, resource: Resource, values: Values): void {
  const member = memberOf(builder, resource, values, "username");
  builder.add(
    { kind: "account", ...member, isDisabled: values.account_status === "DISABLE" },
    builder.accounts,
    member.instance.accounts,
  );
}

/** The API also takes two actions in one item, as `Pub|Sub`. */
function allowedActions({ decision, actions }: Values): string[] | undefined {
  if ([decision, actions].flat().some(isUnknown)) return undefined;
  return decision === "Allow" ? stringsOf(actions).flatMap((action) => action.split("|")) : [];
}

export function addGrant(builder: TopologyBuilder, resource: Resource, values: Values): void {
  const member = memberOf(builder, resource, values, "resource_name");
  const grant = {
    kind: "grant" as const,
    ...member,
    username: builder.name(values.username) ?? `\${${resource.address}.username}`,
    resourceType: stringOrUnknown(values.resource_type),
    allows: allowedActions(values),
  };
  member.instance.grants.push(builder.add(grant, builder.grants));
}
