import { renameSync, rmSync } from "node:fs";
import path from "node:path";
import type { Report } from "../../lib/validator";
import { manifest } from "../support/builders";
import { cli, commitAll, git } from "../support/cli";
import { folderWith, writeInto } from "../support/files";
import { describeWith } from "../support/programs";

const TOPICS = `
variable "instance" {}
variable "topics" {}
resource "alicloud_rocketmq_topic" "this" {
  for_each     = toset(var.topics)
  instance_id  = var.instance
  topic_name   = each.key
  message_type = "NORMAL"
}
`;
const values = (instance: string, ...topics: string[]) =>
  `instance = "${instance}"\ntopics = ${JSON.stringify(topics)}\n`;
const calling = (source: string, inputs: string) => `module "mq" {\n  source = "${source}"\n${inputs}}\n`;
const environment = (name: string, ...topics: string[]) =>
  calling("../../shared/outer", values(`rmq-${name}`, ...topics));
const discarding = (name: string) => `
resource "alicloud_rocketmq_consumer_group" "${name}" {
  instance_id         = "rmq-dev"
  consumer_group_id   = "${name}"
  delivery_order_type = "Concurrently"
  consume_retry_policy {
    retry_policy    = "DefaultRetryPolicy"
    max_retry_times = 16
  }
}
`;

const FILES = {
  "shared/topics/main.tf": TOPICS,
  "shared/outer/main.tf": `variable "instance" {}\nvariable "topics" {}\n${calling("../topics", "instance = var.instance\ntopics = var.topics\n")}`,
  "envs/dev/main.tf": environment("dev", "a", "b"),
  "envs/prod/main.tf": environment("prod", "a", "b"),
};

function committed(files: Record<string, string | object> = FILES) {
  const root = folderWith(files);
  commitAll(root);
  return root;
}

