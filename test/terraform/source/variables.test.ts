import { writeFileSync } from "node:fs";
import path from "node:path";
import { cli, commitAll } from "../../support/cli";
import { writeInto } from "../../support/files";
import { describeWith } from "../../support/programs";
import { findingOf, outcomes } from "../../support/verdicts";
import { call, checkSource, folderOf, group, TOPIC, topic, topicsOf } from "./hcl";

const NAMED = `variable "name" { default = "default" }\n${topic("t", "var.name")}`;

describe("a root variable", () => {
  const graphWith = (files: object, args: string[] = [], env = {}) => {
    const cwd = folderOf({ "main.tf": NAMED, "x.tfvars": 'name = "file"', ...files });
    return cli(["graph", ".", ...args], { cwd, env }).stdout;
  };
  const tfvars = { "terraform.tfvars": 'name = "tfvars"' };
  const automatic = { ...tfvars, "b.auto.tfvars.json": { name: "b" }, "a.auto.tfvars": 'name = "a"' };

  test.each([
    ["default", {}, [], {}],
    ["environment", {}, [], { TF_VAR_name: "environment" }],
    ["tfvars", tfvars, [], { TF_VAR_name: "environment" }],
    ["b", automatic, [], {}],
    ["option", automatic, ["--var-file", "x.tfvars", "--var", "name=option"], {}],
    ["file", automatic, ["--var", "name=option", "--var-file", "x.tfvars"], {}],
  ])("takes the last value: %s", (name, files, args, env) =>
    expect(graphWith(files, args, env)).toMatch(new RegExp(`"${name}\\b`)),
  );

  test("takes an expression from an option only if its type is not a plain one", () => {
    const source = `variable "names" { type = set(string) }\nvariable "text" {}\n${topic("t", "each.key", "for_each = var.names")}${topic("u", "var.text")}`;
    const variables = [
      { name: "names", value: '["b", "a"]' },
      { name: "text", value: '["c"]' },
    ];
    expect(topicsOf(source, { variables })).toEqual({ 't["a"]': "a", 't["b"]': "b", u: '["c"]' });
  });

  test("is unknown with no value", () => {
    expect(topicsOf(`variable "name" {}\n${topic("t", '"DLQ-${var.name}"')}`)).toEqual({ t: "DLQ-${var.name}" });
  });

  test("is refused when it is mistyped, and so is a file that is missing", () => {
    expect(() => topicsOf(NAMED, { variables: [{ name: "nme", value: "x" }] })).toThrow('did you mean "name"?');
    expect(() => topicsOf(NAMED, { variables: [{ file: "absent.tfvars" }] })).toThrow("absent.tfvars: no such file");
    const { status, stderr } = cli(["check", folderOf(NAMED), "--var", "hunter2"]);
    expect([status, stderr]).toEqual([2, "rocketmq-iac: --var: write it as NAME=VALUE\n"]);
  });

  test("is refused when its value does not fit its type", () => {
    const source = `variable "name" { type = number }\n${topic("t", "var.name")}`;
    expect(() => checkSource({ "main.tf": source, "terraform.tfvars": 'name = "many"' })).toThrow(
      /terraform\.tfvars:1:8: this is no valid value for var\.name/,
    );
  });

  test("that is sensitive is never printed", () => {
    const source = `variable "name" { sensitive = true }\n${topic("t", '"x ${var.name}"')}`;
    const report = checkSource({ "main.tf": source, "terraform.tfvars": 'name = "hunter2"' });
    expect(outcomes(report, "invalid-value")).toEqual(["error topic.t"]);
    expect(JSON.stringify(report)).not.toContain("hunter2");
  });
});

test("a module's variable has its type, its optional defaults, and no null unless it is nullable", () => {
  const module = `
    variable "a" { type = object({ name = string, suffix = optional(string, "x") }) }
    variable "b" {
      default  = "fallback"
      nullable = false
    }
    ${topic("t", '"${var.a.name}-${var.a.suffix}-${var.b}"')}`;
  const files = { "main.tf": call("m", "./m", "a = { name = 1 }\nb = null"), "m/main.tf": module };
  expect(topicsOf(files)).toEqual({ "module.m.t": "1-x-fallback" });
});

describe("a finding", () => {
  const TYPED = topic("d", '"d"', "", "var.type") + group("g", `${TOPIC}.d.topic_name`);
  const finding = (files: Parameters<typeof checkSource>[0]) => findingOf(checkSource(files), "dead-letter-topic-type");

  test("that rests on a default says so", () => {
    expect(finding(`variable "type" { default = "DELAY" }\n${TYPED}`).message).toContain("the default of var.type");
    const older = `variable "names" { default = ["a", "b"] }\n${topic("t", "each.key", "for_each = toset(var.names)")}`;
    const { message } = findingOf(checkSource(older.replace(', "b"', ""), older), "data-loss");
    expect(message).toContain("the default of var.names");
  });

  test("points at the line of a tfvars file, and then at the block", () => {
    const found = finding({ "main.tf": `variable "type" {}\n${TYPED}`, "terraform.tfvars": '\ntype = "DELAY"\n' });
    expect(found).toMatchObject({
      line: 2,
      excerpt: 'type = "DELAY"',
      related: { file: expect.stringMatching(/main\.tf$/) },
    });
    expect(found.message).not.toContain("default");
  });

  test("points into a module call", () => {
    const found = finding({
      "main.tf": call("m", "./m", 'type = "DELAY"'),
      "m/main.tf": `variable "type" {}\n${TYPED}`,
    });
    expect(found).toMatchObject({
      excerpt: '  type = "DELAY"',
      related: { file: expect.stringMatching(/m\/main\.tf$/) },
    });
  });

  test("has one place when the value is in the block", () => {
    const found = finding(TYPED.replace("var.type", '"DELAY"'));
    expect([found.excerpt, found.related]).toEqual([expect.stringContaining("dead_letter_target_topic"), undefined]);
  });
});

