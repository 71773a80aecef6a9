import { check } from "../../../lib/validator";
import { group, topic } from "../../fix/source";
import { run } from "../../support/cli";
import { folderWith } from "../../support/files";
import { describeWith } from "../../support/programs";
import { findingOf } from "../../support/verdicts";

const ACCOUNT = `resource "alicloud_rocketmq_account" "app" {
  instance_id = "rmq-1"
  username    = "app"
  password    = var.secret
}
variable "secret" {
  default   = "hidden-name"
  sensitive = true
}
`;

function helpOf(rule: string, groupName = '"billing"') {
  const facts = "# rocketmq-iac: { topics: [orders], account: app }\n";
  const reader = facts + group("alicloud_rocketmq_topic.dead.topic_name", "", groupName);
  const folder = folderWith({ "main.tf": topic("orders", '"orders"') + topic("dead", '"dead"') + reader + ACCOUNT });
  return findingOf(check(folder, { config: false }), rule).help;
}

test("an alarm's dimensions are written with jsonencode", () =>
  expect(helpOf("dead-letter-unmonitored")).toContain('metric_dimensions = jsonencode([{ instanceId = "rmq-1" }])'));

test("an ACL for a sensitive name is described, since its placeholder must not be pasted", () => {
  expect(helpOf("access-missing")).toContain('resource_name = "billing"');
  expect(helpOf("access-missing", "var.secret")).not.toContain("resource_name");
});

describeWith(["terraform"], "terraform fmt", () => {
  test.each(["dead-letter-unmonitored", "dead-letter-unread", "access-missing"])(
    "leaves the help of %s as it is",
    (rule) => {
      const code = `${helpOf(rule).split("\n").slice(1).join("\n")}\n`;
      expect(code).toContain('resource "');
      expect(run("terraform", ["fmt", "-"], { input: code }).stdout).toBe(code);
    },
  );
});
