import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { adopt } from "../../lib/adopt/adopt";
import { loadSettings } from "../../lib/check/settings";
import { stateInput } from "../../lib/inputs/load";
import { review } from "../../lib/validator";
import { acl, ACCOUNT, ACL, group, instance, INSTANCE, MQ, terraform, topic, TOPIC } from "../support/builders";
import { cli } from "../support/cli";
import { stateOf } from "../support/engine";
import { fileWith, folderWith, RECORDINGS } from "../support/files";
import { rendered } from "../support/render";
import { checked, essenceOf } from "../support/verdicts";

const states = readdirSync(RECORDINGS)
  .map((name) => path.join(RECORDINGS, name, "before.tfstate"))
  .filter(existsSync);

function adopted(state: any, method: "moved" | "import" = "moved") {
  return adopt(stateInput("state", structuredClone(state)), method, loadSettings({ config: false }));
}

function actionsAfterAdoption(state: any) {
  const { manifest } = adopted(state);
  const { change } = review(fileWith(rendered(manifest)), { against: fileWith(state), config: false });
  return {
    manifest,
    actions: [
      ...new Set(
        change.stacks[0]?.resources.filter(({ type }) => type !== "terraform_data").map(({ action }) => action),
      ),
    ],
  };
}

test.each(states.map((state) => path.relative(RECORDINGS, state)))(
  "import, synth and check find no change in %s",
  (name) => {
    const [cwd, state] = [folderWith(), path.join(RECORDINGS, name)];
    expect(cli(["import", state, "-o", "rocketmq.yaml"], { cwd }).status).toBe(0);
    expect(cli(["synth", "rocketmq.yaml"], { cwd }).status).toBe(0);
    const { report, change } = review(path.join(cwd, "rocketmq.out"), { against: state, config: false });
    expect(report.findings.filter(({ severity, rule }) => severity === "error" || rule === "data-loss")).toEqual([]);
    const changed = change.stacks[0]?.resources.filter(({ action }) => action !== "keep") ?? [];
    // Only the metadata and the protection are new.
    expect(new Set(changed.map(({ action, type }) => `${action} ${type}`))).toEqual(new Set(["create terraform_data"]));
  },
);

test("every argument is copied, no default is applied, and no secret is written", () => {
  const mq = instance({
    instance_name: "shop",
    remark: "costs ${5}",
    payment_type: "Subscription",
    period: 1,
    auto_renew: true,
    auto_renew_period: 3,
    tags: { team: "shop" },
    product: { message_retention_time: 0, auto_scaling: true },
    vpc: { vswitches: [], vswitch_id: "vsw-old", security_group_ids: "sg-1" },
    internet: { internet_spec: "enable", flow_out_type: "payByBandwidth", flow_out_bandwidth: 5 },
  });
  const resources = {
    [ACCOUNT]: { a: { instance_id: MQ, username: "app", password: "hunter2" } },
    [ACL]: { a: acl({ decision: "Deny" }) },
  };
  const groups = {
    g: group("g", "by-hand", {
      max_receive_tps: 9,
      remark: "a b",
      policy: { max_retry_times: 0, retry_policy: "FixedRetryPolicy" },
    }),
  };
  const { manifest, actions } = actionsAfterAdoption(
    stateOf(
      terraform({ instances: { mq }, topics: { t: topic("t", { max_send_tps: 7, remark: "x" }) }, groups, resources }),
    ),
  );
  expect(actions).toEqual(["keep"]);
  expect(JSON.stringify(manifest)).not.toContain("hunter2");
});

test("an instance that is not in the state becomes an existing one", () => {
  const { manifest, actions } = actionsAfterAdoption(
    stateOf(terraform({ instances: {}, topics: { t: topic("t", { instance_id: "rmq-1" }) } })),
  );
  expect([manifest.existingInstances, actions]).toMatchObject([{ "rmq-1": { instanceId: "rmq-1" } }, ["keep"]]);
});

test("our own state comes back with its subscriptions, producers and waivers", () => {
  const state = JSON.parse(readFileSync("test/fixtures/format-1/terraform.tfstate", "utf8"));
  const withoutNotes = (report: ReturnType<typeof checked>) =>
    essenceOf({ ...report, findings: report.findings.filter(({ severity }) => severity !== "note") });
  expect(withoutNotes(checked(adopted(state).manifest))).toEqual(withoutNotes(checked(state)));
});

test("with --by import, a new state takes them over", () => {
  const { manifest } = adopted(stateOf(terraform({ topics: { t: topic("t") } })), "import");
  expect(rendered(manifest).import).toEqual([
    { to: `${INSTANCE}.mq`, id: "rmq-mq" },
    { to: `${TOPIC}.mq__t`, id: "rmq-mq:t" },
  ]);
});

test("it names what it leaves, and overwrites nothing", () => {
  const cwd = folderWith({
    state: stateOf(terraform({ resources: { alicloud_vpc: { main: {} } } })),
    "mine.yaml": "mine",
  });
  expect(cli(["import", "state"], { cwd }).stderr).toContain('"alicloud_vpc.main"');
  expect(cli(["import", "state", "-o", "mine.yaml"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not overwritten"),
  });
});
