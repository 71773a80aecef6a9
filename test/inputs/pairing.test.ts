import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { check, type CheckOptions } from "../../lib/validator";
import { group, manifest, terraform, topic, topicsNamed } from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { folderWith, RECORDINGS, writeInto } from "../support/files";
import { rendered } from "../support/render";
import { errorsOf } from "../support/verdicts";

const stack = (name: string | undefined, ...topics: string[]) =>
  manifest({ topics: topicsNamed(...topics) }, { stack: name });
const deployed = (name: string, ...topics: string[]) => stateOf(rendered(stack(name, ...topics)));
const plain = (...topics: string[]) =>
  terraform({ topics: Object.fromEntries(topics.map((name) => [name, topic(name)])) });
const recorded = (file: string) => JSON.parse(readFileSync(path.join(RECORDINGS, "detach-and-delete", file), "utf8"));

/** Checks some of the files against others, all named from their folder. */
function checking(
  files: Record<string, object | string>,
  paths: string[],
  against: string[] = [],
  options: CheckOptions = {},
) {
  const folder = folderWith(files);
  const inFolder = (names: string[]) => names.map((name) => path.join(folder, name));
  return check(inFolder(paths), { against: inFolder(against), config: false, ...options });
}

const comparisonsIn = (...args: Parameters<typeof checking>) =>
  Object.fromEntries(checking(...args).stacks.map(({ name, comparedWith }) => [name, comparedWith]));

describe("a report says what each stack was compared with", () => {
  const files = { new: stack("shop", "a"), old: stack("shop", "a"), state: deployed("shop", "a") };

  test.each([
    [[], "nothing", "no change rule ran"],
    [["old"], "configuration", /configuration in .*old/],
    [["state"], "state", /state in .*state/],
    [["old", "state"], "state", /state in .*state/],
  ])("against %j", (against, comparedWith, summary) => {
    expect(checking(files, ["new"], against).stacks).toMatchObject([
      { name: "shop", comparedWith, summary: expect.stringMatching(summary) },
    ]);
  });

  test("a plan with no prior state says so", () => {
    expect(checking({ plan: firstPlanOf(plain("a")) }, ["plan"]).stacks[0]?.summary).toContain("made with no state");
  });
});

describe("a stack is a first deploy only if that is shown", () => {
  const files = { shop: stack("shop", "a"), store: stack("store"), "shop.state": deployed("shop", "a") };

  test("when every baseline belongs to another input", () => {
    expect(comparisonsIn(files, ["shop", "store"], ["shop.state"])).toEqual({ shop: "state", store: "first-deploy" });
  });

  test("and not when a baseline is left over too, which is probably a rename", () => {
    expect(() => checking(files, ["store"], ["shop.state"])).toThrow(/"store" has no baseline.*--first-deploy store/);
    expect(() => checking(files, ["store"], ["shop"])).toThrow("has no baseline");
  });

  test("or when the user says so, and the state is then another team's", () => {
    expect(comparisonsIn(files, ["store"], ["shop.state"], { firstDeploy: "store" })).toEqual({
      store: "first-deploy",
      shop: "other-stack",
    });
    expect(() => checking(files, ["store"], [], { firstDeploy: "stor" })).toThrow('did you mean "store"?');
  });

  test("but not against the stack's own state", () => {
    const dropped = { ...files, shop: stack("shop") };
    expect(errorsOf(checking(dropped, ["shop"], ["shop.state"], { firstDeploy: "shop" }))).toEqual(["data-loss"]);
  });
});

describe("a name binds only if it is stated", () => {
  test("so a lone input and a lone baseline pair when either has none", () => {
    expect(errorsOf(checking({ a: stack(undefined), b: deployed("shop", "t") }, ["a"], ["b"]))).toEqual(["data-loss"]);
    const files = { "main.tf.json": plain(), "terraform.prod.tfstate": stateOf(plain("t")) };
    expect(errorsOf(checking(files, ["main.tf.json"], ["terraform.prod.tfstate"]))).toEqual(["data-loss"]);
  });

  test("and stacks of one name, or of none, pair by their folders", () => {
    for (const [source, state] of [
      [plain, (...topics: string[]) => stateOf(plain(...topics))],
      [(...topics: string[]) => stack("shop", ...topics), (...topics: string[]) => deployed("shop", ...topics)],
    ] as const) {
      const files = {
        "dev/main.json": source("a"),
        "prod/main.json": source(),
        "dev/state.json": state("a"),
        "prod/state.json": state("b"),
      };
      const { findings } = checking(files, ["dev/main.json", "prod/main.json"], ["prod/state.json", "dev/state.json"]);
      expect(findings).toMatchObject([{ rule: "data-loss", stack: "prod", message: expect.stringContaining('"b"') }]);
    }
  });

  test("and it does not guess between two baselines", () => {
    const files = { "main.tf.json": plain(), one: stateOf(plain()), two: stateOf(plain("t")) };
    expect(() => checking(files, ["main.tf.json"], ["one", "two"])).toThrow("has no baseline");
  });
});

