import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { StandIn } from "../stand-in/harness";
import { writeInto } from "../support/write-files";
import { race } from "./measure";
import { againstGoal, shown, type Table } from "./table";
import { cli, folder, ROOT } from "./workspace";

const TOPICS = 10;

/** Each run gives one group a new remark, so each deploy has one update to apply. */
const APP = `
const { App, TerraformStack } = require("cdktf");
const { AlicloudProvider, DeadLetterPolicy, RocketMqInstance } = require("rocketmq-iac");
const app = new App();
const stack = new TerraformStack(app, "shop");
new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });
const mq = new RocketMqInstance(stack, "mq", { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] });
for (let index = 0; index < ${TOPICS}; index++) {
  const deadLetter = DeadLetterPolicy.toTopic(mq.addTopic("dead-" + index));
  mq.addConsumerGroup("group-" + index, { deadLetter, remark: index === 0 ? String(Date.now()) : undefined });
}
app.synth();`;

function appFolder() {
  const cdktf = { language: "typescript", app: "node main.js", projectId: "bench", sendCrashReports: "false" };
  const cwd = writeInto(path.join(folder, `deploy-${process.pid}`), { "main.js": APP, "cdktf.json": cdktf });
  const modules = path.join(cwd, "node_modules");
  mkdirSync(modules);
  symlinkSync(ROOT, path.join(modules, "rocketmq-iac"));
  for (const peer of ["cdktf", "constructs"])
    symlinkSync(path.join(ROOT, "node_modules", peer), path.join(modules, peer));
  return cwd;
}

/** A one-step deploy against `cdktf deploy`, on Terraform. `race` blocks, so the provider gets a process of its own. */
export async function deployTable(): Promise<Table> {
  const provider = fork(__filename);
  try {
    const [env] = (await once(provider, "message")) as [Record<string, string>];
    const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    // `race` takes exit code 1 for findings, but here it would be a deploy that did not happen.
    const command = (words: string[]) => ["env", ...settings, "sh", "-c", '"$@" || exit 2', "sh", ...words];
    const ours = command(cli("deploy", "--auto-approve"));
    const cdktf = command(["cdktf", "deploy", "--auto-approve", "--skip-provider-lock"]);
    const cwd = appFolder();
    race({ firstDeploy: ours }, cwd, 0);
    const times = race({ ours, cdktf }, cwd);
    return [
      ["Deploy", "rocketmq-iac", "`cdktf deploy`", "Faster", "Goal"],
      [
        `One update in ${TOPICS} topics and ${TOPICS} groups`,
        shown(times.ours),
        shown(times.cdktf),
        ...againstGoal(times.ours, times.cdktf, 1),
      ],
    ];
  } finally {
    provider.disconnect();
  }
}

if (require.main === module) {
  void StandIn.start().then((standIn) => {
    process.once("disconnect", () => standIn.stop());
    process.send?.(standIn.env);
  });
}
