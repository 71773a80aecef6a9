// Runs the commands of docs/pull-requests.md as they are written there.
import { load } from "js-yaml";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { group, PROVIDER, topic } from "../fix/source";
import { standIn } from "../stand-in";
import { commitAll, run } from "../support/cli";
import { folderWith, RECORDINGS, ROOT, writeInto } from "../support/files";
import { blocksOf, fileNameOf, pathWithCommand } from "../support/manual";
import { describeWith } from "../support/programs";

const recipe = (name: string) =>
  blocksOf("docs/pull-requests.md").find(({ code }) => fileNameOf(code) === name)?.code ?? "";

const PATH = pathWithCommand();
const shell = (script: string, cwd: string, env = {}) => run("sh", ["-c", script], { cwd, env: { PATH, ...env } });

describeWith(["sh", "git"], "a commit that renames a topic", () => {
  function repository() {
    const cwd = folderWith({ "infra/main.tf": topic("t", '"a"') });
    const base = commitAll(cwd);
    return { cwd: writeInto(cwd, { "infra/main.tf": topic("t", '"b"') }), base };
  }

  test("fails the GitLab job with the finding in its log, and the default branch gets a report to compare with", () => {
    const { cwd, base } = repository();
    const { script, rules } = (load(recipe(".gitlab-ci.yml")) as any).rocketmq;
    commitAll(cwd);
    const result = shell(script[1], cwd, { CI_MERGE_REQUEST_DIFF_BASE_SHA: base });
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("error[data-loss] infra/main.tf") });
    for (const name of ["quality.json", "junit.xml"])
      expect(readFileSync(path.join(cwd, name), "utf8")).toContain("is deleted");
    expect(shell(script[1], cwd, rules[1].variables).status).toBe(0);
    expect(JSON.parse(readFileSync(path.join(cwd, "quality.json"), "utf8"))).toEqual([]);
  });

  test("is refused by the pre-commit hook that the package ships", () => {
    const [hook] = load(readFileSync(path.join(ROOT, ".pre-commit-hooks.yaml"), "utf8")) as any;
    expect((load(recipe(".pre-commit-config.yaml")) as any).repos[0].hooks).toEqual([{ id: hook.id }]);
    const { cwd } = repository();
    expect(shell(hook.entry, cwd).status).toBe(1);
    commitAll(cwd);
    expect(shell(hook.entry, cwd).status).toBe(0);
  });

  test.each(["plan", "apply"])("fails Atlantis's %s, as any unsafe plan does", (stage) => {
    const { run: command } = (load(recipe("repos.yaml")) as any).workflows.default[stage].steps.find(
      (step: any) => step.run,
    );
    const statusOf = (name: string) =>
      shell(command, folderWith(), { SHOWFILE: path.join(RECORDINGS, name, "plan.json") }).status;
    expect([statusOf("detach-and-delete"), statusOf("removed-and-imported")]).toEqual([1, 0]);
  });
});

describeWith(["terragrunt", "terraform"], "Terragrunt", () => {
  test("a group in one unit protects a topic in another, and no plan is left behind", async () => {
    const site = await standIn({
      "check.sh": recipe("check.sh"),
      ".rocketmq-iac.yaml": "approvals: [{ stack: prod/topics, resource: dead, loss: deletion, reason: drained }]",
      "prod/topics/terragrunt.hcl": 'inputs = { name = "dead" }',
      "prod/topics/main.tf": `${PROVIDER}variable "name" {}\n${topic("t", "var.name")}`,
      "prod/groups/terragrunt.hcl": 'dependencies {\n  paths = ["../topics"]\n}',
      "prod/groups/main.tf": PROVIDER + group('"dead"'),
    });
    site.service.create("Instance", {}, "rmq-1");
    const env = { PATH, TG_TF_PATH: "terraform", TMPDIR: folderWith() };
    await site.succeed("terragrunt", ["run", "--all", "--non-interactive", "--", "apply"], { env });
    expect((await site.run("sh", ["check.sh"], { env })).status).toBe(0);

    site.write({ "prod/topics/terragrunt.hcl": 'inputs = { name = "other" }' });
    const { status, stdout } = await site.run("sh", ["check.sh"], { env });
    expect([status, stdout.match(/^error\[.*?\]/gm)]).toEqual([1, ["error[deletion-order]"]]);
    expect(readdirSync(env.TMPDIR, { recursive: true }).filter((name) => name.includes("tfplan"))).toEqual([]);
  });
});
