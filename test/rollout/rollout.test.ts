import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { judgePaths } from "../../lib/review";
import { adviceOnObstacles } from "../../lib/rollout/obstacle-advice";
import { rolloutOf } from "../../lib/rollout/rollout";
import { group, GROUP, instance, nameOf, ref, terraform, topic, TOPIC } from "../support/builders";
import { cli } from "../support/cli";
import { stateOf } from "../support/engine";
import { fileWith, folderWith, RECORDINGS, writeInto } from "../support/files";
import { providerMisfits } from "../support/provider-fit";
import { checked, errorsOf } from "../support/verdicts";

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
const rollout = (after: object, before: object) =>
  rolloutOf(judgePaths(fileWith(after), { against: fileWith(before), config: false }));

/** The steps, after making sure that each follows safely on the last and that they end at the wanted configuration. */
function safeSteps(after: object, before: object) {
  const { steps } = rollout(after, before);
  const documents = steps.map(({ stacks }) => plain(stacks?.[0]?.document));
  documents.forEach((document, index) =>
    expect(
      errorsOf(checked(document, { against: documents[index - 1] ?? before })).filter((rule) => rule !== "data-loss"),
    ).toEqual([]),
  );
  expect(documents.at(-1)).toEqual(after);
  return { steps, documents };
}

test.each([
  ["detach-and-delete", ["", "dlq"]],
  ["detach-and-delete-cbd", ["dlq"]],
  ["retarget-and-delete", ["", "a"]],
  ["rename-in-place", ["a", ""]],
  ["retype", ["", "a", "a-temp,a-temp-reader"]],
  ["retype-cbd", ["", "a", "a-temp,a-temp-reader"]],
  ["literal-name-create", ["", ""]],
  ["literal-name-delete-both", ["billing", "a"]],
  ["new-address-same-topic", ["", ""]],
  ["resize-instance", ["mq"]],
])("%s takes the fewest steps, and says which loses what: %j", (name, losses) => {
  const read = (file: string) => JSON.parse(readFileSync(path.join(RECORDINGS, name, file), "utf8"));
  for (const before of ["before.tfstate", "before.tf.json"]) {
    const { steps, documents } = safeSteps(read("after.tf.json"), read(before));
    expect(steps.map(({ loses }) => loses.map((loss) => /"(.*?)"/.exec(loss)?.[1]).join())).toEqual(losses);
    expect(documents.flatMap(providerMisfits)).toEqual([]);
  }
});

describe("one key of a for_each", () => {
  const keyed = (types: object, targets: object) =>
    terraform({
      topics: { all: topic(ref("each.key"), { for_each: types, message_type: ref("each.value") }) },
      groups: {
        all: group(ref("each.key"), ref(`try(${TOPIC}.all[each.value].topic_name, "")`), { for_each: targets }),
      },
    });
  const before = keyed({ a: "NORMAL", b: "NORMAL" }, { g: "a", h: "b" });

  test("is kept in a block of its own", () => {
    expect(safeSteps(keyed({ b: "NORMAL" }, { g: "", h: "b" }), before).documents[0].moved).toEqual([
      { from: `${TOPIC}.all["a"]`, to: `${TOPIC}.rocketmq_iac_kept_all_a_` },
    ]);
  });

  test("is retyped with more others than conditions can be nested", () => {
    const names = Array.from({ length: 210 }, (_, index) => `t${index}`);
    const targets = Object.fromEntries([...names, "same"].map((name) => [`g-${name}`, name]));
    const withType = (type: string) =>
      keyed({ ...Object.fromEntries(names.map((name) => [name, type])), same: "FIFO" }, targets);
    const { steps } = safeSteps(withType("FIFO"), withType("NORMAL"));
    expect(steps.map(({ loses }) => loses.length)).toEqual([0, 210, 420]);
  });

  test("is retyped without touching the others", () => {
    const { steps, documents } = safeSteps(keyed({ a: "FIFO", b: "NORMAL" }, { g: "a", h: "b" }), before);
    expect([steps.length, documents[0].resource[TOPIC].all.message_type]).toEqual([
      3,
      '${each.key == "a" ? "NORMAL" : each.value}',
    ]);
  });
});

