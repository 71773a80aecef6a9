import { findingOf, outcomes } from "../../support/verdicts";
import { call, checkSource, stateWith, topic, type Source } from "./hcl";

const losses = (source: Source, older: Source) => outcomes(checkSource(source, older), "data-loss");
const VARIABLES = 'variable "a" {}\nvariable "b" {}\n';
const data = (filter: string) => `data "other" "x" { filter = "${filter}" }\n${topic("t", "data.other.x.name")}`;
const repeated = (over: string, name = "each.key") => VARIABLES + topic("t", name, `for_each = ${over}`);
const remote = (version: string, more = "") => call("mq", "team/mq/alicloud", `version = "${version}"\n${more}`);

describe.each([
  ["a variable with no value", VARIABLES + topic("t", "var.a"), VARIABLES + topic("t", "var.b"), "--var b=VALUE"],
  ["a name that becomes unknown", topic("t"), VARIABLES + topic("t", "var.a"), "--var a=VALUE"],
  ["a data source", data("old"), data("new"), "data.other.x"],
  ["an unknown for_each", repeated("var.a"), repeated("var.b"), "--var b=VALUE"],
  ["the name in an unknown for_each", repeated("var.a"), repeated("var.a", "upper(each.key)"), "--var a=VALUE"],
  ["the removal of an unknown for_each", repeated("var.a"), VARIABLES, "--var a=VALUE"],
  ["the version of a module that cannot be read", remote("1.0.0"), remote("2.0.0"), "terraform get"],
  [
    "the input of a module that cannot be read",
    remote("1.0.0", 'a = "x"'),
    remote("1.0.0", 'a = "y"'),
    "terraform get",
  ],
  ["the removal of a module that cannot be read", remote("1.0.0"), VARIABLES, "terraform get"],
])("a change to %s", (_, older, source, advice) => {
  test("is a warning that names what to supply", () => {
    const { severity, message, help } = findingOf(checkSource(source, older), "data-loss");
    expect([severity, `${message} ${help}`]).toEqual(["warning", expect.stringContaining(advice)]);
  });

  test("is quiet once it is made", () => expect(losses(`\n\n${source}`, source)).toEqual([]));
});

test("a harmless edit inside an unknown for_each is quiet", () => {
  expect(losses(VARIABLES + topic("t", "each.key", 'for_each = var.a\nremark = "new"'), repeated("var.a"))).toEqual([]);
});

test("a module that cannot be read is listed only when it is added or changed", () => {
  const listed = (source: string, older: string) => outcomes(checkSource(source, older), "*");
  expect(listed(remote("1.0.0"), VARIABLES)).toEqual(["unchecked module.mq"]);
  expect(listed(remote("2.0.0"), remote("1.0.0"))).toEqual(["unchecked module.mq"]);
  expect(listed(remote("1.0.0"), remote("1.0.0"))).toEqual([]);
  expect(losses(remote("1.0.0"), VARIABLES)).toEqual([]);
});

describe("against a state", () => {
  test("it is a warning where the user can supply the value", () => {
    expect(losses(VARIABLES + topic("t", "var.a"), stateWith([undefined, "t", "t"]))).toEqual(["warning topic.t"]);
    expect(losses(repeated("var.a"), stateWith([undefined, "t", "t", "t"]))).toEqual(["warning topic.t"]);
    expect(losses(remote("1.0.0"), stateWith(["module.mq", "t", "t"]))).toEqual(["warning module.mq"]);
  });

  test("a data source, which may well be unchanged, is listed as not checked", () => {
    expect(losses(data("any"), stateWith([undefined, "t", "t"]))).toEqual(["unchecked topic.t"]);
  });
});

describe("an id from a resource of another type", () => {
  const using = (label: string, body: string) =>
    `resource "alicloud_other" "${label}" {\n${body}\n}\n${topic("t").replace('"rmq-1"', `alicloud_other.${label}.id`)}`;
  const older = using("a", 'size = 1\nother_name = "old"');

  test("stays when that resource is only renamed or moved", () => {
    expect(losses(using("a", 'size = 1\nother_name = "new"'), older)).toEqual([]);
    expect(
      losses(`${using("b", "size = 1")}moved {\nfrom = alicloud_other.a\nto = alicloud_other.b\n}\n`, older),
    ).toEqual([]);
  });

  test("may change when it is edited, and does when it is another one", () => {
    expect(losses(using("a", "size = 1 + 1"), older)).toEqual(["warning topic.t"]);
    expect(losses(using("b", "size = 1"), older)).toEqual(["error topic.t"]);
  });
});

test("a changed terraform_data replaces what it triggers", () => {
  const triggered = (input: number) =>
    `resource "terraform_data" "v" { input = ${input} }\n${topic("t", '"t"', "lifecycle { replace_triggered_by = [terraform_data.v] }")}`;
  expect(losses(triggered(2), triggered(1))).toEqual(["error topic.t"]);
  expect(losses(triggered(1), triggered(1))).toEqual([]);
});
