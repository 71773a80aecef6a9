import { load } from "js-yaml";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { commitAll, git, run } from "../support/cli";
import { fileWith, folderWith, ROOT, writeInto } from "../support/files";
import { topic } from "../fix/source";
import { describeWith } from "../support/programs";
import { linkPackages, TSX } from "./project";

const fixture = (name: string) => readFileSync(path.join(ROOT, "test/fixtures/pull-request", name), "utf8");

const app = (body: string) => `import { App, TerraformStack } from "cdktf";
import { DeadLetterPolicy, RocketMqInstance } from "rocketmq-iac";

const app: App = new App();
const mq = new RocketMqInstance(new TerraformStack(app, "shop"), "mq", { spec: "rmq.p2.4xlarge", vpcId: "v", vswitchIds: ["v"] });
${body}
app.synth();
`;

const ACTION: any = load(readFileSync(path.join(ROOT, "action.yml"), "utf8"));
const CHECK = ACTION.runs.steps[1];

/** The variables of the step, as the runner works them out from the inputs. */
function variablesFor(inputs: Record<string, string>) {
  const entries = Object.entries<string>(CHECK.env).map(([variable, expression]) => {
    const [, name = "", flag] = /inputs\.([\w-]+)(?: == 'true' && '(.+?)')?/.exec(expression) ?? [];
    const value = inputs[name] ?? ACTION.inputs[name].default;
    if (flag === undefined) return [variable, value];
    return [variable, value === "true" ? flag : ""];
  });
  return Object.fromEntries(entries);
}

