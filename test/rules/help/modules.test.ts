import { check } from "../../../lib/validator";
import { group, GROUP, terraform, topic, TOPIC } from "../../support/builders";
import { folderWith } from "../../support/files";
import { checked, errorsOf, findingOf } from "../../support/verdicts";

const hclTopic = (label: string, more = 'topic_name = "dead"') => `
resource "${TOPIC}" "${label}" {
  instance_id  = "rmq-\${var.team}"
  message_type = "NORMAL"
  ${more}
}`;

const hclGroup = (more: string) => `
resource "${GROUP}" "g" {
  instance_id = "rmq-\${var.team}"
  ${more}
  consume_retry_policy {
    max_retry_times          = 3
    dead_letter_target_topic = "dead"
  }
}`;

function project(module: string, root = "") {
  return folderWith({
    "main.tf": `module "team" {\n  source = "./team"\n  for_each = toset(["a", "b"])\n  team = each.key\n}\n${root}`,
    "team/main.tf": `variable "team" {}\n${module}`,
  });
}

const run = (path: string, against?: string) => check(path, { against, config: false });
const helpsOf = ({ findings }: ReturnType<typeof run>, rule: string) =>
  findings.filter((finding) => finding.rule === rule).map(({ help }) => help);
const codeOf = (help = "") => help.slice(help.indexOf("\n"));

test("a block that is renamed in a module is moved in that module, once for every caller", () => {
  const deployed = project(hclTopic("old"));
  const [help, other] = helpsOf(run(project(hclTopic("new")), deployed), "address-changed");
  expect([help, other]).toEqual([expect.stringContaining("in the source of module.team:"), help]);
  expect(errorsOf(run(project(hclTopic("new") + codeOf(help)), deployed))).toEqual([]);
});

test("a new key is moved in the root module, by its full address", () => {
  const keyed = (key: string) => hclTopic("t", `for_each = toset(["${key}"])\n  topic_name = "dead"`);
  const deployed = project(keyed("old"));
  const helps = helpsOf(run(project(keyed("new")), deployed), "address-changed");
  expect(helps[0]).toContain("in the root module:");
  expect(errorsOf(run(project(keyed("new"), helps.map(codeOf).join("")), deployed))).toEqual([]);
});

test("a key that goes to another block is moved in the root module, since other callers may keep it", () => {
  const blocks = (old: string, now: string) =>
    hclTopic("old", `for_each = toset(${old})\n  topic_name = each.key`) +
    hclTopic("new", `for_each = toset(${now})\n  topic_name = each.key`);
  const deployed = project(blocks('["x"]', "[]"));
  const wanted = blocks('var.team == "a" ? [] : ["x"]', 'var.team == "a" ? ["x"] : []');
  const [help] = helpsOf(run(project(wanted), deployed), "address-changed");
  expect(help).toContain("in the root module:");
  expect(errorsOf(run(project(wanted, codeOf(help)), deployed))).toEqual([]);
});

test("repeated groups are told to depend on the block, by its address in their module", () => {
  const repeated = 'for_each = toset(["x", "y"])\n  consumer_group_id = each.key';
  const [help] = helpsOf(run(project(hclTopic("t") + hclGroup(repeated))), "dead-letter-unordered");
  expect(codeOf(help)).toBe(`\ndepends_on = [${TOPIC}.t]`);
  expect(errorsOf(run(project(hclTopic("t") + hclGroup(repeated + codeOf(help)))))).toEqual([]);
});

test("a near name is suggested even where the topic may exist somewhere else", () => {
  const on = { instance_id: "rmq-1" };
  const document = terraform({
    instances: {},
    topics: { t: topic("DLQ-orders", on) },
    groups: { g: group("g", "DLQ-order", on) },
  });
  expect(checked(document).unchecked).toContainEqual(
    expect.objectContaining({
      rule: "dead-letter-topic-missing",
      reason: expect.stringContaining('did you mean "DLQ-orders"'),
    }),
  );
});

test.each([
  [group("g", "d"), 'give group "g" another dead-letter topic'],
  [group("g", undefined, { lifecycle: { ignore_changes: ["consume_retry_policy"] } }), "ignore_changes"],
])("a group that keeps naming a deleted topic is told what to edit, since no rollout helps: %#", (g, advice) => {
  const against = terraform({ topics: { d: topic("d") }, groups: { g: group("g", "d") } });
  const { help } = findingOf(checked(terraform({ groups: { g } }), { against }), "deletion-order");
  expect(help).toContain(advice);
  expect(help).not.toContain("rollout");
});

describe("a group in a downloaded module", () => {
  const helpWith = (inModule: string, inRoot: string) => {
    const folder = folderWith({
      "main.tf": `variable "team" {\n  default = "a"\n}\nmodule "team" {\n  source = "acme/team/alicloud"\n  team = "a"\n}\n${inRoot}`,
      ".terraform/modules/modules.json": {
        Modules: [{ Key: "team", Source: "registry.terraform.io/acme/team/alicloud", Dir: ".terraform/modules/team" }],
      },
      ".terraform/modules/team/main.tf": `variable "team" {}\n${hclGroup('consumer_group_id = "g"')}${inModule}`,
    });
    return findingOf(run(folder), "dead-letter-unordered").help;
  };

  test("is fixed in the module's call when the topic is outside", () =>
    expect(helpWith("", hclTopic("t"))).toContain("in the call of the group's module"));

  test("needs its topic applied first when that is inside too", () =>
    expect(helpWith(hclTopic("t"), "")).toContain(`terraform apply -target=module.team.${TOPIC}.t`));
});
