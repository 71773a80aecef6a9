import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { check } from "../../../lib/validator";
import { folderWith, RECORDINGS, writeInto } from "../../support/files";
import { errorsOf, outcomes } from "../../support/verdicts";

/** Source does not show that an apply will use -target. */
const names = readdirSync(RECORDINGS).filter(
  (name) => existsSync(path.join(RECORDINGS, name, "src")) && !name.startsWith("target-flag"),
);

test("eight recordings have source", () => expect(names).toHaveLength(8));

test.each(names)("%s gives from source and state the errors of its plan", (name) => {
  const at = (file: string) => path.join(RECORDINGS, name, file);
  const options = { config: false, against: [at("before.tfstate")].filter(existsSync) } as const;
  const errors = (input: string) =>
    check(at(input), options)
      .findings.filter(({ severity }) => severity === "error")
      .map(({ rule, resource }) => `${rule} ${resource}`)
      .sort();
  expect(errors("src")).toEqual(errors("plan.json"));
});

describe("the source beside a plan", () => {
  const recording = path.join(RECORDINGS, "locals-dynamic-first-plan");
  const checkWith = (edit: (text: string) => string) => {
    const source = folderWith();
    cpSync(path.join(recording, "src"), source, { recursive: true });
    writeInto(source, { "main.tf": edit(readFileSync(path.join(source, "main.tf"), "utf8")) });
    return check(path.join(recording, "plan.json"), { config: false, source });
  };
  const order = (edit: (text: string) => string) => outcomes(checkWith(edit), "dead-letter-unordered");
  const withLiteral = (text: string) => text.replace("alicloud_rocketmq_topic.dlq.topic_name", '"DLQ-orders"');

  test("shows the reference in a local and a dynamic block, or that there is none", () => {
    expect(order((text) => text)).toEqual([]);
    expect(order(withLiteral)).toEqual(["error group.billing"]);
  });

  test("is not used when it does not match the plan, or cannot be read", () => {
    expect(order((text) => `${text}\nresource "other" "added" {}\n`)).toEqual(["unchecked group.billing"]);
    expect(order((text) => text.replace("alicloud_rocketmq_instance.mq.id", "var.id"))).toEqual([
      "unchecked group.billing",
    ]);
    expect(order((text) => `${text}{`)).toEqual(["unchecked group.billing"]);
  });

  test("brings its comments", () => {
    const commented = (text: string) =>
      text.replace("  dynamic", "  # rocketmq-iac: { topics: [DLQ-orders] }\n  dynamic");
    expect(errorsOf(checkWith(commented))).toEqual(["dead-letter-to-source"]);
  });
});
