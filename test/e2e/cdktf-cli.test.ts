import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { cli, run, succeed } from "../support/cli";
import { stateOf } from "../support/engine";
import { folderWith, ROOT, writeInto } from "../support/files";
import { describeWith } from "../support/programs";
import { providerMisfits } from "../support/provider-fit";
import { offline, project, TSX } from "./project";

const APP = `
const { App, HttpBackend, TerraformStack } = require("cdktf");
const { AlicloudProvider, DeadLetterPolicy, RocketMqInstance } = require("rocketmq-iac");
const { EDIT, ADDRESS } = process.env;
const app = new App();
const stack = new TerraformStack(app, "shop");
if (ADDRESS) new HttpBackend(stack, { address: ADDRESS, username: "ci", password: "hunter2", retryMax: 0 });
new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });
const mq = new RocketMqInstance(stack, "mq", { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] });
const dead = EDIT === "deleted" ? undefined : mq.addTopic("DLQ-orders");
if (!dead) mq.approveDeletion("DLQ-orders", "drained");
mq.addConsumerGroup("billing", { deadLetter: EDIT === "attached" ? DeadLetterPolicy.toTopic(dead) : DeadLetterPolicy.discard("rebuilt nightly") });
app.synth();
`;

/** The alicloud provider is not at hand, so in a stack's folder this only notes that Terraform was reached. */
const TERRAFORM = `#!/bin/sh
case "$PWD" in
  */cdktf.out/stacks/*) [ "$1" = version ] || { echo "$1" >> "$LOG"; [ "$1" = output ] && echo "{}"; exit 0; } ;;
esac
exec terraform "$@"
`;

const cdktfJson = (app: string) => ({ language: "typescript", app, projectId: "test", sendCrashReports: "false" });
const stackFile = (cwd: string) =>
  JSON.parse(readFileSync(path.join(cwd, "cdktf.out/stacks/shop/cdk.tf.json"), "utf8"));

describeWith(["cdktf", "terraform"], "the real CDKTF CLI", () => {
  const synthesize = (example: string, ...args: string[]) => {
    const cwd = project({ "cdktf.json": cdktfJson(`${TSX} ${example}/main.ts`) });
    cpSync(path.join(ROOT, "examples", example), path.join(cwd, example), { recursive: true });
    const { status, stdout, stderr } = run("cdktf", ["synth", ...args], { cwd, env: offline() });
    return { cwd, status, output: stdout + stderr };
  };

  test("synthesizes the example, which passes and fits the provider's schema", () => {
    const { cwd, status, output } = synthesize("shop");
    expect([status, output]).toEqual([0, expect.not.stringMatching(/WARN|ERROR/)]);
    expect([providerMisfits(stackFile(cwd)), cli(["check"], { cwd }).stdout]).toEqual([
      [],
      expect.stringContaining("no findings."),
    ]);
  });

  test("refuses an illegal set-up, and names the construct, the rule and the fix with no stack trace", () => {
    const { status, output } = synthesize("illegal");
    expect(status).not.toBe(0);
    expect(output).toMatch(
      /error\[dead-letter-to-source\] illegal\/main\.ts:11:\d+ \(shop\/mq\/group-billing\)[^]*help: send them to a topic/,
    );
    expect(output).not.toMatch(/^\s+at /m);
  });

  test("checks under --hcl too, and writes HCL that Terraform can parse", () => {
    expect(synthesize("illegal", "--hcl").output).toContain("dead-letter-to-source");
    for (const [example, stack] of [
      ["shop", "shop"],
      ["teams", "logistics"],
    ] as const) {
      const { cwd, status } = synthesize(example, "--hcl");
      const hcl = succeed("terraform", ["fmt", "-"], {
        input: readFileSync(path.join(cwd, "cdktf.out/stacks", stack, "cdk.tf")),
        env: offline(),
      });
      expect([status, hcl]).toEqual([
        0,
        expect.stringMatching(
          /consume_retry_policy \{[^]*resource "alicloud_cms_alarm"[^]*resource "terraform_data" "rocketmq_iac"/,
        ),
      ]);
      expect(hcl).not.toContain("TfToken");
    }
  });

  describe("cdktf deploy", () => {
    const states = folderWith();
    let backend: ChildProcessWithoutNullStreams;
    let origin: string;

    beforeAll(async () => {
      backend = spawn(process.execPath, ["--import", "tsx", path.join(__dirname, "backend.ts"), states], { cwd: ROOT });
      origin = `http://127.0.0.1:${String((await once(backend.stdout, "data"))[0]).trim()}`;
    });
    afterAll(() => void backend.stdin.end());

    function deployment(ADDRESS = "") {
      const cwd = project({ "cdktf.json": cdktfJson("node app.js"), "app.js": APP, "terraform.sh": TERRAFORM });
      const [TERRAFORM_BINARY_NAME, LOG] = [path.join(cwd, "terraform.sh"), path.join(cwd, "log")];
      chmodSync(TERRAFORM_BINARY_NAME, 0o755);
      const deploy = (EDIT: string, ...args: string[]) => {
        rmSync(LOG, { force: true });
        const { status, stdout, stderr } = run("cdktf", ["deploy", "--auto-approve", ...args], {
          cwd,
          env: { ...offline(), EDIT, ADDRESS, TERRAFORM_BINARY_NAME, LOG },
        });
        return { status, output: stdout + stderr, calls: existsSync(LOG) ? readFileSync(LOG, "utf8") : "" };
      };
      return { cwd, deploy };
    }

    test.each(["local", "http"])(
      "with %s state, stops a policy and its topic from going in one edit, and lets them go in two",
      (kind) => {
        const { cwd, deploy } = deployment(kind === "http" ? `${origin}/terraform.shop.tfstate` : "");
        const applies = (edit: string) => {
          expect(deploy(edit)).toMatchObject({
            status: 0,
            calls: expect.stringContaining("apply"),
            output: expect.not.stringContaining("not compared"),
          });
          writeInto(kind === "http" ? states : cwd, { "terraform.shop.tfstate": stateOf(stackFile(cwd)) });
        };
        applies("attached");
        expect(deploy("deleted")).toMatchObject({
          status: 1,
          calls: "",
          output: expect.stringContaining("error[deletion-order]"),
        });
        expect(deploy("deleted", "--skip-synth")).toMatchObject({ status: 1, calls: "" });
        applies("detached");
        applies("deleted");
      },
    );

    test("a backend that refuses the read lets the stack be synthesized, but not applied", () => {
      const { cwd, deploy } = deployment(`${origin}/refused`);
      const { output } = deploy("attached");
      expect(output).toMatch(/WARN[^]*not compared with what is deployed/);
      expect(output).not.toContain("hunter2");
      const { rocketmq_iac_unchecked } = stackFile(cwd).resource.terraform_data;
      const sealed = {
        cwd: folderWith({ "main.tf.json": { resource: { terraform_data: { rocketmq_iac_unchecked } } } }),
        env: offline(),
      };
      expect(run("terraform", ["apply", "-auto-approve", "-no-color"], sealed)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("rocketmq-iac blocks this stack"),
      });
      expect(run("terraform", ["destroy", "-auto-approve"], sealed).status).toBe(0);
    });
  });
});
