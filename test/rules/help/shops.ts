// One small shop in each language. A slot is a place in its source: a test puts a fault there, and then pastes the help.
import { TerraformVariable } from "cdktf";
import { load } from "js-yaml";
import { checkStack, DeadLetterPolicy, RocketMqInstance } from "../../../lib/constructs";
import { check, type Report } from "../../../lib/validator";
import { newStack } from "../../constructs/setup";
import { ACCOUNT, GROUP, instance, INSTANCE, MQ, nameOf, topic, TOPIC } from "../../support/builders";
import { folderWith } from "../../support/files";

export type Slots = Record<string, string>;

export interface Shop {
  /** What each slot holds in a shop with no fault. The others are empty. */
  sound: Slots;
  check(slots: Slots, deployed?: Slots): Report;
}

type Source = (at: (slot: string) => string) => string;

function fill(source: Source, slots: Slots) {
  return source((slot) => slots[slot] ?? "");
}

/** What is pasted into the configuration joins the instance's entry, as it would by hand. */
function configOf({ config = "{}", moreConfig }: Slots) {
  const instanceIn = (text: string) => (load(text) as { instances: { mq: object } }).instances.mq;
  return moreConfig ? { instances: { mq: { ...instanceIn(config), ...instanceIn(moreConfig) } } } : config;
}

function shopInFile(file: string, source: Source, sound: Slots): Shop {
  const write = (slots: Slots) => {
    const folder = folderWith({ [file]: fill(source, slots), "facts.yaml": configOf(slots) });
    return { path: file.endsWith(".tf") ? folder : `${folder}/${file}`, config: `${folder}/facts.yaml` };
  };
  return {
    sound,
    check(slots, deployed) {
      const { path, config } = write(slots);
      return check(path, { config, against: deployed && write(deployed).path });
    },
  };
}

const hclSource: Source = (at) => `
variable "password" {
  sensitive = true
}
resource "${INSTANCE}" "mq" {
  payment_type = "PayAsYouGo"
  service_code = "rmq"
  ${at("series")}
  sub_series_code = "cluster_ha"
  product_info {
    msg_process_spec = "rmq.p2.4xlarge"
    ${at("retention")}
  }
  acl_info {
    ${at("acls")}
  }
  network_info {
    vpc_info {
      vpc_id     = "vpc-1"
      vswitch_id = "vsw-1"
    }
    internet_info {
      internet_spec = "disable"
      ${at("billing")}
    }
  }
}
resource "${TOPIC}" "${at("ordersKey")}" {
  instance_id  = ${INSTANCE}.mq.id
  topic_name   = "orders"
  message_type = "NORMAL"
  ${at("orders")}
}
resource "${TOPIC}" "dead" {
  instance_id = ${INSTANCE}.mq.id
  topic_name  = "dead-letters"
  ${at("deadType")}
}
resource "${GROUP}" "billing" {
  instance_id       = ${INSTANCE}.mq.id
  consumer_group_id = "billing"
  ${at("order")}
  ${at("group")}
  consume_retry_policy {
    ${at("policy")}
    ${at("retries")}
    ${at("target")}
  }
}
resource "${ACCOUNT}" "app" {
  instance_id = ${INSTANCE}.mq.id
  username    = "app"
  password    = var.password
  ${at("account")}
}
${at("newTopic")}
${at("top")}
`;

const members = (body: object) => JSON.stringify(body).slice(1, -1);

const jsonSource: Source = (at) => `{
  ${at("top")}
  "resource": {
    "${INSTANCE}": { "mq": ${JSON.stringify(instance())} },
    "${TOPIC}": {
      ${at("newTopic")}
      "${at("ordersKey")}": { ${at("orders")} ${members(topic("orders"))} },
      "dead": { ${at("deadType")} "instance_id": "${MQ}", "topic_name": "dead-letters" }
    },
    "${GROUP}": {
      ${at("newGroup")}
      "billing": {
        ${at("order")} ${at("group")}
        "consume_retry_policy": { ${at("policy")} ${at("retries")} ${at("target")} "//": "" },
        "instance_id": "${MQ}", "consumer_group_id": "billing"
      }
    },
    "alicloud_cms_alarm": { ${at("newAlarm")} "//": "" }
  }
}`;