test("several indexes of a count are retyped without touching the others", () => {
  const withTypes = (types: string) =>
    terraform({
      topics: { all: topic("t${count.index}", { count: 3, message_type: ref(`${types}[count.index]`) }) },
      groups: { all: group("g${count.index}", ref(`${TOPIC}.all[count.index].topic_name`), { count: 3 }) },
    });
  const { steps } = safeSteps(withTypes('["FIFO", "FIFO", "FIFO"]'), withTypes('["NORMAL", "FIFO", "NORMAL"]'));
  expect(steps.map(({ loses }) => loses.length)).toEqual([0, 2, 4]);
});

test("a resource of the user's whose name begins with kept_ is protected in every step", () => {
  const withTarget = (name: string) => {
    const network = { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] };
    const members = { topics: { orders: {}, [name]: {} }, consumerGroups: { g: { deadLetter: { topic: name } } } };
    return { instances: { kept: { ...network, ...members } } };
  };
  const [first] = rollout(withTarget("failed"), withTarget("dead")).steps;
  expect(plain(first?.stacks?.[0]?.document).resource[TOPIC].kept__orders.lifecycle).toEqual({ prevent_destroy: true });
});

test("a secret is never written into a step, even if it has to be escaped", () => {
  const before = plain(stateOf(terraform({ topics: { d: topic("d") }, groups: { g: group("g", nameOf("d")) } })));
  const [deployed] = before.resources.find(({ type }: { type: string }) => type === TOPIC).instances;
  deployed.attributes.remark = "a-secret-%{token";
  deployed.sensitive_attributes = [[{ type: "get_attr", value: "remark" }]];
  expect(() => rollout(terraform({ groups: { g: group("g") } }), before)).toThrow("one of its sensitive values");
});

test("a kept topic takes an instance id that is a secret as an expression, from another block", () => {
  const withId = (instance_id: string, parts: { topics?: object }) =>
    terraform({ ...parts, groups: { g: group("g", parts.topics && nameOf("d"), { instance_id }) } });
  const before = plain(stateOf(withId("rmq-secret", { topics: { d: topic("d", { instance_id: "rmq-secret" }) } })));
  for (const { type, instances } of before.resources) {
    if (type === TOPIC) instances[0].sensitive_attributes = [[{ type: "get_attr", value: "instance_id" }]];
  }
  const after = { ...withId(ref("local.id"), {}), locals: { id: "rmq-secret" } };
  expect(plain(rollout(after, before).steps[0]?.stacks?.[0]?.document).resource[TOPIC].d.instance_id).toBe(
    "${local.id}",
  );
});

test("a topic whose block gains for_each is kept under a key, since Terraform refuses to move a declared block", () => {
  const before = terraform({ topics: { d: topic("d") }, groups: { g: group("g", "d") } });
  const after = terraform({ topics: { d: topic(ref("each.key"), { for_each: { other: true } }) } });
  const [first] = safeSteps(after, before).documents;
  expect(first.moved).toEqual([{ from: `${TOPIC}.d`, to: `${TOPIC}.rocketmq_iac_kept_d[0]` }]);
  expect(first.resource[TOPIC].rocketmq_iac_kept_d).toMatchObject({ count: 1, topic_name: "d" });
});

test("no step counts on a create_before_destroy that a temporary topic only inherits, which OpenTofu may not record", () => {
  const later = { depends_on: [`${GROUP}.g`], lifecycle: { create_before_destroy: true } };
  const withType = (message_type: string) => {
    const document: any = terraform({
      topics: { d: topic("d", { message_type }) },
      groups: { g: group("g", nameOf("d")) },
    });
    document.resource.terraform_data = { later };
    return document;
  };
  const { steps } = safeSteps(withType("FIFO"), withType("NORMAL"));
  expect(steps.map(({ loses }) => loses.length)).toEqual([0, 1, 2]);
});

