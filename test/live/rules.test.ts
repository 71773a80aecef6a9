import { checkLive, reviewLive } from "../../lib/validator";
import { fill, LIVE, serviceWith } from "../stand-in/control-api";
import { group, instance, manifest, nameOf, reader, terraform, topic, TOPIC, topicsNamed } from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { fileWith, folderWith } from "../support/files";
import { checked, errorsOf, findingOf, outcomes } from "../support/verdicts";
import { audit, checkedLive, onService, SHOP } from "./setup";

const HOUR = 3600;
const ID = "rmq-mq";

/** Plain Terraform for the topics and groups of `SHOP`, on an instance whose id in `stateOf` is `ID`. */
function shop({ policy = {}, topics = {} }: any = {}) {
  return terraform({
    topics: { orders: topic("orders"), dead: topic("DLQ-orders"), ...topics },
    groups: { billing: group("billing", nameOf("dead"), { policy }), reader: group("DLQ-reader") },
  });
}

async function deployedShop(contents: object = SHOP) {
  const api = await serviceWith({});
  fill(api.service, contents, ID);
  return api;
}

describe("unread-messages", () => {
  const before = onService({ topics: topicsNamed("orders", "legacy") });
  const approval = { resource: "legacy", loss: "deletion", reason: "drained" };
  const deletion = (more: object = {}) =>
    checkedLive(onService({ topics: topicsNamed("orders") }, { approvals: [{ ...approval, ...more }] }), {
      against: before,
    });
  const readBy = (groups: object) => serviceWith({ topics: ["orders", "legacy"], groups: groups as never });

  test("an approval excuses unread messages only with unread: true", async () => {
    await readBy({
      slow: { unread: { legacy: 1200 } },
      done: { unread: { legacy: 0 } },
      fast: { unread: { legacy: 1 } },
    });
    const refused = await deletion();
    expect(errorsOf(refused)).toEqual(["unread-messages"]);
    expect(findingOf(refused, "unread-messages").message).toBe(
      'topic "legacy" is deleted while it has unread messages: 1,200 for group "slow" and 1 for group "fast"',
    );
    expect(errorsOf(await deletion({ unread: false }))).toEqual(["unread-messages"]);
    const accepted = await deletion({ unread: true });
    expect(errorsOf(accepted)).toEqual([]);
    expect(accepted.waived.map(({ rule }) => rule).sort()).toEqual(["data-loss", "unread-messages"]);
  });

  test("a drained topic is silent, whatever waits in another", async () => {
    await readBy({ archive: { unread: { legacy: 0, orders: 5 } } });
    const report = await deletion();
    expect([errorsOf(report), outcomes(report, "unread-messages")]).toEqual([[], []]);
  });

  test("with no reader the count is unknown", async () => {
    await readBy({ billing: { unread: { orders: 0 } } });
    expect(findingOf(await deletion(), "unread-messages").message).toContain("cannot be counted: no group reads it");
    expect(errorsOf(await deletion({ unread: true }))).toEqual([]);
  });

  test.each(["GetConsumerGroupLag", "ListConsumerGroupSubscriptions"])(
    "a denied %s is no count of 0",
    async (action) => {
      const api = await readBy({ done: { unread: { legacy: 0 } }, hidden: { unread: { legacy: 0 } } });
      api.fail(action, "denied", { group: "hidden" });
      expect(outcomes(await deletion(), "unread-messages")).toEqual(["error topic.legacy", "unchecked topic.legacy"]);
    },
  );

  test("a failed count of a group that reads other topics does not matter", async () => {
    const api = await readBy({ done: { unread: { legacy: 0 } }, other: { unread: { orders: 0 } } });
    api.fail("GetConsumerGroupLag", "denied", { group: "other" });
    expect(outcomes(await deletion(), "unread-messages")).toEqual([]);
  });

  test("a failed count of a group that lists no subscription does, since it may only be offline", async () => {
    const api = await readBy({ done: { unread: { legacy: 0 } }, offline: {} });
    expect(outcomes(await deletion(), "unread-messages")).toEqual([]);
    api.fail("GetConsumerGroupLag", "denied", { group: "offline" });
    expect(errorsOf(await deletion())).toEqual(["unread-messages"]);
  });

  test("a topic that is already gone loses nothing", async () => {
    await serviceWith({ topics: ["orders"] });
    expect(outcomes(await deletion(), "unread-messages")).toEqual([]);
  });

  test("a topic whose name the baseline does not show is not taken for gone", async () => {
    await readBy({ archive: { unread: { legacy: 3 } } });
    const keeping = (topics: object) => terraform({ instances: {}, topics, variable: { name: {} } });
    const orders = topic("orders", { instance_id: "rmq-1" });
    const against = keeping({ orders, t: topic("${var.name}", { instance_id: "rmq-1" }) });
    const report = await checkedLive(keeping({ orders }), { against });
    expect(findingOf(report, "unread-messages").message).toContain("its name is not known");
  });

  test("--allow-destroy does not excuse them", async () => {
    await deployedShop({ topics: ["t"], groups: { g: { unread: { t: 2 } } } });
    const deployed = stateOf(terraform({ topics: { t: topic("t") } }));
    const app = folderWith({ "manifest.json": { stacks: {} }, "stacks/.keep": "" });
    const against = folderWith({ "terraform.shop.tfstate": deployed });
    process.env.ALIBABA_CLOUD_REGION = "cn-hangzhou";
    const options = { against, allowDestroy: true, config: false as const };
    expect(errorsOf(await checkLive(app, options))).toEqual([]);
    expect(errorsOf(await checkLive(app, { ...options, live: true }))).toEqual(["unread-messages"]);
  });

  test("a replacement counts, and a new address does not", async () => {
    await readBy({ archive: { unread: { legacy: 3 } } });
    const changed = (legacy: object, key = "mq") =>
      checkedLive(
        { stack: "shop", existingInstances: { [key]: { instanceId: "rmq-1", topics: { legacy } } } },
        { against: onService({ topics: topicsNamed("legacy") }) },
      );
    expect(findingOf(await changed({ messageType: "FIFO" }), "unread-messages").message).toContain("is replaced while");
    expect(outcomes(await changed({ movedFrom: `${TOPIC}.mq__legacy` }, "new"), "unread-messages")).toEqual([]);
  });

  test("a replaced instance loses the topics that only the service knows", async () => {
    await deployedShop({ topics: ["by-hand"], groups: { g: { unread: { "by-hand": 7 } } } });
    const resized = terraform({ instances: { mq: instance({ product: { msg_process_spec: "rmq.p2.6xlarge" } }) } });
    const approvals = [{ resource: "mq", loss: "replacement", to: "rmq.p2.6xlarge", reason: "resize" }];
    const run = (more: object) =>
      checkedLive(resized, { against: stateOf(terraform()), config: { approvals: [{ ...approvals[0], ...more }] } });
    expect(findingOf(await run({}), "unread-messages").message).toBe(
      'instance "mq" is replaced while topic "by-hand" has unread messages: 7 for group "g"',
    );
    expect(errorsOf(await run({ unread: true }))).toEqual([]);
  });

  test("without --live it says nothing, and its approval and waiver are not called unused", () => {
    const waivers = [{ rule: "unread-messages", resource: "legacy", reason: "test data" }];
    const after = onService({ topics: topicsNamed("orders") }, { approvals: [{ ...approval, unread: true }], waivers });
    expect(checked(after, { against: before }).findings).toEqual([]);
  });
});

