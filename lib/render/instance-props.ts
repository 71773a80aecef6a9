// The props of an instance. The published schemas are generated from these types, with the comments as descriptions.
import type { Capacity } from "../model/traits";
import type { AlarmSettings, ResourceSettings, Text } from "./props";

/** What an instance may have whether it is created here or only referred to. */
export interface InstanceExtras {
  /** With `false`, Terraform may destroy the instance and its topics with no approval. For throw-away environments. */
  readonly deletionProtection?: boolean;
  /** CloudMonitor alarms for the instance and for each of its groups. */
  readonly alarms?: AlarmSettings;
  /** Your own figures for the instance, in place of the unofficial catalogue's. */
  readonly capacity?: Capacity;
  /** Write a Terraform output with the endpoint and each producer's and group's settings. */
  readonly outputs?: boolean;
  /** The alias of the alicloud provider that manages it and all that is on it. */
  readonly providerAlias?: string;
}

/** Access from the Internet. Changing it replaces the instance. */
export interface InternetSettings {
  /** How outbound traffic is billed. */
  readonly flowOutType: "payByTraffic" | "payByBandwidth";
  /**
   * Mbit/s, for `payByBandwidth`.
   * @asType integer
   * @minimum 1
   * @maximum 1000
   */
  readonly flowOutBandwidth?: number;
  /** The provider's deprecated form of `ipWhitelists`. */
  readonly ipWhitelist?: readonly Text[];
}

export interface InstanceSettings extends InstanceExtras, ResourceSettings {
  /** The specification, such as `rmq.p2.4xlarge`, or `rmq.s3.nxlarge` for serverless. Changing it replaces the instance. */
  readonly spec: Text;
  /** The VPC that it is reached from. Changing it replaces the instance. */
  readonly vpcId: Text;
  /** Its vSwitches; serverless needs two. Changing or reordering them replaces the instance. */
  readonly vswitchIds: readonly Text[];
  /** The provider's deprecated single vSwitch, for an instance made with it. Leave `vswitchIds` empty. */
  readonly vswitchId?: Text;
  /** Its security group; serverless needs one. Changing it replaces the instance. */
  readonly securityGroupId?: Text;
  /** Its name in the console. Without one, the service shows its id. */
  readonly instanceName?: Text;
  /** A description. */
  readonly remark?: Text;
  /** The resource group that it belongs to. */
  readonly resourceGroupId?: Text;
  /** Its tags. */
  readonly tags?: Readonly<Record<string, Text>>;
  /** Follows from `spec`. State it when that is a token, a variable or of a new family. */
  readonly seriesCode?: "standard" | "professional" | "ultimate";
  /** Follows from `spec`. `single_node` can be adopted but no longer created. */
  readonly subSeriesCode?: "cluster_ha" | "serverless" | "single_node";
  /** Changing it replaces the instance. Destroying a subscription only removes it from the state. */
  readonly paymentType?: "PayAsYouGo" | "Subscription";
  /**
   * The billing code. A new serverless instance gets `ons_rmqsrvlesspost_public_cn`; with an international account,
   * set `ons_rmqsrvlesspost_public_intl`.
   */
  readonly commodityCode?:
    | "ons_rmqsub_public_cn"
    | "ons_rmqpost_public_cn"
    | "ons_rmqsrvlesspost_public_cn"
    | "ons_rmqsub_public_intl"
    | "ons_rmqpost_public_intl"
    | "ons_rmqsrvlesspost_public_intl";
  /**
   * The length of a subscription.
   * @asType integer
   * @minimum 1
   */
  readonly period?: number;
  /** The unit of `period`. */
  readonly periodUnit?: "Month" | "Year";
  /** Renew a subscription automatically. */
  readonly autoRenew?: boolean;
  /** The length of each renewal. */
  readonly autoRenewPeriod?: 1 | 2 | 3 | 6 | 12;
  /** The unit of `autoRenewPeriod`. */
  readonly autoRenewPeriodUnit?: "Month" | "Year";
  /**
   * Hours for which messages are kept, dead letters too.
   * @asType integer
   * @minimum 0
   */
  readonly messageRetentionTime?: number;
  /**
   * The share of TPS that is for sending. The service's own default is half.
   * @minimum 0.05
   * @maximum 0.5
   */
  readonly sendReceiveRatio?: number;
  /** Allow elastic TPS above the specification, billed by the hour. */
  readonly autoScaling?: boolean;
  /** Record message traces. */
  readonly traceOn?: boolean;
  /** Encrypt stored messages. Changing it replaces the instance. */
  readonly storageEncryption?: boolean;
  /** The KMS key for `storageEncryption`. Changing it replaces the instance. */
  readonly storageSecretKey?: Text;
  /** Access from the Internet, which is off without this. Changing it replaces the instance. */
  readonly internet?: InternetSettings;
  /** Addresses that may connect. The service starts with `0.0.0.0/0`, and creation only adds to that. */
  readonly ipWhitelists?: readonly Text[];
  /** The kinds of authentication. Accounts and grants need `apache_acl`. */
  readonly aclTypes?: readonly ("default" | "apache_acl" | "aliyun_ram")[];
  /** Let clients in the VPC connect without credentials. */
  readonly defaultVpcAuthFree?: boolean;
  /** The maintenance window, such as `02:00-06:00`. The provider never reads it back, so every plan shows it. */
  readonly maintainTime?: string;
  /** Adopt the instance of this id. It writes an `import` block. */
  readonly importId?: Text;
}

/** An instance that is managed somewhere else. */
export interface ExistingInstanceSettings extends InstanceExtras {
  /** Its id, such as `rmq-cn-abc123`. */
  readonly instanceId: Text;
  /** Its endpoint, for `outputs`. */
  readonly endpoint?: Text;
}
