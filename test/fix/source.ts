// Small pieces of HCL for the tests of --fix.
export const PROVIDER = 'terraform {\n  required_providers {\n    alicloud = { source = "aliyun/alicloud" }\n  }\n}\n';

const lines = (more: string) => more && `${more.replace(/^/gm, "  ")}\n`;

export const topic = (label: string, name: string, more = "") => `resource "alicloud_rocketmq_topic" "${label}" {
${lines(more)}  instance_id  = "rmq-1"
  topic_name   = ${name}
  message_type = "NORMAL"
}
`;

export const group = (
  target: string,
  more = "",
  name = '"billing"',
) => `resource "alicloud_rocketmq_consumer_group" "g" {
${lines(more)}  instance_id         = "rmq-1"
  consumer_group_id   = ${name}
  delivery_order_type = "Concurrently"
  consume_retry_policy {
    retry_policy             = "DefaultRetryPolicy"
    max_retry_times          = 3
    dead_letter_target_topic = ${target} # 死信
  }
}
`;

export const call = (name: string, more = "", source = "./service") => `module "${name}" {
  source = "${source}"
${lines(more)}}
`;