describe("deletion-order", () => {
  const withOld = shop({ topics: { old: topic("old") } });
  const config = { approvals: [{ resource: "old", loss: "deletion", unread: true, reason: "not used" }] };
  const deletion = () => checkedLive(shop(), { against: stateOf(withOld), config });
  const contents = (groups: object) => ({ topics: [...SHOP.topics, "old"], groups: { ...SHOP.groups, ...groups } });

  test("a group that only the service knows stops a deletion", async () => {
    await deployedShop(contents({ console: { deadLetterTopic: "old" } }));
    expect(errorsOf(checked(shop(), { against: stateOf(withOld), config }))).toEqual([]);
    const report = await deletion();
    expect(errorsOf(report)).toEqual(["deletion-order"]);
    expect(findingOf(report, "deletion-order").message).toContain('group "console"');
  });

  test.each([
    ["DLQ-orders", 2],
    ["old", 0],
  ])("with such a group that names %s, a review has %i safe steps", async (deadLetterTopic, steps) => {
    await deployedShop(contents({ billing: { deadLetterTopic: "old" }, console: { deadLetterTopic } }));
    process.env.ALIBABA_CLOUD_REGION = "cn-hangzhou";
    const before = shop({ topics: { old: topic("old") }, policy: { dead_letter_target_topic: nameOf("old") } });
    const options = { live: true, against: fileWith(stateOf(before)), config: fileWith(config) };
    expect((await reviewLive(fileWith(shop()), options)).steps()).toHaveLength(steps);
  });

  test("a policy that was changed behind the state's back stops a deletion too", async () => {
    await deployedShop(contents({ billing: { deadLetterTopic: "old" } }));
    expect(findingOf(await deletion(), "deletion-order").message).toContain('group "billing"');
  });

  test("a group of the console that names another topic stops nothing", async () => {
    await deployedShop(contents({ console: { deadLetterTopic: "DLQ-orders" } }));
    const report = await deletion();
    expect([errorsOf(report), outcomes(report, "deletion-order")]).toEqual([[], []]);
    expect(outcomes(report, "dead-letter-unordered")).toEqual([]);
  });
});

