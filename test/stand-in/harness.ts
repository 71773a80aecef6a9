import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Server } from "@grpc/grpc-js";
import { writeInto, type Files } from "../support/write-files";
import { reattachSetting, serveProvider } from "./provider/server";
import { Service } from "./service/service";

export const ENGINES = ["terraform", "tofu"] as const;
export type Engine = (typeof ENGINES)[number];

export interface RunOptions {
  /** Relative to the stand-in's folder, which is the default. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
}

export interface Result {
  /** Null when a signal ended the program. */
  status: number | null;
  stdout: string;
  stderr: string;
  /** Both streams together. */
  output: string;
}

export type Running = Promise<Result> & { child: ChildProcess };

/**
 * A fresh service, its provider, and a folder to work in. The provider runs in this process, so a program that
 * needs it must be started with `run` or another asynchronous call: `spawnSync` would wait for ever.
 */
export class StandIn {
  readonly service = new Service();
  private readonly home = realpathSync(mkdtempSync(path.join(tmpdir(), "stand-in-")));
  private readonly socket = path.join(this.home, "provider.sock");
  private readonly children: ChildProcess[] = [];
  private server?: Server;
  readonly folder = path.join(this.home, "work");

  /** Points both engines at this provider, and keeps them and the CDKTF CLI off the network. */
  readonly env = {
    TF_REATTACH_PROVIDERS: reattachSetting(this.socket),
    TF_CLI_CONFIG_FILE: path.join(this.home, "terraformrc"),
    TF_IN_AUTOMATION: "1",
    CHECKPOINT_DISABLE: "1",
    DISABLE_VERSION_CHECK: "true",
    CDKTF_HOME: this.home,
    FORCE_COLOR: "0",
  };

  static async start(files: Files = {}): Promise<StandIn> {
    const standIn = new StandIn();
    mkdirSync(standIn.folder);
    standIn.write(files);
    const emptyMirror = `filesystem_mirror { path = ${JSON.stringify(path.join(standIn.home, "mirror"))} }`;
    mkdirSync(path.join(standIn.home, "mirror"));
    writeFileSync(standIn.env.TF_CLI_CONFIG_FILE, `provider_installation {\n${emptyMirror}\n}\n`);
    standIn.server = await serveProvider(standIn.service, standIn.socket);
    return standIn;
  }

  stop() {
    for (const child of this.children) child.kill("SIGKILL");
    this.server?.forceShutdown();
    rmSync(this.home, { recursive: true, force: true });
  }

  write(files: Files) {
    writeInto(this.folder, files);
  }

  /** Runs any program with the stand-in's environment. A failure is a result, not an exception. */
  run(program: string, args: string[], { cwd = ".", env, input }: RunOptions = {}): Running {
    const child = spawn(program, args, {
      cwd: path.resolve(this.folder, cwd),
      env: { ...process.env, ...this.env, ...env },
    });
    this.children.push(child);
    const text = { stdout: "", stderr: "", output: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (chunk: string) => {
        text[stream] += chunk;
        text.output += chunk;
      });
    }
    // A program may end without reading its input.
    child.stdin.on("error", () => undefined).end(input);
    const result = once(child, "close").then(([status]): Result => ({ status, ...text }));
    return Object.assign(result, { child });
  }

  /** Runs a program that must succeed, and gives its standard output. */
  async succeed(program: string, args: string[], options?: RunOptions): Promise<string> {
    const { status, stdout, output } = await this.run(program, args, options);
    if (status !== 0) throw new Error(`${program} ${args.join(" ")} ended with ${status}:\n${output}`);
    return stdout;
  }

  terraform(...args: string[]): Running {
    return this.run("terraform", args);
  }

  tofu(...args: string[]): Running {
    return this.run("tofu", args);
  }

  /** `apply` with no question and no colour. Only modules and backends need an `init` first. */
  apply(engine: Engine, args: string[] = [], options?: RunOptions): Running {
    return this.run(engine, ["apply", "-auto-approve", "-input=false", "-no-color", ...args], options);
  }

  /** Saves a plan in the file `tfplan`, and gives it as JSON text. */
  async plan(engine: Engine, args: string[] = [], options?: RunOptions): Promise<string> {
    await this.succeed(engine, ["plan", "-out=tfplan", "-input=false", "-no-color", ...args], options);
    return this.succeed(engine, ["show", "-json", "tfplan"], options);
  }

  /** `cdktf deploy` or `destroy`, without `providers lock`, which would ask the registry. */
  cdktf(command: "deploy" | "destroy", args: string[] = [], options?: RunOptions): Running {
    return this.run("cdktf", [command, ...args, "--auto-approve", "--skip-provider-lock"], options);
  }
}
