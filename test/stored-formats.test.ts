import { readFileSync } from "node:fs";
import { isProtectionAddress } from "../lib/model/protection";
import { checked, essenceOf } from "./support/verdicts";
import { rendered } from "./support/render";

// These files stand for what users have stored. They are never regenerated: a new format gets a folder of its own.
const stored = (name: string) => readFileSync(`test/fixtures/format-1/${name}`, "utf8");

test("a manifest of format 1 still has the addresses of its state", () => {
  const report = checked(stored("rocketmq.yaml"), { against: stored("terraform.tfstate") });
  expect(report.findings.filter(({ severity }) => severity === "error")).toEqual([]);
  const addresses = Object.entries<any>(rendered(stored("rocketmq.yaml")).resource).flatMap(([type, blocks]) =>
    Object.keys(blocks).map((name) => `${type}.${name}`),
  );
  expect(addresses.filter((address) => !isProtectionAddress(address)).sort()).toEqual(
    JSON.parse(stored("terraform.tfstate"))
      .resources.map(({ type, name }: any) => `${type}.${name}`)
      .sort(),
  );
});

test("metadata of format 1 is read whole", () => {
  const report = checked(stored("terraform.tfstate"));
  expect(essenceOf(report)).toEqual(essenceOf(checked(stored("rocketmq.yaml"))));
  expect([report.findings, report.waived].map((list) => list.map(({ rule }) => rule).sort())).toEqual([
    ["backlog-growth", "capacity-exceeded"],
    ["send-deadline"],
  ]);
});

test("a later format is refused, not half read", () => {
  expect(() => checked(stored("terraform.tfstate").replace('"format": 1', '"format": 2'))).toThrow(
    "needs a later release",
  );
  expect(() => checked(stored("rocketmq.yaml").replace("format: 1", "format: 2"))).toThrow("needs a later release");
});
