// The service's answers as the provider would store them, so that every rule reads them like a state.
import { hasFailed } from "../model/live";
import { unknown } from "../model/unknown";
import type { Values } from "../model/values";
import { unique } from "../support/collections";
import type { AccountData, AclData, Named, TopicData } from "./control-api";
import type { Snapshot } from "./read-instance";

export function instanceAttributes({ instance, location }: Snapshot): Values {
  const { productInfo: product, aclInfo: acl } = instance;
  const { vpcInfo: vpc, internetInfo: internet } = instance.networkInfo ?? {};
  const vpcInfo = {
    vpc_id: vpc?.vpcId,
    vswitch_id: vpc?.vSwitchId,
    vswitches: vpc?.vSwitches?.map(({ vSwitchId }) => ({ vswitch_id: vSwitchId })),
    security_group_ids: vpc?.securityGroupIds,
  };
  const internetInfo = {
    internet_spec: internet?.internetSpec,
    flow_out_type: internet?.flowOutType,
    flow_out_bandwidth: internet?.flowOutBandwidth,
    ip_whitelist: internet?.ipWhitelist,
  };
  const productInfo = {
    msg_process_spec: product?.msgProcessSpec,
    message_retention_time: product?.messageRetentionTime,
    send_receive_ratio: product?.sendReceiveRatio,
    auto_scaling: product?.autoScaling,
    trace_on: product?.traceOn,
    storage_encryption: product?.storageEncryption,
    storage_secret_key: product?.storageSecretKey,
  };
  return {
    id: location.id,
    region_id: location.region,
    instance_name: instance.instanceName,
    remark: instance.remark,
    service_code: instance.serviceCode,
    series_code: instance.seriesCode,
    sub_series_code: instance.subSeriesCode,
    payment_type: instance.paymentType,
    commodity_code: instance.commodityCode,
    resource_group_id: instance.resourceGroupId,
    tags: Object.fromEntries((instance.tags ?? []).map(({ key = "", value = "" }) => [key, value])),
    product_info: [productInfo],
    network_info: [{ vpc_info: [vpcInfo], internet_info: [internetInfo] }],
    acl_info: [{ acl_types: acl?.aclTypes, default_vpc_auth_free: acl?.defaultVpcAuthFree }],
  };
}

export function topicAttributes({ name, messageType, maxSendTps, remark }: Named<TopicData>): Values {
  return { topic_name: name, message_type: messageType, max_send_tps: maxSendTps, remark };
}

export function groupAttributes({ name, maxReceiveTps, remark, policy }: Snapshot["groups"][number]): Values {
  const listed = { consumer_group_id: name, max_receive_tps: maxReceiveTps, remark };
  if (hasFailed(policy)) {
    const notRead = unknown("${not read}", "live");
    return {
      ...listed,
      delivery_order_type: notRead,
      consume_retry_policy: [{ retry_policy: notRead, max_retry_times: notRead }],
    };
  }
  const { deliveryOrder, retryPolicy, maxRetryTimes, target } = policy;
  return {
    ...listed,
    delivery_order_type: deliveryOrder,
    consume_retry_policy: [
      { retry_policy: retryPolicy, max_retry_times: maxRetryTimes, dead_letter_target_topic: target },
    ],
  };
}

export function accountAttributes({ username, accountStatus }: AccountData): Values {
  return { username, account_status: accountStatus };
}

export function aclAttributes(acl: AclData): Values {
  return {
    username: acl.username,
    resource_type: acl.resourceType,
    resource_name: acl.resourceName,
    // The service also takes both actions as one item, "Pub|Sub".
    actions: unique((acl.actions ?? []).flatMap((action) => action.split("|"))),
    decision: acl.decision,
    ip_whitelists: acl.ipWhitelists,
  };
}
