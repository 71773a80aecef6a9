import { TerraformStack, Testing } from "cdktf";
import { readFileSync } from "node:fs";
import path from "node:path";
import { AlicloudProvider, RocketMqInstance } from "../../lib/constructs";
import { SETTINGS } from "../support/builders";
import { folderWith } from "../support/files";

export function newStack(app = Testing.app({ outdir: folderWith() }), id = "shop") {
  const stack = new TerraformStack(app, id);
  new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });
  return stack;
}

export function setUp(props: object = {}) {
  const app = Testing.app({ outdir: folderWith() });
  const stack = newStack(app);
  return { app, stack, mq: new RocketMqInstance(stack, "mq", { ...SETTINGS, ...props }) };
}

export const synth = (stack: TerraformStack) => JSON.parse(Testing.synth(stack));

export const written = (outdir: string, file: string) => JSON.parse(readFileSync(path.join(outdir, file), "utf8"));

/** Keeps what synthesis prints out of the test's output, and gives it back. */
export function captureStderr() {
  const printed: string[] = [];
  beforeEach(() => {
    printed.length = 0;
    jest.spyOn(process.stderr, "write").mockImplementation((text) => printed.push(String(text)) > 0);
  });
  afterEach(() => jest.restoreAllMocks());
  return () => printed.join("");
}