describeWith(["git", "bash"], "the action", () => {
  /** A pull request as actions/checkout leaves it: a shallow clone of its head. */
  function pullRequest(base: Record<string, string | object>, edit: (root: string) => void) {
    const origin = folderWith({ "README.md": "", ...base });
    const GITHUB_EVENT_PATH = fileWith({ pull_request: { base: { sha: commitAll(origin) } } });
    edit(origin);
    commitAll(origin);
    const GITHUB_WORKSPACE = folderWith();
    git(GITHUB_WORKSPACE, "clone", "--quiet", "--depth=1", `file://${origin}`, ".");
    return (inputs = {}, directory = ".") => {
      const GITHUB_STEP_SUMMARY = fileWith("");
      const result = run("bash", ["-eo", "pipefail", "-c", CHECK.run], {
        cwd: path.join(GITHUB_WORKSPACE, directory),
        env: {
          GITHUB_ACTION_PATH: ROOT,
          GITHUB_EVENT_PATH,
          GITHUB_WORKSPACE,
          GITHUB_STEP_SUMMARY,
          ...variablesFor(inputs),
        },
      });
      return {
        ...result,
        summary: readFileSync(GITHUB_STEP_SUMMARY, "utf8"),
        changes: git(GITHUB_WORKSPACE, "status", "--porcelain", "--untracked-files=no"),
      };
    };
  }

  test("annotates the right line of a manifest, and writes the summary", () => {
    const action = pullRequest({ "infra/rocketmq.yaml": fixture("before.yaml") }, (root) =>
      writeInto(root, { "infra/rocketmq.yaml": fixture("after.yaml") }),
    );
    const { status, stdout, summary, changes } = action({}, "infra");
    expect([status, changes]).toEqual([1, ""]);
    expect(stdout).toContain("::error file=infra/rocketmq.yaml,line=13,col=9,title=deletion-order::");
    expect(summary).toMatch(/refused[^]*The safe steps[^]*mermaid/);
    expect(action({ base: "f".repeat(40) }, "infra")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("fetch-depth: 0"),
    });
  });

  test("passes a new manifest, and refuses a deleted one unless that is allowed", () => {
    expect(pullRequest({}, (root) => writeInto(root, { "rocketmq.yaml": fixture("before.yaml") }))().status).toBe(0);
    const deleted = pullRequest({ "rocketmq.yaml": fixture("before.yaml") }, (root) =>
      rmSync(path.join(root, "rocketmq.yaml")),
    );
    expect([deleted().status, deleted({ "allow-destroy": "true" }).status]).toEqual([1, 0]);
  });

  test("finds Terraform source, and takes paths with spaces, one a line", () => {
    const source = (name: string) => ({
      "my infra/main.tf": topic("t", `"${name}"`),
      "other/main.tf": topic("t", '"other"'),
    });
    const action = pullRequest(source("a"), (root) => writeInto(root, source("b")));
    expect(action()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error file=my infra/main.tf,line=3"),
    });
    expect([action({ path: "other\nmy infra\n" }).status, action({ path: "other" }).status]).toEqual([1, 0]);
  });

  describe("for a CDKTF app", () => {
    const base = {
      "cdktf.json": { app: `${TSX} main.ts` },
      "main.ts": app('mq.addConsumerGroup("billing", { deadLetter: DeadLetterPolicy.toTopic(mq.addTopic("dead")) });'),
    };
    const install = `ln -sfn ${linkPackages(folderWith())}/node_modules node_modules`;

    test("synthesizes head and base, and annotates the line of TypeScript", () => {
      const edit = (root: string) =>
        writeInto(root, {
          "main.ts": app('\n\nmq.addConsumerGroup("billing", { deadLetter: DeadLetterPolicy.discard("rebuilt") });'),
        });
      expect(pullRequest(base, edit)({ install })).toMatchObject({
        status: 1,
        stdout: expect.stringContaining("::error file=main.ts,line=8,col=4,title=deletion-order::"),
      });
    });

    const dropTopic = (folder: string) => (root: string) => writeInto(path.join(root, folder), { "main.ts": app("") });

    test("takes its command and its output folder from the inputs", () => {
      const action = pullRequest({ "package.json": {}, "main.ts": base["main.ts"] }, dropTopic("."));
      expect(action({ install, synth: `${TSX} main.ts`, path: "out" })).toMatchObject({
        status: 1,
        stdout: expect.stringContaining("error[data-loss]"),
      });
    });

    test("finds an app below, beside source, and does not run one that has no RocketMQ", () => {
      const files = {
        "mq/cdktf.json": base["cdktf.json"],
        "mq/main.ts": base["main.ts"],
        "mq/package.json": { dependencies: { "rocketmq-iac": "*" } },
        "web/cdktf.json": { app: "exit 1" },
        "infra/main.tf": topic("t", '"a"'),
      };
      const { status, stdout, changes } = pullRequest(files, dropTopic("mq"))({ install });
      expect([status, changes]).toEqual([1, ""]);
      expect(stdout).toMatch(
        /error\[data-loss\] mq\/main.ts[^]*Stack "shop" was compared with .*[\da-f]{7}:mq[^]*Stack "infra"/,
      );
    });

    test("passes a new app, sees a deleted one, and says when one is broken", () => {
      expect(pullRequest({}, (root) => writeInto(root, base))({ install }).status).toBe(0);
      expect(pullRequest(base, (root) => rmSync(path.join(root, "cdktf.json")))({ install })).toMatchObject({
        status: 1,
        summary: expect.stringContaining("destroyed whole"),
      });
      expect(pullRequest(base, (root) => writeInto(root, { "main.ts": "throw 1" }))({ install })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("cdktf.json: its app failed"),
      });
    });
  });
});

describeWith(["actionlint", "git"], "actionlint", () => {
  test("accepts the action with the manual's workflow, and knows its inputs", () => {
    const workflow =
      /```yaml\n(# \.github[^]*?)```/
        .exec(readFileSync(path.join(ROOT, "docs/pull-requests.md"), "utf8"))?.[1]
        ?.replace(/\S+\/rocketmq-iac@\S+/, "./") ?? "";
    const lint = (text: string) => {
      const cwd = folderWith({
        "action.yml": readFileSync(path.join(ROOT, "action.yml")),
        ".github/workflows/check.yml": text,
      });
      git(cwd, "init", "--quiet");
      return run("actionlint", [], { cwd });
    };
    expect(lint(workflow)).toMatchObject({ status: 0, stdout: "" });
    expect(lint(workflow.replace("working-directory:", "folder:")).stdout).toContain('input "folder" is not defined');
  });
});
