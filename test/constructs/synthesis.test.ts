import { App, LocalBackend, TerraformResource, TerraformStack, Testing } from "cdktf";
import { readFileSync } from "node:fs";
import path from "node:path";
import {
  approveDeletion,
  checkStack,
  DeadLetterPolicy,
  guard,
  RocketMqInstance,
  RocketMqManifest,
  rocketMqMatchers,
} from "../../lib/constructs";
import { check } from "../../lib/validator";
import { group, GROUP, manifest, reader, SETTINGS, TOPIC, topicsNamed } from "../support/builders";
import { stateOf } from "../support/engine";
import { fileWith, folderWith, writeInto } from "../support/files";
import { rendered } from "../support/render";
import { checked, errorsOf, essenceOf, findingOf } from "../support/verdicts";
import { captureStderr, newStack, setUp, synth, written } from "./setup";

expect.extend(rocketMqMatchers);
const stderr = captureStderr();
const environment = { ...process.env };
afterEach(() => (process.env = { ...environment }));

const discard = DeadLetterPolicy.discard("logged");
const STACK_FILE = "stacks/shop/cdk.tf.json";

function illegal(made = setUp()) {
  const orders = made.mq.addTopic("orders");
  made.mq.addConsumerGroup("billing", { topics: [orders], deadLetter: DeadLetterPolicy.toTopic(orders) });
  return made;
}

test("the same infrastructure gets the same findings as constructs, manifest and Terraform JSON", () => {
  const file = fileWith(
    manifest(
      {
        topics: { ...topicsNamed("orders", "a", "b", "bad.name"), late: { messageType: "DELAY" } },
        consumerGroups: {
          g: reader(["orders"], "late", { maxRetryTimes: 99 }),
          h: reader(["a"], "b"),
          i: reader(["b"], "a"),
          j: reader(["orders"], "orders"),
        },
        producers: { p: { topics: ["orders"], client: "remoting", deadlineMs: 5, peakRate: 5000 } },
      },
      { waivers: [{ rule: "send-no-fallback", resource: "p", reason: "metrics" }] },
    ),
  );
  const { app, mq } = setUp();
  const [orders, a, b] = ["orders", "a", "b", "bad.name"].map((name) => mq.addTopic(name)) as any[];
  const to = DeadLetterPolicy.toTopic;
  mq.addConsumerGroup("g", {
    topics: [orders],
    maxRetryTimes: 99,
    deadLetter: to(mq.addTopic("late", { messageType: "DELAY" }) as never),
  });
  mq.addConsumerGroup("h", { topics: [a], deadLetter: to(b) });
  mq.addConsumerGroup("i", { topics: [b], deadLetter: to(a) });
  mq.addConsumerGroup("j", { topics: [orders], deadLetter: to(orders) });
  mq.addProducer("p", { topics: [orders], client: "remoting", deadlineMs: 5, peakRate: 5000 }).waive(
    "send-no-fallback",
    "metrics",
  );
  const embedding = newStack();
  new RocketMqManifest(embedding, "mq", { path: file });
  expect(() => app.synth()).toThrow();

  const expected = check(file, { config: false });
  expect(errorsOf(expected)).toEqual([
    "dead-letter-loop",
    "dead-letter-to-source",
    "dead-letter-topic-type",
    "invalid-value",
    "send-deadline",
  ]);
  for (const report of [
    checkStack(app),
    checkStack(embedding),
    check(app.outdir, { config: false }),
    checked(written(app.outdir, STACK_FILE)),
  ]) {
    expect(essenceOf(report)).toEqual(essenceOf(expected));
  }
});

