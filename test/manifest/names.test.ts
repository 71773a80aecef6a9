import { check, review } from "../../lib/validator";
import { folderWith } from "../support/files";

function manifestWith(members: string) {
  const head = "instances:\n  mq:\n    spec: rmq.p2.4xlarge\n    vpcId: vpc-1\n    vswitchIds: [vsw-1]";
  return `${folderWith({ "rocketmq.yaml": `${head}\n${members}\n` })}/rocketmq.yaml`;
}

test.each(["007", "1e3", "0x1F", "0o17", "123", "12345678901234567890", "-0", "true", "False", "null", "NULL"])(
  "the name %s stays as it was typed, as a key and as a reference",
  (name) => {
    const file = manifestWith(`
    topics: { ${name}: {}, orders: {} }
    consumerGroups:
      ${name}: { topics: [orders], deadLetter: { topic: ${name} } }
      reader: { topics: [${name}], deadLetter: { discard: read by hand } }`);
    const { report, change } = review(file, { config: false });
    expect(report.findings.filter(({ severity }) => severity === "error")).toEqual([]);
    const groups = change.after.instances[0]?.groups;
    expect(groups?.get(name)?.target?.name).toBe(name);
    expect(groups?.get("reader")?.topics?.map((topic) => topic.name)).toEqual([name]);
  },
);

test("a name that comes through an alias stays as it was typed", () => {
  const file = manifestWith(`
    topics: { 007: {} }
    consumerGroups:
      a: { topics: [&name 007], deadLetter: { discard: x } }
      b: { topics: [], deadLetter: { topic: *name } }`);
  expect(review(file, { config: false }).change.after.instances[0]?.groups.get("b")?.target?.name).toBe("007");
});

test("a number is still a number where one is wanted", () => {
  const file = manifestWith("    consumerGroups: { g: { maxRetryTimes: 0x10, deadLetter: { discard: x } } }");
  expect(review(file, { config: false }).change.after.groups[0]?.maxRetryTimes).toBe(16);
});

test.each(["false", "null", ""])("the reason %j is no reason", (reason) => {
  const file = manifestWith(`    consumerGroups: { g: { deadLetter: { discard: ${reason} } } }`);
  expect(check(file, { config: false }).findings).toContainEqual(
    expect.objectContaining({ rule: "invalid-value", message: expect.stringContaining("discard is") }),
  );
});
