# Terraform plans this without complaint, and the apply then fails: a DELAY topic cannot take dead letters.
terraform {
  required_providers {
    alicloud = { source = "aliyun/alicloud" }
  }
}

variable "instance_id" {
  type    = string
  default = "rmq-cn-example"
}

resource "alicloud_rocketmq_topic" "dead" {
  instance_id  = var.instance_id
  topic_name   = "DLQ-orders"
  message_type = "DELAY"
}

resource "alicloud_rocketmq_consumer_group" "billing" {
  instance_id         = var.instance_id
  consumer_group_id   = "billing"
  delivery_order_type = "Concurrently"
  consume_retry_policy {
    retry_policy             = "DefaultRetryPolicy"
    max_retry_times          = 5
    dead_letter_target_topic = alicloud_rocketmq_topic.dead.topic_name
  }
}