test("an error stops synthesis with no opt-in, and names the construct, the line, the rule and the fix", () => {
  const { app } = illegal();
  expect(() => app.synth()).toThrow(
    /error\[dead-letter-to-source\] test\/constructs\/synthesis\.test\.ts:\d+:\d+ \(shop\/mq\/group-billing\)[^]*addConsumerGroup\("billing"[^]*help: send them/,
  );
  expect(findingOf(check(app.outdir, { config: false }), "dead-letter-to-source")).toMatchObject({
    file: "test/constructs/synthesis.test.ts",
    excerpt: expect.stringContaining('"billing"'),
  });
});

test("even with skipValidation, and in an app that has only raw resources and a guard", () => {
  const app = new App({ outdir: folderWith(), skipValidation: true });
  guard(app);
  new (class extends TerraformResource {})(new TerraformStack(app, "shop"), "raw", { terraformResourceType: TOPIC });
  expect(() => app.synth()).toThrow(/invalid-value.*\(shop\/raw\)/);
});

test("a warning shows, and does not stop it", () => {
  const { app, mq } = setUp();
  mq.addConsumerGroup("g", { topics: [], deadLetter: DeadLetterPolicy.toTopic(mq.addTopic("dead")) });
  app.synth();
  expect(stderr()).toContain("warning[dead-letter-unread]");
});

test("a manifest in a stack renders as it does alone, and can be added to", () => {
  const stack = newStack();
  const embedded = new RocketMqManifest(stack, "m", { path: "examples/manifest/rocketmq.yaml" });
  const { resource, variable, output } = rendered(readFileSync("examples/manifest/rocketmq.yaml", "utf8"));
  expect(synth(stack)).toMatchObject({ resource, variable, output });
  const mq = embedded.instance("mq");
  mq.addConsumerGroup("more", {
    deadLetter: DeadLetterPolicy.toTopic(mq.existingTopic("undelivered", { messageType: "NORMAL" })),
  });
  embedded.resource(`${TOPIC}.mq__undelivered`).addOverride("message_type", "DELAY");
  expect(stack).toHaveFinding("dead-letter-topic-type", "more");
  expect(checkStack(stack).findings[0]?.file).toBe("examples/manifest/rocketmq.yaml");
});

test("a manifest takes values for its variables, can be used twice, and is refused when it is wrong", () => {
  const [stack, file] = [newStack(), fileWith(manifest({ vpcId: { variable: "vpc" } }))];
  for (const keyPrefix of ["a", "b"])
    new RocketMqManifest(stack, keyPrefix, { path: file, keyPrefix, variables: { vpc: `vpc-${keyPrefix}` } });
  expect(
    Object.entries<any>(synth(stack).resource.alicloud_rocketmq_instance).map(
      ([id, body]) => `${id} ${body.network_info.vpc_info.vpc_id}`,
    ),
  ).toEqual(["a__mq vpc-a", "b__mq vpc-b"]);
  expect(() => new RocketMqManifest(stack, "c", { path: fileWith(manifest({ topic: {} })) })).toThrow(
    /input:\d+:\d+[^]*did you mean "topics"/,
  );
});

describe("in users' tests", () => {
  test("Testing.synth runs the rules when asked to validate", () => {
    expect(() => Testing.synth(illegal().stack, true)).toThrow("dead-letter-to-source");
    expect(Testing.synth(setUp().stack, true)).toContain("alicloud_rocketmq_instance");
  });

  test("the matchers say what was found", () => {
    const { stack } = illegal();
    expect(stack).toHaveFinding("dead-letter-to-source", "billing");
    expect(stack).not.toHaveFinding("dead-letter-to-source", "orders");
    expect(setUp().stack).toPassRocketMqCheck();
    expect(() => expect(stack).toPassRocketMqCheck()).toThrow(
      /expected no errors or warnings[^]*dead-letter-to-source/,
    );
  });

  test("a change is checked against an earlier stack", () => {
    const [before, after] = [setUp(), setUp()];
    before.mq.addTopic("legacy");
    expect(checkStack(after.stack, { against: before.stack })).toHaveFinding("data-loss", "legacy");
    after.mq.approveDeletion("legacy", "drained");
    expect(checkStack(after.stack, { against: before.stack })).toPassRocketMqCheck();
  });
});

describe("across stacks", () => {
  function teams({ withTopic = true, withPolicy = true, type = "NORMAL", spec = SETTINGS.spec } = {}) {
    const { app, stack, mq } = setUp({ spec, alarms: { contactGroup: "a" }, outputs: true });
    const team = newStack(app, "team");
    const dead = withTopic ? mq.addTopic("dead", { messageType: type as "NORMAL" }) : undefined;
    mq.in(team).addConsumerGroup("g", {
      topics: [],
      deadLetter: dead && withPolicy ? DeadLetterPolicy.toTopic(dead) : discard,
    });
    return { app, stack, team };
  }

  test("a group waits for the stack of its dead-letter topic", () => {
    const { app } = teams();
    app.synth();
    expect(written(app.outdir, "manifest.json").stacks.team.dependencies).toEqual(["shop"]);
    const group = written(app.outdir, "stacks/team/cdk.tf.json").resource[GROUP].mq__g;
    expect([group.instance_id, group.consume_retry_policy.dead_letter_target_topic, group.depends_on]).toEqual([
      expect.stringContaining("terraform_remote_state"),
      expect.stringContaining("terraform_remote_state"),
      undefined,
    ]);
    expect(check(app.outdir, { config: false })).toMatchObject({
      checked: { instances: 1 },
      unchecked: [],
      findings: [{ rule: "dead-letter-unread" }],
    });
  });

  test("the rules see through remote state", () => {
    expect(errorsOf(checkStack(teams({ type: "DELAY" }).team))).toEqual(["dead-letter-topic-type"]);
    expect(errorsOf(checkStack(teams({ withTopic: false }).app, { against: teams().app }))).toEqual([
      "data-loss",
      "deletion-order",
    ]);
    expect(
      findingOf(
        checkStack(teams({ spec: "rmq.p2.6xlarge", withPolicy: false }).app, {
          against: teams({ withPolicy: false }).app,
        }),
        "data-loss",
      ).message,
    ).toContain('group "g"');
  });

  test("a stack that is removed whole is one finding", () => {
    const before = teams();
    RocketMqInstance.fromId(before.team, "theirs", "rmq-1").addTopic("t");
    const { app, mq } = setUp({ alarms: { contactGroup: "a" } });
    mq.addTopic("dead");
    expect(findingOf(checkStack(app, { against: before.app }), "data-loss").message).toContain(
      'stack "team" is destroyed whole',
    );
  });
});

describe("the baseline", () => {
  const deployed = () => stateOf(rendered(manifest({ topics: { legacy: {} } })));
  const remarks = (app: App, stack = "shop") =>
    written(app.outdir, "manifest.json")
      .stacks[stack].annotations.map(({ level, message }: any) => `${level.split("/")[1]} ${message}`)
      .join("\n");
  const isBlocked = (app: App, stack = "shop") =>
    "rocketmq_iac_unchecked" in (written(app.outdir, `stacks/${stack}/cdk.tf.json`).resource?.terraform_data ?? {});

  function underCli(files: Record<string, object | string>, more: object = {}) {
    Object.assign(process.env, { CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS: "true" }, more);
    const made = setUp();
    new LocalBackend(made.stack, { path: "state" });
    writeInto(path.join(made.app.outdir, "stacks/shop"), files);
    return made;
  }

  function synthesized(...args: Parameters<typeof underCli>) {
    const { app } = underCli(...args);
    app.synth();
    return app;
  }

  test("a first deploy passes", () => {
    for (const app of [synthesized({}), synthesized({ state: "" })])
      expect([remarks(app), isBlocked(app)]).toEqual(["", false]);
  });

  test("a refusal goes into the manifest, with the ways out", () => {
    expect(remarks(synthesized({ state: deployed() }))).toMatch(
      /^error [^]*data-loss[^]*ROCKETMQ_IAC_STACKS[^]*ROCKETMQ_IAC_BASELINE[^]*-refresh-only/,
    );
  });

  test("an approval lets it pass", () => {
    const { app, stack } = underCli({ state: deployed() });
    approveDeletion(stack, "legacy", "drained");
    app.synth();
    expect(remarks(app)).toBe("");
  });

  test("a workspace has its own state", () => {
    const files = { "terraform.tfstate.d/blue/terraform.tfstate": deployed() };
    expect(remarks(synthesized(files))).toBe("");
    expect(remarks(synthesized({ ...files, ".terraform/environment": "blue" }))).toContain("data-loss");
    const misspelt = synthesized({ ...files, ".terraform/environment": "blue" }, { TF_WORKSPACE: "bleu" });
    expect([remarks(misspelt), isBlocked(misspelt)]).toEqual([expect.stringContaining('"bleu" does not exist'), true]);
  });

  test.each([
    ["is cut off", { state: '{"version": 4, "secret": "hunter2' }],
    ["is no state", { state: "[]" }],
    ["was in another backend", { ".terraform/terraform.tfstate": { backend: { type: "oss", config: {} } } }],
    [
      "was at another path",
      { ".terraform/terraform.tfstate": { backend: { type: "local", config: { path: "old" } } } },
    ],
  ])("a stack whose state %s is synthesized, and blocked", (_, files) => {
    const app = synthesized(files);
    expect([remarks(app), isBlocked(app)]).toEqual([
      expect.stringMatching(/^warn (?![^]*hunter2)[^]*not compared/),
      true,
    ]);
  });

  test("a stack that is left out is blocked, and the others go on", () => {
    const { app, mq } = underCli({ state: deployed() }, { ROCKETMQ_IAC_STACKS: "team" });
    const team = newStack(app, "team");
    new LocalBackend(team, {
      path: fileWith(
        stateOf({
          resource: { [TOPIC]: { mq__t: { instance_id: "rmq-mq", topic_name: "t", message_type: "NORMAL" } } },
        }),
      ),
    });
    mq.in(team).addTopic("t");
    app.synth();
    expect([remarks(app) + remarks(app, "team"), isBlocked(app), isBlocked(app, "team")]).toEqual([
      expect.not.stringMatching(/^error/m),
      true,
      false,
    ]);
  });

  test("the groups of a stack that is left out still count", () => {
    const { app, stack, mq } = underCli({ state: deployed() }, { ROCKETMQ_IAC_STACKS: "shop" });
    approveDeletion(stack, "legacy", "drained");
    const team = newStack(app, "team");
    const groups = { mq__g: group("g", "legacy", { instance_id: "rmq-mq" }) };
    new LocalBackend(team, { path: fileWith(stateOf({ resource: { [GROUP]: groups } })) });
    mq.in(team).addConsumerGroup("g", { deadLetter: discard });
    app.synth();
    expect(remarks(app)).toMatch(/^error [^]*deletion-order[^]*group "g"/);
  });

  test("ROCKETMQ_IAC_BASELINE replaces the search", () => {
    expect(remarks(synthesized({ state: deployed() }, { ROCKETMQ_IAC_BASELINE: "none" }))).toBe("");
    expect(remarks(synthesized({}, { ROCKETMQ_IAC_BASELINE: fileWith(deployed()) }))).toContain("data-loss");
    expect(remarks(synthesized({}, { ROCKETMQ_IAC_BASELINE: "absent" }))).toMatch(/^error [^]*absent: no such file/);
  });

  test("without the CLI, only an explicit baseline is read", () => {
    const { app, stack } = setUp();
    new LocalBackend(stack, { path: fileWith(deployed()) });
    app.synth();
    process.env.ROCKETMQ_IAC_BASELINE = fileWith(deployed());
    expect(() => setUp().app.synth()).toThrow("data-loss");
  });
});

test("a .tf file beside a stack's output is part of that stack", () => {
  const synthesizeWith = (name: string) => {
    const { app } = setUp();
    const topic = `resource "${TOPIC}" "beside" {
      instance_id  = alicloud_rocketmq_instance.mq.id
      topic_name   = "${name}"
      message_type = "NORMAL"
    }`;
    writeInto(app.outdir, { "stacks/shop/extra.tf": topic });
    app.synth();
  };
  expect(() => synthesizeWith("orders")).not.toThrow();
  expect(() => synthesizeWith("bad name")).toThrow(/invalid-value[^]*extra\.tf:3/);
});
