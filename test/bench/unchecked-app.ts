// The same stack from plain resources in the style of `cdktf get`: a token for each reference, and no checks.
import { App, ComplexObject, TerraformProvider, TerraformResource, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import providerSchema from "../fixtures/provider-schema.json";
import { SHAPES } from "./topologies";

const terraformGeneratorMetadata = { providerName: "alicloud", providerVersionConstraint: ">= 1.247.0" };

class Provider extends TerraformProvider {
  constructor(scope: Construct) {
    super(scope, "alicloud", {
      terraformResourceType: "alicloud",
      terraformGeneratorMetadata,
      terraformProviderSource: "aliyun/alicloud",
    });
  }

  protected override synthesizeAttributes() {
    return { region: "cn-hangzhou" };
  }
}

/** Generated bindings make one of these for each single block, set or not. */
class BlockReference extends ComplexObject {
  constructor(resource: TerraformResource, name: string) {
    super(resource, name, false, 0);
  }
}

const SCHEMA = providerSchema.provider_schemas["registry.terraform.io/aliyun/alicloud"].resource_schemas as Record<
  string,
  any
>;
const shapes = new Map<string, { unset: Record<string, undefined>; blocks: string[] }>();

function shapeOf(type: string) {
  const { attributes, block_types } = SCHEMA[type].block;
  const settable = Object.keys(attributes).filter((name) => attributes[name].optional || attributes[name].required);
  const blocks = Object.keys(block_types);
  return { blocks, unset: Object.fromEntries([...settable, ...blocks].map((name) => [name, undefined])) };
}

class Binding extends TerraformResource {
  private readonly attributes: Record<string, unknown>;
  readonly blocks: BlockReference[];

  constructor(scope: Construct, kind: string, id: string, attributes: Record<string, unknown>) {
    const type = `alicloud_rocketmq_${kind}`;
    super(scope, `${kind}-${id}`, { terraformResourceType: type, terraformGeneratorMetadata });
    const shape = shapes.get(type) ?? shapeOf(type);
    shapes.set(type, shape);
    this.attributes = { ...shape.unset, ...attributes };
    this.blocks = shape.blocks.map((name) => new BlockReference(this, name));
  }

  protected override synthesizeAttributes() {
    return { ...this.attributes };
  }
}

const app = new App();
const stack = new TerraformStack(app, "stack0");
new Provider(stack);
for (const { key, topics, groups } of SHAPES.services(Number(process.argv[2]), 1)) {
  const mq = new Binding(stack, "instance", key, {
    payment_type: "PayAsYouGo",
    series_code: "ultimate",
    sub_series_code: "cluster_ha",
    service_code: "rmq",
    product_info: { msg_process_spec: "rmq.u2.10xlarge", message_retention_time: 72 },
    network_info: {
      vpc_info: { vpc_id: "vpc-1", vswitches: [{ vswitch_id: "vsw-1" }] },
      internet_info: { internet_spec: "disable", flow_out_type: "uninvolved" },
    },
  });
  const made = new Map(
    topics.map(({ name, type }) => [
      name,
      new Binding(stack, "topic", `${key}-${name}`, {
        instance_id: mq.getStringAttribute("id"),
        topic_name: name,
        message_type: type,
      }),
    ]),
  );
  for (const { name, target, retries } of groups) {
    new Binding(stack, "consumer_group", `${key}-${name}`, {
      instance_id: mq.getStringAttribute("id"),
      consumer_group_id: name,
      delivery_order_type: "Concurrently",
      consume_retry_policy: {
        retry_policy: "DefaultRetryPolicy",
        max_retry_times: retries,
        dead_letter_target_topic: target && made.get(target)?.getStringAttribute("topic_name"),
      },
    });
  }
}
app.synth();
