import { check } from "../../../lib/validator";
import { call, topic } from "../../fix/source";
import { folderWith } from "../../support/files";

const TOPIC = "alicloud_rocketmq_topic";
const moved = (from: string, to: string) => `moved {\n  from = ${from}\n  to = ${to}\n}\n`;
const keyed = (label: string, ...keys: string[]) =>
  topic(label, "each.key", `for_each = toset(${JSON.stringify(keys)})`);

function errorsOf(after: Record<string, string>, before: Record<string, string>) {
  const { findings } = check(folderWith(after), { against: folderWith(before), config: false });
  return findings.filter(({ severity }) => severity === "error").map(({ rule, resource }) => `${rule} ${resource}`);
}

// Terraform only warns of such a move, and then destroys what could not move.
describe("a move to a place that is deployed already", () => {
  const twoBlocks = { "main.tf": keyed("old", "a") + keyed("new", "b") };

  test("does not happen for a whole block, although the keys differ", () => {
    const after = { "main.tf": keyed("new", "a", "b") + moved(`${TOPIC}.old`, `${TOPIC}.new`) };
    expect(errorsOf(after, twoBlocks)).toEqual([`address-changed ${TOPIC}.old["a"]`]);
  });

  test("happens for one key that is free", () => {
    const after = { "main.tf": keyed("new", "a", "b") + moved(`${TOPIC}.old["a"]`, `${TOPIC}.new["a"]`) };
    expect(errorsOf(after, twoBlocks)).toEqual([]);
  });

  test("happens from a key to the same block with none", () => {
    const after = { "main.tf": topic("t", '"a"') + moved(`${TOPIC}.t["a"]`, `${TOPIC}.t`) };
    expect(errorsOf(after, { "main.tf": keyed("t", "a") })).toEqual([]);
  });

  test("does not happen for a whole module, although its blocks differ", () => {
    const before = {
      "main.tf": call("old", "", "./a") + call("new", "", "./b"),
      "a/main.tf": topic("a", '"a"'),
      "b/main.tf": topic("b", '"b"'),
    };
    const after = {
      "main.tf": call("new") + moved("module.old", "module.new"),
      "service/main.tf": topic("a", '"a"') + topic("b", '"b"'),
    };
    expect(errorsOf(after, before)).toEqual([`address-changed module.old.${TOPIC}.a`]);
  });
});