test.each([
  [{ create_before_destroy: true }, { create_before_destroy: true }],
  [undefined, undefined],
])("for a group that is replaced with the lifecycle %j, the temporary topic states %j", (lifecycle, expected) => {
  const withType = (message_type: string, name: string) =>
    terraform({ topics: { d: topic("d", { message_type }) }, groups: { g: group(name, "d", { lifecycle }) } });
  const [first] = rollout(withType("FIFO", "new"), withType("NORMAL", "old")).steps;
  expect(plain(first?.stacks?.[0]?.document).resource[TOPIC]["d-temp"].lifecycle).toEqual(expected);
});

test("a forgotten group is detached first", () => {
  const before = stateOf(terraform({ topics: { d: topic("d") }, groups: { g: group("g", nameOf("d")) } }));
  expect(
    safeSteps(terraform({ removed: [{ from: `${GROUP}.g`, lifecycle: { destroy: false } }] }), before).steps,
  ).toHaveLength(2);
});

test("a forgotten key of a block is an obstacle, since a step would end by deleting it", () => {
  const groups = { g: group(ref("each.key"), nameOf("d"), { for_each: { billing: true } }) };
  const before = stateOf(terraform({ topics: { d: topic("d") }, groups }));
  const after = terraform({ removed: [{ from: `${GROUP}.g`, lifecycle: { destroy: false } }] });
  expect(rollout(after, before)).toMatchObject({ steps: [], obstacles: [{ rule: "deletion-order" }] });
});

test("a group that is deleted with the topic, and may be its reader, stays until then", () => {
  const before = terraform({ topics: { d: topic("d") }, groups: { g: group("g", nameOf("d")), r: group("r") } });
  const { steps } = safeSteps(terraform({ groups: { g: group("g") } }), stateOf(before));
  expect(steps.map(({ loses }) => loses.length)).toEqual([0, 2]);
});

test("a group is never deleted to change its delivery order, since that loses its offsets", () => {
  const withOrder = (delivery_order_type: string) =>
    terraform({ topics: { d: topic("d") }, groups: { g: group("g", nameOf("d"), { delivery_order_type }) } });
  expect(rollout(withOrder("Orderly"), stateOf(withOrder("Concurrently")))).toMatchObject({
    steps: [],
    obstacles: [{ rule: "delivery-order-changed" }],
  });
});

test("an instance is kept until the groups that do not depend on their topics have let go", () => {
  const parts = { topics: { d: topic("d") }, groups: { g: group("g", "d") } };
  const after = terraform({
    ...parts,
    groups: { g: group("g") },
    instances: { mq: instance({ vpc: { vpc_id: "vpc-2" } }) },
  });
  expect(safeSteps(after, stateOf(terraform(parts))).steps.map(({ loses }) => loses.length)).toEqual([0, 1]);
});

test("what no order can fix is an obstacle", () => {
  const before = stateOf(terraform({ topics: { d: topic("d") }, groups: { g: group("g", nameOf("d")) } }));
  expect(rollout(terraform({ groups: { g: group("g", "d") } }), before)).toMatchObject({
    steps: [],
    obstacles: [{ rule: "deletion-order" }],
  });
  expect(
    rollout(
      terraform({ topics: { d: topic("d", { message_type: "DELAY" }) }, groups: { g: group("g", nameOf("d")) } }),
      before,
    ).obstacles,
  ).toMatchObject([{ rule: "dead-letter-topic-type" }]);
});

test("a module that is deleted whole gets steps to take by hand", () => {
  const state = stateOf(terraform({ topics: { d: topic("d") }, groups: { g: group("g", "d") } })) as any;
  for (const resource of state.resources) if ([TOPIC, GROUP].includes(resource.type)) resource.module = "module.old";
  const { steps } = rollout(terraform({}), state);
  expect(steps.map(({ commands }) => commands)).toEqual([
    [`terraform apply -target=module.old.${GROUP}.g`],
    ["terraform apply"],
  ]);
});