describe("real subscriptions", () => {
  test("let the rules about sources and readers run on plain Terraform", async () => {
    await deployedShop({ ...SHOP, groups: { billing: SHOP.groups.billing, "DLQ-reader": { unread: { orders: 0 } } } });
    expect(outcomes(checked(stateOf(shop())), "dead-letter-unread")).toEqual(["unchecked topic.dead"]);
    expect(outcomes(await checkedLive(stateOf(shop())), "dead-letter-unread")).toEqual(["warning topic.dead"]);
  });

  test("show a group that reads its own dead letters", async () => {
    const billing = { deadLetterTopic: "DLQ-orders", unread: { orders: 0, "DLQ-orders": 0 } };
    await deployedShop({ ...SHOP, groups: { ...SHOP.groups, billing } });
    expect(errorsOf(await checkedLive(stateOf(shop())))).toEqual(["dead-letter-to-source"]);
  });

  test("leave nothing unchecked in a sound set-up", async () => {
    await deployedShop();
    const { findings, unchecked } = await checkedLive(shop(), { against: stateOf(shop()) });
    expect([findings.map(({ rule }) => rule), unchecked]).toEqual([["dead-letter-unmonitored"], []]);
  });

  test("show a loop in an audit with no code", async () => {
    const groups = { a: { deadLetterTopic: "y", unread: { x: 0 } }, b: { deadLetterTopic: "x", unread: { y: 0 } } };
    await serviceWith({ topics: ["x", "y"], groups });
    expect(findingOf(await audit(), "dead-letter-loop")).toMatchObject({ file: LIVE, severity: "error" });
  });

  test("settle whether a target exists on an instance that others manage", async () => {
    await serviceWith({ topics: ["theirs"] });
    const sendingTo = (target: string) => checkedLive(onService({ consumerGroups: { g: reader([], target) } }));
    expect(outcomes(await sendingTo("theirs"), "dead-letter-topic-missing")).toEqual([]);
    expect(outcomes(await sendingTo("thiers"), "dead-letter-topic-missing")).toEqual(["error group.g"]);
  });
});

