import { ENGINES } from "../stand-in";
import { describeWith } from "../support/programs";
import { expectExit, deletionOf, manifest, reads, sendsTo, shop, site } from "./setup";

jest.setTimeout(120_000);

const ALARMS = { alarms: { contactGroup: "on-call" } };
const RETYPE = { resource: "dead", loss: "replacement", to: "FIFO", reason: "drained" };
const discarding = (approvals: object[]) =>
  manifest({
    topics: { orders: {} },
    groups: { billing: { topics: ["orders"], deadLetter: { discard: "rebuilt nightly" } } },
    approvals,
  });

const CHANGES = {
  rename: {
    to: (approvals: object[]) => shop("failed", { approvals }),
    approval: deletionOf("dead"),
    steps: 2,
    paused: { target: "failed", groups: ["billing", "dead-reader", "failed-reader"] },
    done: { target: "failed", topics: ["failed", "orders"] },
  },
  retype: {
    to: (approvals: object[]) => shop("dead", { type: "FIFO", approvals }),
    approval: RETYPE,
    steps: 3,
    paused: { target: "dead-temp", groups: ["billing", "dead-reader", "dead-temp-reader"] },
    done: { target: "dead", topics: ["dead", "orders"] },
  },
  remove: {
    to: discarding,
    approval: deletionOf("dead"),
    steps: 2,
    paused: { target: undefined, groups: ["billing", "dead-reader"] },
    done: { target: undefined, topics: ["orders"] },
  },
};

