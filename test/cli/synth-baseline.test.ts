import { readFileSync } from "node:fs";
import path from "node:path";
import { manifest, topicsNamed } from "../support/builders";
import { cli } from "../support/cli";
import { stateOf } from "../support/engine";
import { folderWith } from "../support/files";
import { rendered } from "../support/render";

const shop = (more: object, ...topics: string[]) => manifest({ topics: topicsNamed(...topics) }, more);
const deployed = stateOf(rendered(shop({}, "a", "b")));
const synth = (files: Record<string, object | string>) => {
  const cwd = folderWith(files);
  return { cwd, ...cli(["synth", "mq.json", "--out", "infra"], { cwd }) };
};

describe("synth compares with the state in the folder that it writes to", () => {
  test("and passes a change that loses nothing", () => {
    const { cwd, status } = synth({ "mq.json": shop({}, "a", "b", "c"), "infra/terraform.tfstate": deployed });
    expect([status, readFileSync(path.join(cwd, "infra/main.tf.json"), "utf8")]).toEqual([
      0,
      expect.stringContaining("mq__c"),
    ]);
  });

  test.each([
    ["at its usual path", {}, { "infra/terraform.tfstate": deployed }],
    ["under another stack's name", { stack: "store" }, { "infra/terraform.tfstate": deployed }],
    ["at the backend's path", { backend: { local: { path: "../state" } } }, { state: deployed }],
    [
      "of the selected workspace",
      {},
      { "infra/.terraform/environment": "blue", "infra/terraform.tfstate.d/blue/terraform.tfstate": deployed },
    ],
  ])("%s", (_, more, files) => {
    expect(synth({ "mq.json": shop(more, "a"), ...files })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('topic "b" is deleted'),
    });
  });

  test("and stops when that state cannot be read", () => {
    expect(synth({ "mq.json": shop({}, "a"), "infra/terraform.tfstate": '{"version": 4,' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("state could not be read"),
    });
  });
});
