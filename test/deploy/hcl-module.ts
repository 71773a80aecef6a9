/** A root that calls a module whose topics and groups are `for_each` keys. */
export function hclShop(topics: Record<string, string>, groups: Record<string, string | null>, more = "") {
  const providers = `terraform {\n  required_providers {\n    alicloud = { source = "aliyun/alicloud" }\n  }\n}\n`;
  return {
    "main.tf": `${providers}
module "shop" {
  source = "./shop"
  topics = ${JSON.stringify(topics)}
  groups = ${JSON.stringify(groups)}
}
${more}`,
    "shop/main.tf": `${providers}
variable "topics" { type = map(string) }
variable "groups" { type = map(string) }

resource "alicloud_rocketmq_topic" "all" {
  for_each     = var.topics
  instance_id  = "rmq-1"
  topic_name   = each.key
  message_type = each.value
}

resource "alicloud_rocketmq_consumer_group" "all" {
  for_each            = var.groups
  instance_id         = "rmq-1"
  consumer_group_id   = each.key
  delivery_order_type = "Concurrently"
  consume_retry_policy {
    retry_policy             = "DefaultRetryPolicy"
    max_retry_times          = 16
    dead_letter_target_topic = each.value == null ? null : alicloud_rocketmq_topic.all[each.value].topic_name
  }
}
`,
  };
}

export const BEFORE = hclShop({ orders: "NORMAL", dead: "NORMAL" }, { billing: "dead", "dead-reader": null });
export const RETARGETED = hclShop({ orders: "NORMAL", failed: "NORMAL" }, { billing: "failed", "failed-reader": null });
export const RETYPED = hclShop({ orders: "NORMAL", dead: "FIFO" }, { billing: "dead", "dead-reader": null });