describe("backlogs", () => {
  const withLag = (name: string, unread: object, oldestUnreadSeconds: number) =>
    serviceWith({
      ...SHOP,
      groups: { ...SHOP.groups, [name]: { ...(SHOP.groups as any)[name], unread, oldestUnreadSeconds } },
    });

  test.each([
    [70.5 * HOUR, "the oldest expires in 1 h 30 min"],
    [80 * HOUR, "the oldest is expiring now"],
  ])("dead letters that are %d seconds old: %s", async (age, expiry) => {
    await withLag("DLQ-reader", { "DLQ-orders": 20_000 }, age);
    const report = await audit();
    expect(findingOf(report, "dead-letters-waiting").message).toContain(`20,000 for group "DLQ-reader"; ${expiry}`);
    expect(outcomes(report, "consumer-lagging")).toEqual([]);
  });

  test("dead letters with no reader are not checked", async () => {
    await serviceWith({ ...SHOP, groups: { billing: SHOP.groups.billing } });
    expect(outcomes(await audit(), "dead-letters-waiting")).toEqual(['unchecked topic.live["DLQ-orders"]']);
  });

  test.each([
    [10_000, 0, 1],
    [9999, 36 * HOUR - 1, 0],
    [1, 36 * HOUR, 1],
    [0, 72 * HOUR, 0],
  ])("%d unread messages, %d seconds old, give %d warnings about lag", async (count, age, warnings) => {
    await withLag("billing", { orders: count }, age);
    expect(outcomes(await audit(), "consumer-lagging")).toHaveLength(warnings);
  });
});

describe("drift", () => {
  const driftIn = async (input: object, options: object = { against: stateOf(shop()) }) =>
    (await checkedLive(input, options)).findings.filter(({ rule }) => rule === "drift").map(({ message }) => message);

  test("a changed policy and a changed type", async () => {
    const topics = { orders: { message_type: "FIFO" }, "DLQ-orders": {} };
    await deployedShop({ topics, groups: { ...SHOP.groups, billing: { maxRetryTimes: 3 } } });
    expect((await driftIn(shop())).sort()).toEqual([
      'group "billing" differs on the service: dead_letter_target_topic is not set (declared: "DLQ-orders") and max_retry_times is 3 (declared: 16)',
      'topic "orders" differs on the service: message_type is "FIFO" (declared: "NORMAL")',
    ]);
  });

  test("what the change itself sets or creates is no drift", async () => {
    await deployedShop();
    expect(await driftIn(shop({ policy: { max_retry_times: 5 }, topics: { fresh: topic("fresh") } }))).toEqual([]);
  });

  test("what only one side has", async () => {
    await deployedShop({
      topics: ["DLQ-orders", "by-hand", "fresh"],
      groups: { ...SHOP.groups, billing: { deadLetterTopic: "DLQ-orders" }, g: {} },
    });
    expect((await driftIn(shop({ topics: { fresh: topic("fresh") } }))).sort()).toEqual([
      'group "g" is on the service, but nothing in this input declares it',
      'topic "by-hand" is on the service, but nothing in this input declares it',
      'topic "fresh" is to be created, but the service already has one of that name',
      'topic "orders" is declared, but the service does not have it',
    ]);
  });

  test("what is listed as existing is declared, and other teams' topics are expected on their instance", async () => {
    await deployedShop({ topics: [...SHOP.topics, "theirs"], groups: { ...SHOP.groups, g: {} } });
    const facts = { existingTopics: { theirs: {} }, consumerGroups: { g: { existing: true } } };
    expect(await driftIn(shop(), { against: stateOf(shop()), config: { instances: { mq: facts } } })).toEqual([]);
    await serviceWith(SHOP);
    expect(await driftIn(onService({ topics: topicsNamed("mine") }), {})).toEqual([]);
  });

  test("subscriptions, unless the group has never connected", async () => {
    await serviceWith({ topics: ["a", "b"], groups: { g: { unread: { b: 0 } }, idle: {} } });
    const consumerGroups = { g: reader(["a"]), idle: reader(["a"]) };
    expect(await driftIn(onService({ topics: topicsNamed("a", "b"), consumerGroups }), {})).toEqual([
      'group "g" subscribes to topic "b", which it does not declare, and declares topic "a", to which it does not subscribe',
    ]);
  });
});