const manifestSource: Source = (at) => {
  const indented = (slot: string, spaces: number) => at(slot).replaceAll("\n", `\n${" ".repeat(spaces)}`);
  return `
stack: shop
instances:
  mq:
    spec: rmq.p2.4xlarge
    vpcId: vpc-1
    vswitchIds: [vsw-1]
    ${indented("acls", 4)}
    ${at("alarms")}
    topics:
      orders:
        import: false
        ${at("orders")}
      dead-letters:
        ${at("deadType")}
      ${at("newTopic")}
    consumerGroups:
      billing:
        topics: [orders]
        ${at("order")}
        ${at("policy")}
        ${at("retries")}
        ${at("target")}
        ${at("group")}
      ${at("newGroup")}
    producers: ${at("producers")}
    accounts:
      app:
        password: { variable: password }
        ${indented("account", 8)}
`;
};

const constructsSource: Source = (at) => `
const instance = new RocketMqInstance(stack, "mq", {
  spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"], ${at("acls")} ${at("alarms")}
});
const orders = instance.addTopic("orders", { key: "${at("ordersKey")}", ${at("orders")} });
const dead = instance.addTopic("dead-letters", { ${at("deadType")} });
const password = new TerraformVariable(stack, "password", { sensitive: true }).stringValue;
const account = instance.addAccount("app", { password, ${at("account")} });
const group = instance.addConsumerGroup("billing", {
  topics: [orders], ${at("order")} ${at("policy")} ${at("retries")} ${at("target")} ${at("group")}
});
instance.addProducer("checkout", { topics: [${at("producerTopic") || "orders"}], client: "grpc-java", peakRate: 100, ${at("producer")} });
${at("top")}
`;

function stackFrom(slots: Slots) {
  const names = { stack: newStack(), RocketMqInstance, DeadLetterPolicy, TerraformVariable };
  new Function(...Object.keys(names), fill(constructsSource, slots))(...Object.values(names));
  return names.stack;
}

export const SHOPS = {
  hcl: shopInFile("main.tf", hclSource, {
    series: 'series_code = "professional"',
    retention: "message_retention_time = 24",
    acls: 'acl_types = ["apache_acl"]',
    billing: 'flow_out_type = "uninvolved"',
    ordersKey: "orders",
    deadType: 'message_type = "NORMAL"',
    order: 'delivery_order_type = "Concurrently"',
    policy: 'retry_policy = "DefaultRetryPolicy"',
    retries: "max_retry_times = 3",
    target: `dead_letter_target_topic = ${TOPIC}.dead.topic_name`,
    config: "instances: { mq: { consumerGroups: { billing: { topics: [orders] } } } }",
  }),
  json: shopInFile("main.tf.json", jsonSource, {
    ordersKey: "orders",
    deadType: '"message_type": "NORMAL",',
    order: '"delivery_order_type": "Concurrently",',
    policy: '"retry_policy": "DefaultRetryPolicy",',
    retries: '"max_retry_times": 3,',
    target: `"dead_letter_target_topic": "${nameOf("dead")}",`,
    config: "instances: { mq: { consumerGroups: { billing: { topics: [orders] } } } }",
  }),
  manifest: shopInFile("rocketmq.yaml", manifestSource, {
    acls: "aclTypes: [apache_acl]",
    producers: "{ checkout: { topics: [orders], client: grpc-java, peakRate: 100 } }",
    deadType: "messageType: NORMAL",
    target: "deadLetter: { topic: dead-letters }",
  }),
  constructs: {
    sound: {
      acls: 'aclTypes: ["apache_acl"],',
      ordersKey: "orders",
      target: "deadLetter: DeadLetterPolicy.toTopic(dead),",
    },
    check: (slots, deployed) => checkStack(stackFrom(slots), { against: deployed && stackFrom(deployed) }),
  },
} satisfies Record<string, Shop>;
