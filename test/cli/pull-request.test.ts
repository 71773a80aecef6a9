import { existsSync, renameSync } from "node:fs";
import path from "node:path";
import type { Report } from "../../lib/validator";
import { cli, commitAll, git } from "../support/cli";
import { folderWith, writeInto } from "../support/files";
import { describeWith } from "../support/programs";

const topics = (instance: string, names: string) => `
resource "alicloud_rocketmq_topic" "this" {
  for_each     = toset(${names})
  instance_id  = "${instance}"
  topic_name   = each.key
  message_type = "NORMAL"
}
`;

/** An app that writes one stack as CDKTF does, with its topics in a local module. */
const app = (folder: string, names: string, stack = "shop") => ({
  [`${folder}/cdktf.json`]: { app: "sh app.sh" },
  [`${folder}/package.json`]: { dependencies: { "rocketmq-iac": "*" } },
  [`${folder}/.gitignore`]: "cdktf.out\n",
  [`${folder}/stack.json`]: { variable: { extra: {} }, module: { mq: { source: "./mq", extra: "${var.extra}" } } },
  [`${folder}/mq/main.tf`]: `variable "extra" {}\n${topics(`rmq-${stack}`, names)}`,
  [`${folder}/app.sh`]: `stack="$CDKTF_OUTDIR/stacks/${stack}"
mkdir -p "$stack" && cp -R mq "$stack" && cp stack.json "$stack/cdk.tf.json"
echo '{"stacks": {"${stack}": {}}}' > "$CDKTF_OUTDIR/manifest.json"
`,
});

function committed(files: Record<string, string | object>) {
  const root = folderWith(files);
  commitAll(root);
  return root;
}

const pullRequest = (cwd: string, ...args: string[]) =>
  cli(["pull-request", "--base", "main", "--install", "", "--format", "json", ...args], { cwd });

function resultIn(cwd: string, ...args: string[]) {
  const { stdout, stderr } = pullRequest(cwd, ...args);
  expect(stderr).toBe("");
  const { findings, stacks }: Report = JSON.parse(stdout);
  return {
    findings: findings.map(({ stack, message }) => `${stack}: ${message.split(";")[0]}`),
    stacks: stacks.map(({ name, baseline }) => `${name} against ${baseline}`),
  };
}

describeWith(["git", "bash"], "pull-request", () => {
  const DELETED = { findings: ['shop: topic "b" is deleted'], stacks: ["shop against main:app"] };

  test("reads the modules that the app had in the base", () => {
    const root = committed(app("app", '["a", "b"]'));
    expect(resultIn(root).findings).toEqual([]);
    expect(resultIn(writeInto(root, app("app", '["a"]')))).toEqual(DELETED);
  });

  test("compares an app that was moved with its old folder", () => {
    const root = committed(app("app", '["a", "b"]'));
    renameSync(path.join(root, "app"), path.join(root, "moved"));
    expect(resultIn(root)).toEqual({ ...DELETED, findings: [] });
    writeInto(root, app("moved", '["a"]'));
    expect([resultIn(root), resultIn(root, "moved")]).toEqual([DELETED, DELETED]);
  });

  test("tells two moved apps apart", () => {
    const root = committed({ ...app("a", '["a"]', "first"), ...app("b", '["b"]', "second") });
    git(root, "mv", "a", "y");
    git(root, "mv", "b", "x");
    expect(resultIn(root)).toEqual({ findings: [], stacks: ["second against main:b", "first against main:a"] });
  });

  test("checks the roots and apps below an app, but not that app's modules", () => {
    const infra = (names: string) => ({ "envs/infra/main.tf": `provider "alicloud" {}\n${topics("rmq-2", names)}` });
    const root = committed({ ...app(".", '["a"]'), ...app("more", '["m"]', "more"), ...infra('["x", "y"]') });
    expect(resultIn(writeInto(root, infra('["x"]')))).toEqual({
      findings: ['envs/infra: topic "y" is deleted'],
      stacks: ["shop against main:.", "more against main:more", "envs/infra against main:envs/infra"],
    });
    expect(resultIn(root, "--synth", "sh app.sh").stacks).not.toContain("more against main:more");
    expect(pullRequest(root, "envs").status).toBe(2);
    expect(existsSync(path.join(root, "envs/manifest.json"))).toBe(false);
  });

  test("gives each side of an app its own version of a variable file", () => {
    const root = committed({ ...app("app", "[var.extra]"), "prod.tfvars": 'extra = "b"\n' });
    writeInto(root, { "prod.tfvars": 'extra = "c"\n' });
    expect(resultIn(root, "--var-file", "prod.tfvars")).toEqual(DELETED);
    expect(resultIn(root, "--var", "extra=a").findings).toEqual([]);
  });
});
