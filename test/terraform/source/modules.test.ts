import { errorsOf, findingOf, outcomes } from "../../support/verdicts";
import { call, checkSource, group, stateWith, TOPIC, topic, topicsOf } from "./hcl";

const NAMED = `variable "name" {}\noutput "name" { value = ${TOPIC}.t.topic_name }\n${topic("t", "var.name")}`;
const GROUP_MODULE = `variable "target" {}\n${group("g", "var.target")}`;

test("nested modules repeat, and pass values in and out", () => {
  const files = {
    "main.tf":
      call("outer", "./outer", 'for_each = toset(["a", "b"])\nname = each.key') +
      topic("all", 'join("_", flatten([for each in module.outer : each.names]))'),
    "outer/main.tf": `variable "name" {}\noutput "names" { value = module.inner[*].name }${call("inner", "../inner", 'count = var.name == "a" ? 2 : 0\nname = "${var.name}${count.index}"')}`,
    "inner/main.tf": NAMED,
  };
  expect(topicsOf(files)).toEqual({
    all: "a0_a1",
    'module.outer["a"].module.inner[0].t': "a0",
    'module.outer["a"].module.inner[1].t': "a1",
  });
});

test("the instances of a module share a constant local, but not one that depends on a variable", () => {
  const locals = 'locals {\n  fixed = file("${path.module}/name")\n  own = var.name\n}';
  const files = {
    "main.tf": call("m", "./m", 'for_each = toset(["a", "b"])\nname = each.key'),
    "m/main.tf": `variable "name" {}\n${locals}${topic("t", '"${local.fixed}-${local.own}"')}`,
    "m/name": "orders",
  };
  expect(topicsOf(files)).toEqual({ 'module.m["a"].t': "orders-a", 'module.m["b"].t': "orders-b" });
});

test.each([
  ["an output", "target = module.t.name", []],
  ["depends_on", 'target = "d"\ndepends_on = [module.t]', []],
  ["nothing", 'target = "d"', ["dead-letter-unordered"]],
])("a group in one module is ordered after a topic in another by %s", (_, given, errors) => {
  const main = call("t", "./t", 'name = "d"') + call("g", "./g", given);
  expect(errorsOf(checkSource({ "main.tf": main, "t/main.tf": NAMED, "g/main.tf": GROUP_MODULE }))).toEqual(errors);
});

test("OpenTofu's enabled switches a resource or a module off", () => {
  const off = "lifecycle { enabled = false }";
  const main = topic("on", '"on"', "lifecycle { enabled = true }") + topic("off", '"off"', off) + call("m", "./m", off);
  expect(topicsOf({ "main.tf": main, "m/main.tf": topic("t") })).toEqual({ on: "on" });
});

describe("moved, removed and import blocks", () => {
  const moved = (from: string, to: string) => `moved {\n  from = ${from}\n  to = ${to}\n}\n`;
  const errorsAgainst = (main: string, module: string, state: ReturnType<typeof stateWith>) =>
    errorsOf(checkSource({ "main.tf": main, "m/main.tf": module }, state));

  test("move a resource into a module, and a module to a key", () => {
    const main = call("m", "./m", 'for_each = toset(["k"])');
    const moves = moved(`${TOPIC}.t`, `module.m.${TOPIC}.t`) + moved("module.m", 'module.m["k"]');
    const state = stateWith([undefined, "t", "t"]);
    expect(errorsAgainst(main + moves, topic("t"), state)).toEqual([]);
    expect(errorsAgainst(main, topic("t"), state)).toContain("address-changed");
  });

  test("move inside every instance of a module, and to index 0 by themselves", () => {
    const state = stateWith(["module.m[0]", "old", "t"]);
    const module = topic("t", '"t"', "count = 1") + moved(`${TOPIC}.old`, `${TOPIC}.t`);
    expect(errorsAgainst(call("m", "./m", "count = 1"), module, state)).toEqual([]);
  });

  test.each([
    ["lifecycle { destroy = false }", []],
    ["lifecycle { destroy = true }", ["data-loss"]],
    ["", ["data-loss"]],
  ])("removed with '%s' gives %j", (lifecycle, errors) => {
    const removed = (from: string) => `removed {\n  from = ${from}\n  ${lifecycle}\n}\n`;
    const state = stateWith(["module.m", "t", "t"]);
    expect(errorsAgainst(removed("module.m"), "", state)).toEqual(errors);
    expect(errorsAgainst(call("m", "./m"), removed(`${TOPIC}.t`), state)).toEqual(errors);
  });

  test("import by key into a module", () => {
    const forget = `removed {\n  from = ${TOPIC}.t\n  lifecycle { destroy = false }\n}\n`;
    const imports = `import {\n  for_each = toset(["t"])\n  to = module.m[each.key].${TOPIC}.t\n  id = "rmq-1:\${each.key}"\n}\n`;
    const main = call("m", "./m", 'for_each = toset(["t"])') + forget;
    const state = stateWith([undefined, "t", "t"]);
    expect(errorsAgainst(main + imports, topic("t"), state)).toEqual([]);
    expect(errorsAgainst(main, topic("t"), state)).not.toEqual([]);
  });
});

describe("a remote module", () => {
  const installed = (version: string, Source = "registry.terraform.io/team/mq/alicloud") => ({
    "main.tf": call("mq", "team/mq/alicloud", `version = "${version}"\nname = "bad name"`),
    ".terraform/modules/modules.json": {
      Modules: [{ Key: "mq", Source, Version: "1.4.2", Dir: ".terraform/modules/mq" }],
    },
    ".terraform/modules/mq/main.tf": `variable "name" {}\n${call("inner", "./inner", "name = var.name")}`,
    ".terraform/modules/mq/inner/main.tf": NAMED,
  });

  test.each([
    ["1.4.2", true],
    ["~> 1.3", true],
    [">= 1.0, < 2", true],
    ["1.5.0", false],
    ["~> 1.3.0", false],
    [">= 1.10", false],
    ["!= 1.4.2", false],
  ])("is read from what init fetched if 1.4.2 meets %s: %s", (version, isRead) => {
    expect(checkSource(installed(version)).checked.topics).toBe(Number(isRead));
  });

  test("is not read when another source was fetched", () => {
    expect(outcomes(checkSource(installed("1.4.2", "other/mq/alicloud")), "*")).toEqual(["unchecked module.mq"]);
  });

  test("has its findings at the user's own line", () => {
    expect(findingOf(checkSource(installed("1.4.2")), "invalid-value").excerpt).toBe('name = "bad name"');
  });
});

describe("limits", () => {
  test("a module that calls itself is refused", () => {
    expect(() => checkSource(call("self", "./"))).toThrow(
      /main\.tf:2:1: module "self" calls a module that it is itself/,
    );
    const files = { "main.tf": call("a", "./a"), "a/main.tf": call("b", "../b"), "b/main.tf": call("a", "../a") };
    expect(() => checkSource(files)).toThrow("itself part of");
  });

  const levels = (count: number, calls: (next: string) => string) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, level) => [
        `${"m/".repeat(level)}main.tf`,
        level < count - 1 ? calls("./m") : topic("t"),
      ]),
    );

  test("so is one that is nested too deep, or doubles at each level", () => {
    expect(() => checkSource(levels(40, (next) => call("m", next)))).toThrow("deeper than the limit of 32");
    expect(() => checkSource(levels(30, (next) => call("a", next) + call("b", next)))).toThrow("limit of 100,000");
  });

  test("so is a count that is too large", () => {
    expect(() => checkSource(topic("t", '"t"', "count = 1e9"))).toThrow("limit of 1,000,000");
  });
});