function reportIn(cwd: string, ...args: string[]): Report {
  const { stdout, stderr } = cli(["check", "--format", "json", ...args], { cwd });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

const namesIn = ({ stacks }: Report) => stacks.map(({ name }) => name);
const lossesIn = ({ findings }: Report) =>
  findings
    .filter(({ rule }) => rule === "data-loss")
    .map(({ stack, message }) => `${stack}: ${message.split(/[;:]\s/)[0]}`);
const changeIn = (cwd: string, ...args: string[]) => reportIn(cwd, "--against", "git:main", ...args);

describeWith(["git"], "check with no path", () => {
  test("finds each root that has RocketMQ, and nothing else", () => {
    const root = committed({
      ...FILES,
      "billing/rocketmq.yaml": "stack: billing\ninstances: {}\n",
      "billing/rocketmq.out/main.tf": TOPICS,
      "compose/rocketmq.yaml": "services:\n  broker: {}\n",
      "network/main.tf": 'resource "alicloud_vpc" "broken" {\n',
      "lookup/main.tf": '# No alicloud_rocketmq_topic here.\ndata "alicloud_rocketmq_instances" "all" {}\n',
      "modules/unused/main.tf": TOPICS,
      "vendor/main.tf": calling("alibabacloud-automation/rocketmq/alicloud", ""),
      "notes/main.tf": '# source = "../envs/dev"\n',
      "scratch/main.tf": TOPICS,
      "envs/dev/.terraform/modules/copy/main.tf": TOPICS,
      ".gitignore": "scratch\n",
    });
    writeInto(root, { "untracked/main.tf": TOPICS });
    expect(namesIn(reportIn(root))).toEqual(["billing", "envs/dev", "envs/prod", "untracked", "vendor"]);
  });

  test("gives a root the same name from any folder, and works outside a repository", () => {
    const root = committed();
    expect(namesIn(reportIn(path.join(root, "envs/dev")))).toEqual(["envs/dev"]);
    expect(namesIn(reportIn(root, "envs/dev/main.tf"))).toEqual(["envs/dev"]);
    expect(namesIn(reportIn(folderWith(FILES)))).toEqual(["envs/dev", "envs/prod"]);
  });

  test("prefers the manifest that is here", () => {
    expect(namesIn(reportIn(folderWith({ ...FILES, "rocketmq.yaml": manifest() })))).toEqual(["shop"]);
  });

  test("with nothing to find is exit 2, but not against a commit that had nothing either", () => {
    const cwd = committed({ "README.md": "" });
    expect(cli(["check"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("no Terraform root") });
    expect(changeIn(cwd).notices).toEqual([expect.stringContaining("nothing was checked")]);
    writeInto(cwd, { "cdktf.json": {} });
    expect(cli(["check", "--against", "git:main"], { cwd }).stderr).toContain("cdktf synth");
  });

  test("names the manifest in a folder that is given as the path", () => {
    const cwd = committed({ "infra/rocketmq.yaml": "instances: {}" });
    expect(cli(["check", "infra"], { cwd }).stderr).toContain("name the manifest, infra/rocketmq.yaml");
  });

  test("compares each root with the commit, with the modules as they were then", () => {
    const root = writeInto(committed(), {
      "shared/topics/main.tf": TOPICS.replace("toset(var.topics)", 'setsubtract(var.topics, ["a"])'),
    });
    expect(lossesIn(changeIn(root))).toEqual(['envs/dev: topic "a" is deleted', 'envs/prod: topic "a" is deleted']);
  });

  test("reads a module in a submodule as the commit pinned it", () => {
    const library = committed({ "main.tf": TOPICS });
    const root = committed({ "dev/main.tf": calling("../library", values("rmq-dev", "a", "b")) });
    git(root, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library, "library");
    commitAll(root);
    writeInto(root, { "library/main.tf": TOPICS.replace("toset(var.topics)", 'toset(["b"])') });
    expect(lossesIn(changeIn(root))).toEqual(['dev: topic "a" is deleted']);
  });

  test("sees a root that is gone, and one that has lost all its RocketMQ", () => {
    const root = writeInto(committed(), { "envs/prod/main.tf": "locals {}\n", "envs/dev/.terraform/environment": "" });
    rmSync(path.join(root, "envs/dev/main.tf"));
    expect(lossesIn(changeIn(root)).sort()).toEqual([
      'envs/dev: stack "envs/dev" is destroyed whole',
      'envs/prod: topic "a" is deleted',
      'envs/prod: topic "b" is deleted',
    ]);
  });

  test("follows a root to a new folder, and takes a new one for a first deploy", () => {
    const root = writeInto(committed(), { "envs/staging/main.tf": environment("staging", "a") });
    expect(changeIn(root).stacks.map(({ comparedWith }) => comparedWith)).toEqual([
      "configuration",
      "configuration",
      "first-deploy",
    ]);
    rmSync(path.join(root, "envs/staging"), { recursive: true });
    renameSync(path.join(root, "envs/prod"), path.join(root, "envs/live"));
    writeInto(root, { "envs/live/main.tf": environment("prod", "a") });
    expect(lossesIn(changeIn(root))).toEqual(['envs/live: topic "b" is deleted']);
  });

  test("does not take a module that gets its first caller for a root that is gone", () => {
    const root = committed({ "shared/topics/main.tf": TOPICS });
    expect(changeIn(writeInto(root, FILES))).toMatchObject({ findings: [], stacks: { length: 2 } });
  });
});

describeWith(["git"], "one folder for several environments", () => {
  const roots = [
    { path: "infra", varFiles: ["dev.tfvars"] },
    { path: "infra", varFiles: ["prod.tfvars"], name: "production" },
  ];
  const files = {
    "infra/main.tf": TOPICS,
    "infra/dev.tfvars": values("rmq-dev", "a", "b"),
    "infra/prod.tfvars": values("rmq-prod", "a", "b"),
  };
  const listed = () => committed({ ...files, ".rocketmq-iac.yaml": { roots } });
  const dropping = { "infra/dev.tfvars": values("rmq-dev", "a"), "infra/prod.tfvars": values("rmq-prod", "a") };

  test("is a stack for each, however it is asked for", () => {
    const root = listed();
    expect([namesIn(reportIn(root)), namesIn(reportIn(root, "infra"))]).toEqual(
      Array(2).fill(["infra:dev", "production"]),
    );
    expect(namesIn(reportIn(root, "infra", "--var-file", "infra/prod.tfvars"))).toEqual(["production"]);
    expect(namesIn(reportIn(committed(files), "infra", "--var-file", "infra/prod.tfvars"))).toEqual(["infra:prod"]);
  });

  test("has approvals that hold for one of them", () => {
    const approvals = [{ stack: "infra:dev", resource: "b", loss: "deletion", reason: "drained" }];
    const root = writeInto(listed(), { ...dropping, ".rocketmq-iac.yaml": { roots, approvals } });
    expect(lossesIn(changeIn(root))).toEqual(['production: topic "b" is deleted']);
  });

  test("is compared in the very change that first lists it", () => {
    const root = writeInto(committed(files), { ...dropping, ".rocketmq-iac.yaml": { roots } });
    expect(lossesIn(changeIn(root))).toHaveLength(2);
  });

  test("shows an environment that is gone, and not one that is only no longer listed", () => {
    const root = writeInto(listed(), { ".rocketmq-iac.yaml": { roots: roots.slice(0, 1) } });
    expect(lossesIn(changeIn(root))).toEqual([]);
    rmSync(path.join(root, "infra/prod.tfvars"));
    expect(lossesIn(changeIn(root))).toEqual(['production: stack "production" is destroyed whole']);
  });

  test.each([[["new.tfvars", "prod.tfvars"]], [["prod.tfvars", "new.tfvars"]]])(
    "is compared when its variable files become %j",
    (varFiles) => {
      const config = (inProd: string[]) => ({
        ".rocketmq-iac.yaml": { roots: [roots[0], { path: "infra", varFiles: inProd }] },
      });
      const root = committed({ ...files, ...config(["prod.tfvars"]) });
      writeInto(root, { ...dropping, "infra/new.tfvars": "", ...config(varFiles) });
      expect(lossesIn(changeIn(root))).toHaveLength(2);
    },
  );

  test("takes an environment with a new variable file of its own for a first deploy", () => {
    const staging = { path: "infra", varFiles: ["dev.tfvars", "staging.tfvars"] };
    const root = writeInto(listed(), {
      "infra/staging.tfvars": values("rmq-staging", "a"),
      ".rocketmq-iac.yaml": { roots: [...roots, staging] },
    });
    expect(changeIn(root)).toMatchObject({ findings: [], stacks: [{}, {}, { comparedWith: "first-deploy" }] });
  });

  test("shows each environment of a folder that is deleted together with the configuration", () => {
    const root = listed();
    git(root, "rm", "-r", "--quiet", ".");
    expect(lossesIn(changeIn(root))).toEqual([
      'infra:dev: stack "infra:dev" is destroyed whole',
      'production: stack "production" is destroyed whole',
    ]);
  });

  test.each([
    [[{ path: "absent" }], "absent: no such file"],
    [[{ path: "infra", varFiles: ["absent.tfvars"] }], "absent.tfvars"],
    [[roots[1], roots[1]], 'two roots are called "production"'],
  ])("%j is refused", (wrong, cause) => {
    const cwd = folderWith({ ...files, ".rocketmq-iac.yaml": { roots: wrong } });
    expect(cli(["check"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

describeWith(["git"], "--only-new", () => {
  const base = { ...FILES, "envs/dev/groups.tf": discarding("old") + discarding("wrong").replace("16", "5000") };
  const shown = ({ findings }: Report) =>
    findings.map(({ severity, resource }) => `${severity} ${resource.split(".")[1]}`);
  const withNewGroup = (more = {}) =>
    writeInto(committed({ ...base, ...more }), {
      "envs/dev/groups.tf": discarding("new") + base["envs/dev/groups.tf"],
    });

  test("hides the warnings that the base had, says so, and never hides an error", () => {
    const root = withNewGroup();
    expect(shown(changeIn(root))).toEqual(["error wrong", "warning new", "warning old", "warning wrong"]);
    const report = changeIn(root, "--only-new");
    expect([shown(report), report.notices]).toEqual([
      ["error wrong", "warning new"],
      [expect.stringContaining("hides 2 findings")],
    ]);
  });

  test("lets failOnWarnings stop the new ones only", () => {
    const root = withNewGroup({ ".rocketmq-iac.yaml": { failOnWarnings: true } });
    expect(shown(changeIn(root, "--only-new"))).toEqual(["error new", "error wrong"]);
  });

  test("needs a baseline", () => {
    expect(cli(["check", "--only-new"], { cwd: folderWith(FILES) })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("add --against"),
    });
  });
});

describeWith(["git"], "a deleted topic is seen", () => {
  const BACKEND = 'terraform {\n  backend "oss" {}\n}\n';
  const WITH_DEFAULT = TOPICS.replace('"topics" {}', '"topics" { default = [] }');
  const root = { "infra/main.tf": TOPICS, "infra/backend.tf": BACKEND };

  test("in a root that an example also calls", () => {
    const cwd = committed({
      ...root,
      "infra/terraform.tfvars": values("rmq-1", "a", "b"),
      "example/main.tf": calling("../infra", values("rmq-2", "c")),
    });
    writeInto(cwd, { "infra/terraform.tfvars": values("rmq-1", "a") });
    expect(lossesIn(changeIn(cwd))).toEqual(['infra: topic "b" is deleted']);
  });

  test("when a root becomes the module of a new root", () => {
    const cwd = committed({ ...root, "infra/terraform.tfvars": values("rmq-1", "a", "b") });
    for (const name of ["backend.tf", "terraform.tfvars"]) rmSync(path.join(cwd, "infra", name));
    const moved = "moved {\n  from = alicloud_rocketmq_topic.this\n  to = module.mq.alicloud_rocketmq_topic.this\n}\n";
    writeInto(cwd, { "prod/main.tf": BACKEND + moved + calling("../infra", values("rmq-1", "a")) });
    expect(lossesIn(changeIn(cwd))).toEqual(['prod: topic "b" is deleted']);
  });

  test.each([true, false])("when its variable file is renamed too (staged: %s)", (isStaged) => {
    const cwd = committed({ "infra/main.tf": WITH_DEFAULT, "infra/old.tfvars": values("rmq-1", "a", "b") });
    rmSync(path.join(cwd, "infra/old.tfvars"));
    writeInto(cwd, { "infra/prod.tfvars": values("rmq-1", "a") });
    if (isStaged) git(cwd, "add", "--all");
    expect(lossesIn(changeIn(cwd, "infra", "--var-file", "infra/prod.tfvars"))).toEqual([
      'infra:prod: topic "b" is deleted',
    ]);
  });

  test("in a listed environment, against an older copy of its folder", () => {
    const copy = (folder: string, ...inProd: string[]) => ({
      [`${folder}/main.tf`]: WITH_DEFAULT,
      [`${folder}/dev.tfvars`]: values("rmq-dev", "a"),
      [`${folder}/prod.tfvars`]: values("rmq-prod", ...inProd),
    });
    const roots = ["dev", "prod"].map((name) => ({ path: "infra", varFiles: [`${name}.tfvars`] }));
    const cwd = folderWith({ ...copy("old", "a", "b"), ...copy("infra", "a"), ".rocketmq-iac.yaml": { roots } });
    expect(lossesIn(reportIn(cwd, "infra", "--against", "old"))).toEqual(['infra:prod: topic "b" is deleted']);
  });
});

describeWith(["git"], "a configuration in the folder of one root", () => {
  const changed = (more = {}) =>
    writeInto(
      committed({
        ...FILES,
        ...more,
        "envs/dev/main.tf": environment("dev", "a"),
        "envs/dev/.rocketmq-iac.yaml": { approvals: [{ resource: "b", loss: "deletion", reason: "only in dev" }] },
      }),
      { "envs/prod/main.tf": environment("prod", "a") },
    );

  test("does not approve a loss in another root", () => {
    const cwd = changed();
    expect(cli(["check", "--against", "git:main"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("envs/dev/.rocketmq-iac.yaml: it does not apply to envs/prod"),
    });
    expect(changeIn(cwd, "envs/dev").findings.map(({ rule }) => rule)).toEqual(["waiver-unused"]);
  });

  test("is named in the report when the one at the top is used", () => {
    const report = changeIn(changed({ ".rocketmq-iac.yaml": {} }));
    expect(lossesIn(report)).toEqual(['envs/prod: topic "b" is deleted']);
    expect(report.notices).toEqual([expect.stringContaining("envs/dev/.rocketmq-iac.yaml was not read")]);
  });
});

test("modules are read from TF_DATA_DIR", () => {
  const cwd = folderWith({
    "infra/main.tf": calling("team/mq/alicloud", values("rmq-1", "a")),
    "infra/.data/modules/modules.json": {
      Modules: [{ Key: "mq", Source: "team/mq/alicloud", Dir: ".data/modules/mq" }],
    },
    "infra/.data/modules/mq/main.tf": TOPICS,
  });
  const { stdout } = cli(["check", "--format", "json"], { cwd, env: { TF_DATA_DIR: ".data" } });
  expect(JSON.parse(stdout)).toMatchObject({ stacks: [{ name: "infra" }], checked: { topics: 1 } });
});
