import { Testing } from "cdktf";
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkStack } from "rocketmq-iac";
import { environments } from "./environments";
import { MessagingStack } from "./messaging";

for (const [name, environment] of Object.entries(environments)) {
  void test(`${name} has no findings`, () => {
    const { findings } = checkStack(new MessagingStack(Testing.app(), name, environment));
    assert.deepEqual(findings, []);
  });
}
