import { TerraformStack, TerraformVariable, Testing } from "cdktf";
import { readFileSync } from "node:fs";
import path from "node:path";
import { DeadLetterPolicy, RocketMqInstance } from "../../lib/constructs";
import { manifest, reader } from "../support/builders";
import { succeed } from "../support/cli";
import { folderWith, RECORDINGS } from "../support/files";
import { describeWith } from "../support/programs";
import { rendered } from "../support/render";
import { checked, essenceOf } from "../support/verdicts";
import { offline } from "./project";

const recorded = (file: string) => JSON.parse(readFileSync(path.join(RECORDINGS, file), "utf8"));

/** Only the metadata block, which needs no provider. */
function metadataOf({ resource }: any) {
  return { resource: { terraform_data: { rocketmq_iac: resource.terraform_data.rocketmq_iac } } };
}

describeWith(["terraform", "tofu"], "metadata, through the real engines", () => {
  // The RocketMQ resources are those of a recording, whose instance, topic and group have these names.
  const declared = manifest(
    {
      topics: { dlq: {} },
      existingTopics: { orders: { messageType: "FIFO" } },
      consumerGroups: { billing: reader(["orders"], "dlq", { deliveryOrderType: "Concurrently", readRate: 1 }) },
      producers: { checkout: { topics: ["orders"], client: "remoting", deadlineMs: 100, peakRate: 900.5 } },
    },
    { waivers: [{ rule: "send-no-fallback", resource: "checkout", reason: "costs ${5}", expires: "2999-01-01" }] },
  );

  test.each(["terraform", "tofu"])("%s's plan and state give the findings of the manifest", (engine) => {
    const document = rendered(declared);
    const options = {
      cwd: folderWith({ "main.tf.json": metadataOf(document) }),
      env: offline(),
    };
    succeed(engine, ["plan", "-out=tfplan"], options);
    const plan = JSON.parse(succeed(engine, ["show", "-json", "tfplan"], options));
    succeed(engine, ["apply", "tfplan"], options);
    const [state, shown] = [
      ["state", "pull"],
      ["show", "-json"],
    ].map((args) => JSON.parse(succeed(engine, args, options)));

    const { prior_state, configuration } = recorded("detach-and-delete/plan.json");
    Object.assign(plan, { prior_state, complete: false, configuration });
    state.resources.push(...recorded("detach-and-delete/before.tfstate").resources);
    shown.values.root_module.resources.push(...prior_state.values.root_module.resources);

    const expected = checked(declared);
    expect([expected.findings.length, expected.waived[0]?.reason]).toEqual([7, "costs ${5}"]);
    for (const input of [document, plan, state, shown]) {
      expect(essenceOf(checked(input))).toEqual(essenceOf(expected));
      expect(checked(input).waived[0]?.reason).toBe("costs ${5}");
    }
  });

  test.each(["JSON", "HCL"])("users' text stays text in %s, beside a token too", (syntax) => {
    const stack = new TerraformStack(Testing.app({ outdir: folderWith() }), "shop");
    const token = new TerraformVariable(stack, "word", { default: "WORD" }).stringValue;
    const texts = ['${a} $${b} %{ if } "quoted" \\ \n', `\${a} {$${token}} %{b} "q"`];
    const mq = RocketMqInstance.fromId(stack, "mq", "rmq-1");
    texts.forEach((text, index) => mq.addConsumerGroup(`g${index}`, { deadLetter: DeadLetterPolicy.discard(text) }));
    const json = metadataOf(JSON.parse(Testing.synth(stack)));
    const hcl = /^resource "terraform_data" "rocketmq_iac" \{[^]*?^\}/m.exec(Testing.synthHcl(stack))?.[0] ?? "";
    const options = {
      cwd: folderWith({
        "variables.tf": 'variable "word" { default = "WORD" }',
        ...(syntax === "JSON" ? { "main.tf.json": json } : { "main.tf": hcl }),
      }),
      env: offline(),
    };
    succeed("terraform", ["apply", "-auto-approve"], options);
    const { input } = JSON.parse(succeed("terraform", ["show", "-json"], options)).values.root_module.resources[0]
      .values;
    expect(input.instances[0].groups.map(({ discard }: any) => discard)).toEqual(
      texts.map((text) => text.replace(token, "WORD")),
    );
  });
});