test.each([
  ['"Pa55word!"', "", "", "a literal"],
  ["var.password", 'default = "Pa55word!"', "", "a literal"],
  ["var.password", "", 'password = "Pa55word!"', "not sensitive"],
  ["var.password", "", "", "not sensitive"],
  ["var.password", "sensitive = true", 'password = "Pa55word!"', undefined],
  ["var.password", "sensitive = true", "", undefined],
  ["random_password.p.result", "", "", undefined],
])("the password %s, declared with { %s } and given as '%s', is: %s", (value, declaration, given, exposure) => {
  const account = `resource "alicloud_rocketmq_account" "a" {\ninstance_id = "rmq-1"\nusername = "app"\npassword = ${value}\n}\n`;
  const source = `variable "password" { ${declaration} }\nresource "random_password" "p" {}\n${account}`;
  const report = checkSource({ "main.tf": source, "terraform.tfvars": given });
  expect(report.findings.map(({ message }) => message)).toEqual(exposure ? [expect.stringContaining(exposure)] : []);
  expect(JSON.stringify(report)).not.toContain("Pa55word!");
});

test("a baseline folder takes its own version of a variable file", () => {
  const [folder, against] = ["new", "old"].map((name) =>
    folderOf({ "main.tf": NAMED, "prod.tfvars": `name = "${name}"` }),
  );
  const { stdout } = cli(["check", ".", "--var-file", "prod.tfvars", "--against", String(against)], { cwd: folder });
  expect(stdout).toContain('topic_name changes from "old" to "new"');
});

describeWith(["git"], "against a commit", () => {
  const checkIn = (cwd: string, ...args: string[]) =>
    cli(["check", "infra", "--against", "git:main", ...args], { cwd });

  test("modules, variable files and file() are read from it", () => {
    const cwd = folderOf({
      "infra/main.tf": `variable "name" {}\n${call("m", "../m", "name = var.name")}`,
      "m/main.tf": `variable "name" {}\n${topic("t", '"${var.name}-${file("${path.module}/suffix")}"')}`,
      "m/suffix": "a",
      "prod.tfvars": 'name = "old"',
    });
    commitAll(cwd);
    expect(checkIn(cwd, "--var-file", "prod.tfvars").status).toBe(0);
    writeInto(cwd, { "m/suffix": "b", "prod.tfvars": 'name = "new"' });
    expect(checkIn(cwd, "--var-file", "prod.tfvars").stdout).toContain('from "old-a" to "new-b"');
  });

  test("a variable file that Git ignores holds for both sides, and a new one does not", () => {
    const cwd = folderOf({ "infra/main.tf": NAMED, ".gitignore": "terraform.tfvars\nsecret.tfvars" });
    commitAll(cwd);
    for (const file of ["infra/terraform.tfvars", "secret.tfvars", "new.tfvars"])
      writeFileSync(path.join(cwd, file), `name = "${path.parse(file).name}"`);
    const options = [[], ["--var-file", "secret.tfvars"], ["--var-file", "new.tfvars"]];
    expect(options.map((args) => checkIn(cwd, ...args).status)).toEqual([0, 0, 1]);
  });
});

test("a loop may merge two large maps once for each entry, and another second map gives another result", () => {
  const map = (value: number) =>
    `{\n${Array.from({ length: 4000 }, (_, index) => `t${index} = ${value}`).join("\n")}\n}`;
  const total = (other: string) => `\${sum([for name in keys(var.a) : merge(var.a, var.${other})[name]])}`;
  const variables = ["a", "b", "c"].map((name) => `variable "${name}" {}\n`).join("");
  const main = variables + topic("t", `"n${total("b")}-${total("c")}"`);
  const values = `a = ${map(1)}\nb = ${map(2)}\nc = ${map(3)}`;
  expect(topicsOf({ "main.tf": main, "terraform.tfvars": values })).toEqual({ t: "n8000-12000" });
});

test("a loop may ask for the keys of a large map once for each entry, and stay within the limit on steps", () => {
  const entries = Array.from({ length: 4000 }, (_, index) => `t${index} = ${index}`).join("\n");
  const count = "length([for name in keys(var.all) : name if contains(keys(var.all), name)])";
  const main = `variable "all" {}\n${topic("t", `"n\${${count}}-\${values(var.all)[1]}"`)}`;
  expect(topicsOf({ "main.tf": main, "terraform.tfvars": `all = {\n${entries}\n}` })).toEqual({ t: "n4000-1" });
});
