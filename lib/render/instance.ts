import { invalidValueToken } from "../model/invalid-value-token";
import { isServerlessSpec, seriesOf } from "../service/catalogue";
import type { INSTANCE } from "../model/resource-types";
import { SERIES } from "../service/provider";
import { DEFAULTS } from "../model/traits";
import type { Arguments } from "./arguments";
import { providerOf, type ManagedInstance } from "./declarations";
import type { InstanceSettings } from "./instance-props";
import type { Text } from "./props";
import type { TokenEncoding } from "./token-encoding";

type InstanceArguments = Arguments<typeof INSTANCE>;

const SUBSCRIPTION_PROPS = ["period", "periodUnit", "autoRenew", "autoRenewPeriod", "autoRenewPeriodUnit"] as const;

function literalSpec({ spec }: InstanceSettings): string {
  return typeof spec === "string" ? spec : "";
}

/** Props that cannot be rendered together. What the service refuses is left to the rule `invalid-value`. */
export function conflictsOf(settings: InstanceSettings): { prop: string; message: string }[] {
  const conflicts = [];
  const series = seriesOf(literalSpec(settings));
  const { seriesCode, paymentType = DEFAULTS.paymentType } = settings;
  if (!series && !seriesCode) {
    conflicts.push({ prop: "spec", message: "the series does not follow from this spec; state seriesCode too" });
  }
  if (series && SERIES.some((other) => other === seriesCode && other !== series)) {
    conflicts.push({
      prop: "seriesCode",
      message: `seriesCode is "${seriesCode}", but this spec is of the ${series} series`,
    });
  }
  if (paymentType === "PayAsYouGo") {
    for (const prop of SUBSCRIPTION_PROPS.filter((name) => settings[name])) {
      conflicts.push({ prop, message: `${prop} needs paymentType "Subscription"` });
    }
  }
  if (settings.vswitchIds.length === 0 && !settings.vswitchId) {
    conflicts.push({ prop: "vswitchIds", message: "vswitchIds is empty; an instance needs a vSwitch" });
  }
  if (settings.storageSecretKey && !settings.storageEncryption) {
    conflicts.push({ prop: "storageSecretKey", message: "storageSecretKey needs storageEncryption" });
  }
  return conflicts;
}

function vswitchBlocks(
  ids: readonly string[],
  tokens: TokenEncoding,
): Pick<InstanceArguments["network_info"]["vpc_info"], "vswitches" | "dynamic"> {
  if (tokens.isListToken(ids))
    return { dynamic: { vswitches: { for_each: ids, content: { vswitch_id: "${vswitches.value}" } } } };
  return { vswitches: ids.length > 0 ? ids.map((id) => ({ vswitch_id: id })) : undefined };
}

export function renderInstance(instance: ManagedInstance): InstanceArguments {
  const { settings, blueprint } = instance;
  const text = (value: Text): string => blueprint.text(value, instance);
  const optional = (value: Text | undefined): string | undefined => blueprint.text(value, instance);
  const subSeries = settings.subSeriesCode ?? (isServerlessSpec(literalSpec(settings)) ? "serverless" : "cluster_ha");
  // An adopted instance keeps the code that it has, since a different one would replace it.
  const needsCode = subSeries === "serverless" && !settings.importId && !settings.movedFrom;
  const hasAclInfo = settings.aclTypes !== undefined || settings.defaultVpcAuthFree !== undefined;
  const { internet, tags } = settings;
  return {
    provider: providerOf(instance),
    instance_name: optional(settings.instanceName),
    remark: optional(settings.remark),
    service_code: "rmq",
    series_code: seriesOf(literalSpec(settings)) ?? settings.seriesCode ?? invalidValueToken(0),
    sub_series_code: subSeries,
    payment_type: settings.paymentType ?? DEFAULTS.paymentType,
    commodity_code: settings.commodityCode ?? (needsCode ? "ons_rmqsrvlesspost_public_cn" : undefined),
    period: settings.period,
    period_unit: settings.periodUnit,
    auto_renew: settings.autoRenew,
    auto_renew_period: settings.autoRenewPeriod,
    auto_renew_period_unit: settings.autoRenewPeriodUnit,
    resource_group_id: optional(settings.resourceGroupId),
    ip_whitelists: settings.ipWhitelists?.map(text),
    tags: tags && Object.fromEntries(Object.entries(tags).map(([key, value]) => [text(key), text(value)])),
    acl_info: hasAclInfo
      ? { acl_types: settings.aclTypes, default_vpc_auth_free: settings.defaultVpcAuthFree }
      : undefined,
    product_info: {
      msg_process_spec: text(settings.spec),
      message_retention_time: settings.messageRetentionTime ?? DEFAULTS.messageRetentionTime,
      send_receive_ratio: settings.sendReceiveRatio,
      auto_scaling: settings.autoScaling,
      trace_on: settings.traceOn,
      storage_encryption: settings.storageEncryption,
      storage_secret_key: optional(settings.storageSecretKey),
    },
    network_info: {
      vpc_info: {
        vpc_id: text(settings.vpcId),
        security_group_ids: optional(settings.securityGroupId),
        vswitch_id: optional(settings.vswitchId),
        ...vswitchBlocks(settings.vswitchIds.map(text), blueprint.tokens),
      },
      internet_info: {
        internet_spec: internet ? "enable" : "disable",
        flow_out_type: internet?.flowOutType ?? "uninvolved",
        flow_out_bandwidth: internet?.flowOutBandwidth,
        ip_whitelist: internet?.ipWhitelist?.map(text),
      },
    },
    software: settings.maintainTime ? { maintain_time: text(settings.maintainTime) } : undefined,
    timeouts: settings.timeouts,
  };
}
