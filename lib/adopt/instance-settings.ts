import { isZero, listOf, recordOf, recordsOf, valueAt, type Values } from "../model/values";
import type { SecretVariables } from "./secret-variables";

/** Drops empty values, which the provider treats as if they were left out. */
export function withoutEmpty(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => !isZero(value)));
}

function blockAt(values: Values, ...path: string[]): Values {
  return recordsOf(valueAt(values, path))[0] ?? {};
}

function billingOf(values: Values): Values {
  const { payment_type: paymentType, period, auto_renew: autoRenew, auto_renew_period: autoRenewPeriod } = values;
  if (paymentType === "Subscription") return { paymentType, ...withoutEmpty({ period, autoRenew, autoRenewPeriod }) };
  // Without its code, a serverless instance would look as if it could not be created.
  const isServerless = values.sub_series_code === "serverless";
  return withoutEmpty({ paymentType, commodityCode: isServerless && values.commodity_code });
}

function internetOf(values: Values, key: string, variables: SecretVariables): Values {
  const internet = blockAt(values, "network_info", "internet_info");
  if (internet.internet_spec !== "enable") return {};
  return withoutEmpty({
    flowOutType: internet.flow_out_type,
    flowOutBandwidth: internet.flow_out_bandwidth,
    ipWhitelist: variables.hide(internet.ip_whitelist, `${key}_ip`),
  });
}

function authenticationOf(values: Values): Values {
  const { acl_types: aclTypes, default_vpc_auth_free: isAuthFree } = blockAt(values, "acl_info");
  return listOf(aclTypes).length === 0 ? {} : { aclTypes, defaultVpcAuthFree: isAuthFree === true };
}

/** A deployed instance's arguments as a manifest's settings. A zero is copied wherever a default would otherwise apply. */
export function instanceSettingsOf(values: Values, key: string, variables: SecretVariables): Values {
  const product = blockAt(values, "product_info");
  const vpc = blockAt(values, "network_info", "vpc_info");
  const vswitchIds = recordsOf(vpc.vswitches).map((vswitch) => vswitch.vswitch_id);
  const texts = withoutEmpty({
    spec: product.msg_process_spec,
    vpcId: vpc.vpc_id,
    vswitchId: vswitchIds.length === 0 && vpc.vswitch_id,
    securityGroupId: vpc.security_group_ids,
    instanceName: values.instance_name,
    remark: values.remark,
    tags: values.tags,
  });
  return {
    ...recordOf(variables.hide(texts, key)),
    vswitchIds: variables.hide(vswitchIds, `${key}_vswitch`),
    seriesCode: values.series_code,
    subSeriesCode: values.sub_series_code,
    ...billingOf(values),
    messageRetentionTime: product.message_retention_time ?? 0,
    ...withoutEmpty({
      autoScaling: product.auto_scaling,
      storageEncryption: product.storage_encryption,
      storageSecretKey: product.storage_secret_key && variables.add(`${key}_storage_secret_key`),
      internet: internetOf(values, key, variables),
    }),
    ...authenticationOf(values),
  };
}
