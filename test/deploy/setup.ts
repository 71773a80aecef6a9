import { mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { linkPackages } from "../e2e/project";
import { standIn, type Engine, type Result, type StandIn } from "../stand-in";
import { CLI } from "../support/cli";
import type { Files } from "../support/write-files";

/** A wrong exit code fails with all that the program printed. */
export function expectExit({ status, output }: Result, code: number, said: string | RegExp = "") {
  expect(status === code ? code : `exit code ${status} after:\n${output}`).toBe(code);
  expect(output).toMatch(said);
}

/** A user's folder and its service, with the command to deploy the one to the other. */
export class Site {
  /** The command's own folder for temporary files. */
  readonly temporary: string;

  constructor(
    readonly cloud: StandIn,
    readonly engine: Engine,
  ) {
    this.temporary = path.join(cloud.folder, "..", "temporary");
    mkdirSync(this.temporary);
  }

  get service() {
    return this.cloud.service;
  }

  get env() {
    return { TERRAFORM_BINARY_NAME: this.engine, TMPDIR: this.temporary };
  }

  run(...args: string[]) {
    return this.cloud.run(process.execPath, [CLI, ...args], { env: this.env });
  }

  deploy(...args: string[]) {
    return this.run("deploy", "--auto-approve", ...args);
  }

  /** Deploys what must go through, and then forgets the calls that it made. */
  async startFrom(files: Files, ...args: string[]) {
    this.cloud.write(files);
    expectExit(await this.deploy(...args), 0);
    this.service.calls.clear();
    return this;
  }

  change(files: Files, ...args: string[]) {
    this.cloud.write(files);
    return this.deploy(...args);
  }

  /** The writing calls about topics and groups, without the instance's id. */
  get writes() {
    return this.service.calls.writes
      .filter((call) => !call.includes("Alarm"))
      .map((call) => call.replace("rmq-1:", ""));
  }

  names(kind: "Topic" | "ConsumerGroup") {
    return [...this.service.table(kind).keys()].map((id) => id.replace("rmq-1:", "")).sort();
  }

  /** No call was refused, and the engine itself finds nothing more to do in the folders. */
  async expectSettled(folders = ["rocketmq.out"], options: string[] = []) {
    expect(this.service.calls.writes.filter((call) => call.includes("->"))).toEqual([]);
    for (const cwd of folders) {
      const plan = await this.cloud.run(this.engine, ["plan", "-detailed-exitcode", "-no-color", ...options], { cwd });
      expectExit(plan, 0);
    }
    this.expectNothingLeftBehind();
  }

  expectNothingLeftBehind() {
    expect(readdirSync(this.temporary)).toEqual([]);
    expect(filesIn(this.cloud.folder).filter((name) => /^\.rocketmq-iac-|override|\.tmp$|plan/.test(name))).toEqual([]);
  }
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? [entry.name, ...filesIn(path.join(folder, entry.name))] : [entry.name],
  );
}

export async function site(engine: Engine) {
  return new Site(await standIn(), engine);
}

export interface Contents {
  topics: Record<string, object>;
  groups: Record<string, object>;
  approvals?: object[];
  more?: object;
}

export function manifest({ topics, groups, approvals, more }: Contents): Files {
  const mq = { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"], topics, consumerGroups: groups, ...more };
  return { "rocketmq.yaml": { stack: "shop", provider: { region: "cn-hangzhou" }, instances: { mq }, approvals } };
}

export const sendsTo = (topic: string) => ({ topics: ["orders"], deadLetter: { topic } });
export const reads = (topic: string) => ({ topics: [topic], deadLetter: { discard: "it reads dead letters" } });
export const deletionOf = (resource: string) => ({ resource, loss: "deletion", reason: "drained" });

/** The group "billing" sends its dead letters to a topic that has a reader. */
export function shop(name: string, { type = "NORMAL", approvals = [] as object[], more = {} } = {}) {
  return manifest({
    topics: { orders: {}, [name]: { messageType: type } },
    groups: { billing: sendsTo(name), [`${name}-reader`]: { ...reads(name), deliveryOrderType: "Concurrently" } },
    approvals,
    more,
  });
}

/** An app whose code has `app`, `stack(name)`, `network` and the library's exports. */
export function app(at: Site, code: string, framework: "cdktf" | "cdktn" = "cdktf"): Files {
  if (!readdirSync(at.cloud.folder).includes("node_modules")) linkPackages(at.cloud.folder);
  return {
    "cdktf.json": { app: "node main.js", context: { region: "cn-hangzhou" } },
    "main.js": `
      const { Annotations, App, DataTerraformRemoteStateLocal, TerraformStack } = require("${framework}");
      const { AlicloudProvider, DeadLetterPolicy, RocketMqInstance } = require("rocketmq-iac${framework === "cdktn" ? "/cdktn" : ""}");
      const app = new App();
      const network = { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] };
      function stack(name) {
        const created = new TerraformStack(app, name);
        new AlicloudProvider(created, "alicloud", { region: app.node.getContext("region") });
        return created;
      }
      ${code}
      app.synth();`,
  };
}