describe("with no steps, the advice names the cause", () => {
  const withTopic = (type: string, more = {}) =>
    terraform({ topics: { d: topic("d", { message_type: type }) }, groups: { g: group("g", nameOf("d"), more) } });
  const adviceOn = (after: object, before: object) => {
    const judgement = judgePaths(fileWith(after), { against: fileWith(before), config: false });
    const { steps, obstacles } = rolloutOf(judgement);
    return steps.length > 0 ? "has steps" : adviceOnObstacles(judgement, obstacles);
  };

  test("a tainted topic", () => {
    const state = stateOf(withTopic("NORMAL")) as any;
    state.resources.find(({ type }: any) => type === TOPIC).instances[0].status = "tainted";
    expect(adviceOn(withTopic("NORMAL"), state)).toContain(`First run \`terraform untaint ${TOPIC}.d\`.`);
  });

  test("a policy that is ignored", () => {
    const ignoring = { lifecycle: { ignore_changes: ["consume_retry_policy"] } };
    const state = stateOf(withTopic("NORMAL"));
    expect(adviceOn(withTopic("FIFO", ignoring), state)).toContain('from the ignore_changes of group "g".');
    expect(adviceOn(withTopic("FIFO"), state)).toBe("has steps");
  });
});

describe("the command", () => {
  const at = (name: string, file: string) => path.join(RECORDINGS, name, file);
  const write = (name: string, cwd: string) =>
    cli(["rollout", at(name, "after.tf.json"), "--against", at(name, "before.tfstate"), "--out", "steps"], { cwd });

  test("prints commands for a plan where -target serves, and edits where it does not", () => {
    expect(cli(["rollout", at("retarget-and-delete", "plan.json")]).stdout).toContain(
      `$ terraform apply -target=${GROUP}.g`,
    );
    expect(cli(["rollout", at("map-key-dropped-cbd-added-now", "plan.json")]).stdout).toMatch(
      /-target='alicloud_rocketmq_topic\.\w+\["/,
    );
    const edits = cli(["rollout", at("rename-in-place", "plan.json")]).stdout;
    expect(edits).toContain("Set create_before_destroy on topic");
    expect(edits).not.toContain("-target");
    expect(cli(["rollout", at("retype", "plan.json")]).stdout).toContain("Step 3 of 3");
  });

  test("writes steps that check reads, and later replaces only its own files", () => {
    const cwd = folderWith();
    expect(write("retype", cwd).stdout).toContain("Wrote 3 steps");
    expect(cli(["check", "steps/step-1", "--against", at("retype", "before.tfstate")], { cwd }).status).toBe(0);
    writeInto(cwd, { "steps/step-3/terraform.tfstate": "mine" });
    expect(write("detach-and-delete", cwd).stdout).toContain("Wrote 2 steps");
    expect(
      ["main.tf.json", "terraform.tfstate"].map((file) => existsSync(path.join(cwd, "steps/step-3", file))),
    ).toEqual([false, true]);
  });

  test("writes nothing where a file of the user's is in the way", () => {
    const cwd = folderWith({ "steps/step-2/main.tf.json": "mine" });
    expect(write("retype", cwd).status).toBe(2);
    expect([
      existsSync(path.join(cwd, "steps/step-1")),
      readFileSync(path.join(cwd, "steps/step-2/main.tf.json"), "utf8"),
    ]).toEqual([false, "mine"]);
  });

  test("exits 1 while a loss is not approved, and gives a resize the route through the console", () => {
    const { status, stdout } = cli(["rollout", at("resize-instance", "plan.json")]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^Terraform would replace instance "mq" to resize it[^]*In the console[^]*Still to approve/);
  });

  test("needs to know what is deployed", () => {
    expect(cli(["rollout", at("retype", "after.tf.json")])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--against"),
    });
  });
});