describe("stacks have telling names", () => {
  const plan = firstPlanOf(plain("a"));

  test("from their folders, whether they are checked together or not", () => {
    const files = { "dev/plan.json": plan, "prod/tfplan.json": plan };
    expect(Object.keys(comparisonsIn(files, Object.keys(files)))).toEqual(["dev", "prod"]);
    expect(Object.keys(comparisonsIn(files, ["dev/plan.json"]))).toEqual(["dev"]);
  });

  test("from the top of a repository, so that two folders called dev differ", () => {
    const files = { ".git/HEAD": "", "shop/dev/plan.json": plan, "plans/dev.json": plan, "plan.json": plan };
    expect(Object.keys(comparisonsIn(files, Object.keys(files).slice(1)))).toEqual(["shop/dev", "plans/dev", "plan"]);
  });

  test("that differ even for two plans in one file", () => {
    expect(Object.keys(comparisonsIn({ both: JSON.stringify(plan).repeat(2) }, ["both"]))).toHaveLength(2);
  });
});

describe("a baseline is never the input itself", () => {
  test("under any name", () => {
    const folder = folderWith({ "infra/main.tf.json": plain() });
    symlinkSync("infra", `${folder}/link`);
    for (const against of ["infra", "link", "infra/main.tf.json"])
      expect(() => check(`${folder}/infra`, { against: `${folder}/${against}`, config: false })).toThrow(
        "both an input and a baseline",
      );
  });

  test("and in a folder, a state beats the configuration", () => {
    const folder = folderWith({ "main.tf.json": plain(), "terraform.tfstate": stateOf(plain("t")) });
    expect(errorsOf(check(folder, { against: folder, config: false }))).toEqual(["data-loss"]);
    writeInto(folder, { "terraform.tfstate": "" });
    expect(() => check(folder, { against: folder, config: false })).toThrow("both an input and a baseline");
  });
});

describe("a plan and a state", () => {
  const [plan, state] = [recorded("plan.json"), recorded("before.tfstate")];
  const idOf = (type: string) =>
    state.resources.find((each: any) => each.type.endsWith(type)).instances[0].attributes.instance_id;
  const otherTeam = (target?: string) =>
    stateOf(terraform({ instances: {}, groups: { theirs: group("theirs", target, { instance_id: idOf("topic") }) } }));

  test("pair by what they hold, and the other state is another team's", () => {
    expect(comparisonsIn({ mine: plan, a: otherTeam(), b: state }, ["mine"], ["a", "b"])).toEqual({
      mine: "plan",
      a: "other-stack",
    });
  });

  test("whose groups count", () => {
    const { findings } = checking({ mine: plan, a: otherTeam("dlq") }, ["mine"], ["a"]);
    expect(findings.find(({ rule }) => rule === "deletion-order")?.message).toContain('"theirs"');
  });

  const withOneMore = { ...state, resources: [...state.resources, ...otherTeam().resources] };

  test("do not pair when the state holds what the plan does not know", () => {
    expect(() => checking({ plan, withOneMore }, ["plan"], ["withOneMore"])).toThrow(
      "not the state that the plan was made from",
    );
  });

  test("unless the plan's refresh found it deleted", () => {
    const [{ type, instances }] = otherTeam().resources as any;
    const drifted = {
      ...plan,
      resource_drift: [{ type, change: { actions: ["delete"], before: instances[0].attributes } }],
    };
    expect(checking({ drifted, withOneMore }, ["drifted"], ["withOneMore"]).stacks).toHaveLength(1);
  });

  test("are refused when the plan creates what the state holds", () => {
    const files = { blind: firstPlanOf(plain("a")), deployed: stateOf(plain("a", "b")) };
    expect(() => checking(files, ["blind"], ["deployed"])).toThrow(/it creates .* already holds/);
    expect(comparisonsIn(files, ["blind"], ["deployed"], { firstDeploy: "blind" })).toEqual({
      blind: "plan",
      deployed: "other-stack",
    });
  });
});

test.each([
  ["provider schemas", { format_version: "1.0", provider_schemas: {} }],
  ["the result of validate", { format_version: "1.0", valid: true, diagnostics: [] }],
  ["a state with no module", { format_version: "1.0", values: "none" }],
  ["a plan with nothing in it", { resource_changes: null }],
  ["outputs", { instance_id: { value: "rmq-1", type: "string" } }],
  ["an empty object", {}],
])("JSON that holds %s is refused as an input and as a baseline", (_, junk) => {
  const files = { junk, shop: stack("shop") };
  expect(() => checking(files, ["junk"])).toThrow(/junk: it is not a/);
  expect(() => checking(files, ["shop"], ["junk"])).toThrow(/junk: it is not a/);
});

test("what `terraform show -json` prints for an empty state is a state", () => {
  expect(comparisonsIn({ shop: stack("shop"), empty: { format_version: "1.0" } }, ["shop"], ["empty"])).toEqual({
    shop: "state",
  });
});

test("a manifest that is not valid is no baseline", () => {
  expect(() => checking({ shop: stack("shop"), list: { instances: [1] } }, ["shop"], ["list"])).toThrow(
    "not a valid manifest",
  );
});