describe("--live finds its instances", () => {
  const withoutRegion = (paths: string[]) => {
    delete process.env.ALIBABA_CLOUD_REGION;
    delete process.env.ALICLOUD_REGION;
    return checkLive(paths, { live: true, config: false });
  };
  const stacksOf = async (paths: string[]) => (await withoutRegion(paths)).findings.map(({ stack }) => stack);
  const mine = terraform({ instances: {}, topics: { t: topic("t", { instance_id: "rmq-1" }) } });

  test("by the region in a state, a provider block, a plan's variable, or a live: input", async () => {
    await serviceWith({ groups: { g: {} } });
    const state = stateOf(mine);
    state.resources[0].instances[0].attributes.region_id = "cn-beijing";
    expect(await stacksOf([fileWith(state)])).toContain("live:cn-beijing/rmq-1");
    const provider = { alicloud: [{ region: "eu-central-1" }] };
    expect(await stacksOf([fileWith({ ...mine, provider })])).toContain("live:eu-central-1/rmq-1");
    const plan = {
      ...firstPlanOf(mine),
      variables: { where: { value: "ap-southeast-1" } },
    };
    plan.configuration.provider_config = {
      alicloud: { name: "alicloud", expressions: { region: { references: ["var.where"] } } },
    };
    expect(await stacksOf([fileWith(plan)])).toContain("live:ap-southeast-1/rmq-1");
    const hcl = `provider "alicloud" { region = "us-west-1" }
      resource "${TOPIC}" "t" {
        instance_id = "rmq-1"
        topic_name  = "t"
      }`;
    expect(await stacksOf([folderWith({ "main.tf": hcl })])).toContain("live:us-west-1/rmq-1");
    expect(await stacksOf([fileWith(mine), LIVE])).toContain(LIVE);
  });

  test.each([
    [undefined],
    [[{ region: "cn-beijing" }, { alias: "b", region: "cn-hangzhou" }]],
    [[{ region: "${var.r}" }]],
  ])("and says so when the provider %j does not show the region", async (alicloud) => {
    const api = await serviceWith({});
    await expect(withoutRegion([fileWith({ ...mine, provider: { alicloud } })])).rejects.toThrow(
      "one more input, live:REGION/rmq-1",
    );
    expect(api.requests).toEqual([]);
  });

  test("and says so when no id is known, also of an instance that is deleted", async () => {
    await serviceWith({});
    await expect(checkedLive(shop())).rejects.toThrow('--live needs the id of instance "mq"');
    await expect(checkedLive(mine, { against: shop() })).rejects.toThrow('--live needs the id of instance "mq"');
  });

  test("and reads nothing for an instance that a plan or a first deploy creates", async () => {
    const api = await serviceWith({});
    expect(errorsOf(await checkedLive(firstPlanOf(shop())))).toEqual([]);
    expect(errorsOf(await checkedLive(manifest(), { firstDeploy: "shop" }))).toEqual([]);
    expect(api.requests).toEqual([]);
  });
});

test("a name that Terraform marks sensitive stays hidden", async () => {
  await deployedShop({ topics: ["hush"], groups: { g: { unread: { hush: 20_000 } } } });
  const state = stateOf(terraform({ topics: { t: topic("hush") } }));
  const stored = state.resources.find(({ type }: any) => type === TOPIC).instances[0];
  stored.sensitive_attributes = [[{ type: "get_attr", value: "topic_name" }]];
  const report = await checkedLive(state);
  expect(outcomes(report, "consumer-lagging")).toEqual(['warning group.live["g"]']);
  expect(JSON.stringify(report)).not.toContain("hush");
});
