import type { Instance } from "./topologies";

type Files = Record<string, string>;

const SERVICES_PER_FILE = 50;
const PROVIDER = `terraform {
  required_providers {
    alicloud = { source = "aliyun/alicloud" }
  }
}
`;

const SERVICE_MODULE = `${PROVIDER}
variable "instance_id" { type = string }
variable "name" { type = string }
variable "settings" {
  type    = object({ type = optional(string, "NORMAL"), retries = optional(number, 16) })
  default = {}
}

locals {
  ordered = var.settings.type == "FIFO"
  topics  = { (var.name) = var.settings.type, "DLQ-\${var.name}" = "NORMAL" }
}

resource "alicloud_rocketmq_topic" "this" {
  for_each     = local.topics
  instance_id  = var.instance_id
  topic_name   = each.key
  message_type = each.value
}

resource "alicloud_rocketmq_consumer_group" "this" {
  for_each            = toset(["a", "b", "c"])
  instance_id         = var.instance_id
  consumer_group_id   = format("%s-%s", var.name, each.key)
  delivery_order_type = local.ordered ? "Orderly" : "Concurrently"
  consume_retry_policy {
    retry_policy             = local.ordered ? "FixedRetryPolicy" : "DefaultRetryPolicy"
    max_retry_times          = var.settings.retries
    dead_letter_target_topic = alicloud_rocketmq_topic.this["DLQ-\${var.name}"].topic_name
  }
}
`;

/** Each service is five resources: two topics and three groups. */
function servicesOf(instances: Instance[]) {
  return instances.flatMap(({ key, topics, groups }) =>
    topics
      .filter((_, index) => index % 2 === 0)
      .map(({ name, type }, index) => ({ instance: `rmq-${key}`, name, type, retries: groups[index * 3]?.retries })),
  );
}

function inFiles(blocks: string[]): Files {
  const count = Math.ceil(blocks.length / SERVICES_PER_FILE);
  const file = (index: number) => blocks.slice(index * SERVICES_PER_FILE, (index + 1) * SERVICES_PER_FILE).join("\n");
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`team-${index}.tf`, file(index)]));
}

/** One module call for each service. */
function moduleCalls(instances: Instance[], services = servicesOf(instances), module = SERVICE_MODULE): Files {
  const calls = services.map(
    ({ instance, name, type, retries }, index) => `module "service_${index}" {
  source      = "./modules/service"
  instance_id = "${instance}"
  name        = "\${var.environment}-${name}"
  settings    = { type = "${type}", retries = ${retries} }
}
`,
  );
  return {
    ...inFiles(calls),
    "modules/service/main.tf": module,
    "variables.tf": 'variable "environment" { type = string }\n',
    "terraform.tfvars": 'environment = "prod"\n',
  };
}

/** The same with one group in each service, so there is one call for every three resources. */
function smallModules(instances: Instance[]): Files {
  const services = instances.flatMap(({ key, topics, groups }) =>
    groups
      .slice(0, (topics.length + groups.length) / 3)
      .map(({ name, retries }) => ({ instance: `rmq-${key}`, name, type: "NORMAL", retries })),
  );
  return moduleCalls(instances, services, SERVICE_MODULE.replace('["a", "b", "c"]', '["a"]'));
}

/** One module call, with `for_each` over a map in a tfvars file. */
function tfvarsMap(instances: Instance[]): Files {
  const entries = servicesOf(instances).map(
    ({ instance, name, type, retries }) =>
      `  "${name}" = { instance = "${instance}", type = "${type}", retries = ${retries} }\n`,
  );
  return {
    "modules/service/main.tf": SERVICE_MODULE,
    "terraform.tfvars": `services = {\n${entries.join("")}}\n`,
    "main.tf": `variable "services" {
  type = map(object({ instance = string, type = string, retries = number }))
}

module "service" {
  source      = "./modules/service"
  for_each    = var.services
  instance_id = each.value.instance
  name        = each.key
  settings    = { type = each.value.type, retries = each.value.retries }
}
`,
  };
}

/** The same, but every instance of the module is also given the whole map. */
function sharedMap(instances: Instance[]): Files {
  const files = tfvarsMap(instances);
  const module = SERVICE_MODULE.replace("var.settings.retries", "var.all[var.name].retries");
  return {
    ...files,
    "main.tf": String(files["main.tf"]).replace("each.key", "each.key\n  all         = var.services"),
    "modules/service/main.tf": `${module}\nvariable "all" { type = map(object({ retries = number })) }\n`,
  };
}

/** One block for each resource, and no module. Its groups name their topics as text, which `--fix` changes. */
function plainBlocks(instances: Instance[]): Files {
  const blocks = instances.flatMap(({ key, topics, groups }) => [
    ...topics.map(
      ({ name, type }) => `resource "alicloud_rocketmq_topic" "${key}_${name}" {
  instance_id  = "rmq-${key}"
  topic_name   = "${name}"
  message_type = "${type}"
}
`,
    ),
    ...groups.map(
      ({ name, target = "", retries }) => `resource "alicloud_rocketmq_consumer_group" "${key}_${name}" {
  instance_id         = "rmq-${key}"
  consumer_group_id   = "${name}"
  delivery_order_type = "Concurrently"
  consume_retry_policy {
    retry_policy             = "DefaultRetryPolicy"
    max_retry_times          = ${retries}
    dead_letter_target_topic = "${target}"
  }
}
`,
    ),
  ]);
  return { ...inFiles(blocks), "versions.tf": PROVIDER };
}

export const SOURCE_SHAPES = {
  "small modules": smallModules,
  "module calls": moduleCalls,
  "tfvars map": tfvarsMap,
  "shared map": sharedMap,
  "plain blocks": plainBlocks,
};
