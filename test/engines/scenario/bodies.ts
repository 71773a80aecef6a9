import { resourceAddress } from "./addresses";
import type { Block, Instance } from "./layout";
import { template, type Json, type ModuleWriter } from "./module-writer";

/** Gives the expression for one field of a block's members. */
export type Field = (name: string) => string;

export function instanceBody({ spec, retentionHours }: Instance): Json {
  return {
    payment_type: "PayAsYouGo",
    series_code: "professional",
    sub_series_code: "cluster_ha",
    service_code: "rmq",
    product_info: { msg_process_spec: spec, message_retention_time: retentionHours },
    network_info: {
      vpc_info: { vpc_id: "vpc-1", vswitches: [{ vswitch_id: "vsw-1" }] },
      internet_info: { internet_spec: "disable", flow_out_type: "uninvolved" },
    },
  };
}

export function writeResource(module: ModuleWriter, block: Block, field: Field, meta: Json) {
  const lifecycle = withoutEmpty({
    create_before_destroy: block.createFirst || undefined,
    ignore_changes: block.ignoreChanges,
    ...meta.lifecycle,
  });
  const body = block.kind === "topic" ? topicBody(field) : groupBody(field);
  module.resource(resourceAddress(block), { ...body, ...withoutEmpty({ ...meta, lifecycle }) });
  if (!block.hasCreateFirstDependent) return;
  module.resource(`terraform_data.after_${block.label}`, {
    depends_on: [resourceAddress(block)],
    lifecycle: { create_before_destroy: true },
  });
}

export function withoutEmpty(body: Json): Json {
  const isEmpty = (value: unknown) => value == null || (typeof value === "object" && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(body).filter(([key, value]) => key === "for_each" || !isEmpty(value)));
}

function topicBody(field: Field): Json {
  return {
    instance_id: template(field("instance")),
    topic_name: template(field("name")),
    message_type: template(field("type")),
    remark: template(field("remark")),
  };
}

function groupBody(field: Field): Json {
  return {
    instance_id: template(field("instance")),
    consumer_group_id: template(field("name")),
    delivery_order_type: "Concurrently",
    consume_retry_policy: withoutEmpty({
      retry_policy: "DefaultRetryPolicy",
      max_retry_times: template(field("retries")),
      dead_letter_target_topic: template(field("target")),
    }),
  };
}