describeWith([...ENGINES], "deploy, for a manifest", () => {
  describe.each(ENGINES)("on %s", (engine) => {
    describe.each(Object.entries(CHANGES))("a %s", (_, { to, approval, steps, paused, done }) => {
      test("finishes in one run", async () => {
        const at = await (await site(engine)).startFrom(shop("dead"));
        const { status, stdout } = await at.change(to([approval]));
        expect({ status, stdout }).toMatchObject({ status: 0, stdout: expect.stringMatching(`^Step 1 of ${steps}`) });
        expect(stdout).toContain(`Done: step ${steps} of ${steps}`);
        expect({ target: at.service.targetOf("rmq-1:billing") || undefined, topics: at.names("Topic") }).toEqual(done);
        await at.expectSettled();
      });

      test("stops before its loss with the reader still there, and finishes once approved", async () => {
        const at = await (await site(engine)).startFrom(shop("dead"));
        expectExit(
          await at.change(to([])),
          1,
          /approvals:[^]*Done: step 1 of[^]*Left: step 2 of[^]*run: rocketmq-iac deploy/,
        );
        expect(at.writes.filter((call) => call.startsWith("Delete"))).toEqual([]);
        const target = at.service.targetOf("rmq-1:billing") || undefined;
        expect({ target, groups: at.names("ConsumerGroup") }).toEqual(paused);
        at.expectNothingLeftBehind();

        expectExit(await at.change(to([approval])), 0);
        expect(at.names("Topic")).toEqual(done.topics);
        await at.expectSettled();
      });
    });

    test("a rename finishes after a policy was changed behind Terraform's back", async () => {
      const withAudit = (name: string, approvals: object[] = []) =>
        manifest({
          topics: { orders: {}, other: {}, [name]: {} },
          groups: { audit: sendsTo("other"), triage: reads(name) },
          approvals,
        });
      const at = await (await site(engine)).startFrom(withAudit("dead"));
      const { consume_retry_policy } = at.service.get("ConsumerGroup", "rmq-1:audit");
      at.service.update("ConsumerGroup", "rmq-1:audit", {
        consume_retry_policy: [{ ...consume_retry_policy[0], dead_letter_target_topic: "dead" }],
      });
      expectExit(await at.change(withAudit("failed", [deletionOf("dead")])), 0, /^Step 1 of 2/);
      expect(at.service.targetOf("rmq-1:audit")).toBe("other");
      await at.expectSettled();
    });
  });

  test("a topic's alarms and its reader's ACLs stay until the step that deletes it", async () => {
    const accounts = (reader: string) => ({ triage: { password: { variable: "password" }, grantConsume: [reader] } });
    const watched = (name: string) => shop(name, { more: { ...ALARMS, accounts: accounts(`${name}-reader`) } });
    const options = ["--", "-var", "password=a-secret-password"];
    const at = await site("terraform");
    at.service.create("ContactGroup", { alarm_contact_group_name: "on-call" });
    await at.startFrom(watched("dead"), ...options);
    const { status, output } = await at.change(watched("failed"), ...options);
    expect({ status, output }).toMatchObject({ status: 1, output: expect.stringContaining("Done: step 1 of 2") });
    expect(at.service.calls.writes.filter((call) => call.startsWith("Delete"))).toEqual([]);
    expect(output).not.toContain("a-secret-password");
  });

  test("an alarm whose webhook is a secret is kept, and the secret is not written out", async () => {
    const more = { alarms: { contactGroup: "on-call", webhook: { variable: "hook" } } };
    const options = ["--", "-var=hook=https://chat.example/a-secret-token"];
    const at = await site("tofu");
    at.service.create("ContactGroup", { alarm_contact_group_name: "on-call" });
    await at.startFrom(shop("dead", { more }), ...options);
    const paused = await at.change(shop("failed", { more }), ...options);
    expectExit(paused, 1, "Keep the alarm");
    expect(paused.output).not.toContain("a-secret-token");
    expect(at.service.calls.writes.filter((call) => call.startsWith("Delete"))).toEqual([]);
    expect(at.service.targetOf("rmq-1:billing")).toBe("failed");
  });

  test("a retype that is given up during the pause does not delete its temporary topic unasked", async () => {
    const at = await (await site("tofu")).startFrom(shop("dead"));
    expectExit(await at.change(shop("dead", { type: "FIFO" })), 1);
    const unrelated = [deletionOf("legacy")];
    expectExit(await at.change(shop("dead", { approvals: unrelated })), 1, /topic "dead-temp" is deleted/);
    expectExit(await at.change(shop("dead")), 1, /error\[data-loss\].*\n *topic "dead-temp" is deleted/);
    expect([at.service.targetOf("rmq-1:billing"), at.names("Topic")]).toEqual([
      "dead",
      ["dead", "dead-temp", "orders"],
    ]);
    expectExit(await at.change(shop("dead", { approvals: [deletionOf("dead-temp")] })), 0);
    await at.expectSettled();
  });

  test("-destroy says how to turn the protection off, and then works", async () => {
    const at = await (await site("tofu")).startFrom(shop("dead"));
    const destroy = ["--allow-destroy", "--", "-destroy"];
    expectExit(await at.deploy(...destroy), 1, "deletionProtection: false");
    expect(at.writes).toEqual([]);
    expectExit(await at.change(shop("dead", { more: { deletionProtection: false } }), ...destroy), 0);
    expect(at.names("Topic")).toEqual([]);
  });

  test("an unchanged manifest has nothing to do", async () => {
    const at = await (await site("tofu")).startFrom(shop("dead"));
    expectExit(await at.run("deploy"), 0, "No changes");
    expect(at.writes).toEqual([]);
  });

  test("an illegal configuration applies nothing", async () => {
    const at = await (await site("terraform")).startFrom(shop("dead"));
    expectExit(
      await at.change(shop("late", { type: "DELAY", approvals: [deletionOf("dead")] })),
      1,
      "error[dead-letter-topic-type]",
    );
    expect(at.writes).toEqual([]);
  });

  test("a resize is refused with the route through the console, which then goes through", async () => {
    const at = await (await site("terraform")).startFrom(shop("dead"));
    expectExit(
      await at.change(shop("dead", { more: { spec: "rmq.p2.6xlarge" } })),
      1,
      "In the console, change the instance's specification to rmq.p2.6xlarge",
    );
    const { product_info } = at.service.get("Instance", "rmq-1");
    product_info[0].msg_process_spec = "rmq.p2.6xlarge";
    expectExit(await at.deploy(), 0);
    expect(at.writes).toEqual([]);
  });

  test("a manifest beside Terraform files is not deployed by guessing where its state is", async () => {
    expectExit(
      await (await site("terraform")).change({ ...shop("dead"), "main.tf": "" }),
      2,
      "rocketmq.yaml --out FOLDER",
    );
  });

  test("two manifests never share a folder, and so a state", async () => {
    const at = await (await site("terraform")).startFrom(shop("dead"));
    const other = { ...(shop("dead")["rocketmq.yaml"] as object), stack: "prod" };
    expectExit(await at.change({ "prod.yaml": other }, "prod.yaml"), 2, "--out");
    expectExit(await at.deploy("prod.yaml", "--out", "prod.out"), 0);
    expect(at.writes.filter((call) => !call.startsWith("Create"))).toEqual([]);
  });
});
