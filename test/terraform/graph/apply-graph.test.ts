import type { ApplyStep } from "../../../lib/model/apply-graph";
import type { Dependencies, PlannedChange, Resource, Stack } from "../../../lib/model/resource";
import { GROUP, TOPIC } from "../../../lib/model/resource-types";
import { PredictedApplyGraph } from "../../../lib/terraform/graph/apply-graph";
import { StepGraph } from "../../../lib/terraform/graph/step-graph";

interface Described {
  action: PlannedChange["action"];
  /** Null when the input does not show it. */
  late?: boolean | null;
  refers?: string[];
  recorded?: string[];
}

/** A stack from what happens at each address. `locals` are nodes that only pass references on. */
function stackOf(described: Record<string, Described>, locals: Record<string, string[]> = {}) {
  const withoutKeys = (address: string) => address.replace(/\[.*?\]/g, "");
  const refers = new Map(Object.entries(described).map(([address, each]) => [withoutKeys(address), each.refers ?? []]));
  const visited: string[] = [];
  const graph = {
    edgesOf: (node: string) => (visited.push(node), locals[node] ?? refers.get(withoutKeys(node)) ?? []),
  };
  const references = {
    dependsOn: () => false,
    configured: (address: string): Dependencies => ({ nodes: refers.get(withoutKeys(address)) ?? [], graph }),
    recorded: (address: string): Dependencies => ({ nodes: described[address]?.recorded ?? [] }),
    otherChanges: () => [],
  };
  const resources: Resource[] = [];
  const stack = { kind: "configuration", resources, references } as unknown as Stack;
  for (const [address, { action, late = false }] of Object.entries(described)) {
    const [type] = address.split(".");
    resources.push({ stack, type, address, action, createBeforeDestroy: late ?? undefined } as Resource);
  }
  const byAddress = new Map(resources.map((resource) => [resource.address, resource]));
  const stepOf = (text: string): ApplyStep => {
    const [operation, address = ""] = text.split(" ");
    return { operation: operation as ApplyStep["operation"], resource: byAddress.get(address) as Resource };
  };
  const applyGraph = new PredictedApplyGraph();
  const order = (first: string, second: string) => {
    const result = applyGraph.order(stepOf(first), stepOf(second));
    return result.answer === "yes" ? "yes" : `${result.answer}: ${result.reason}`;
  };
  return { stack, order, stepOf, visited };
}

const OPPOSITE = "no: opposite-order";
const UNORDERED = "no: no-dependency";

describe("x.b depends on x.a", () => {
  test.each<[Described, Described, string, string, string]>([
    [{ action: "create" }, { action: "create" }, "write x.a", "write x.b", "yes"],
    [{ action: "delete" }, { action: "delete" }, "destroy x.b", "destroy x.a", "yes"],
    [{ action: "delete" }, { action: "update" }, "write x.b", "destroy x.a", OPPOSITE],
    [{ action: "delete", late: true }, { action: "update" }, "write x.b", "destroy x.a", "yes"],
    [
      { action: "delete", late: null },
      { action: "update" },
      "write x.b",
      "destroy x.a",
      "unknown: lifecycle-not-shown",
    ],
    [{ action: "delete", late: null }, { action: "delete", late: null }, "destroy x.b", "destroy x.a", "yes"],
    [{ action: "update" }, { action: "delete" }, "destroy x.b", "write x.a", "yes"],
    [{ action: "update" }, { action: "delete", late: true }, "destroy x.b", "write x.a", OPPOSITE],
    [{ action: "replace" }, { action: "keep" }, "destroy x.a", "write x.a", "yes"],
    [{ action: "replace", late: true }, { action: "keep" }, "destroy x.a", "write x.a", OPPOSITE],
    [{ action: "delete" }, { action: "replace", late: true }, "destroy x.b", "destroy x.a", "no: cycle"],
  ])("with %j and %j, is %s before %s? %s", (a, b, first, second, expected) => {
    const refers = b.action === "delete" || a.action === "delete" ? [] : ["x.a"];
    expect(stackOf({ "x.a": a, "x.b": { ...b, refers, recorded: ["x.a"] } }).order(first, second)).toBe(expected);
  });
});

test("an order can hold by way of a third resource, but only one that changes", () => {
  const through = (action: Described["action"]) =>
    stackOf(
      {
        "x.group": { action: "delete", recorded: ["x.third"] },
        "x.third": { action },
        "x.topic": { action: "replace", late: true, refers: ["local.ids"] },
      },
      { "local.ids": ["x.third"] },
    ).order("destroy x.group", "destroy x.topic");
  expect([through("update"), through("keep")]).toEqual(["yes", UNORDERED]);
});

test("a hidden create_before_destroy on the topic alone may put it after a group, by way of their instance", () => {
  const orderWith = (action: Described["action"]) =>
    stackOf({
      "x.instance": { action },
      [`${GROUP}.g`]: { action: "delete", late: null, recorded: ["x.instance"] },
      [`${TOPIC}.t`]: { action: "delete", late: null, recorded: ["x.instance"] },
    }).order(`destroy ${GROUP}.g`, `destroy ${TOPIC}.t`);
  expect([orderWith("update"), orderWith("keep")]).toEqual(["unknown: lifecycle-not-shown", UNORDERED]);
});

test("a reference passes through a resource that does not change", () => {
  const { order } = stackOf({
    "x.a": { action: "create" },
    "x.b": { action: "keep", refers: ["x.a"] },
    "x.c": { action: "create", refers: ["x.b"] },
  });
  expect(order("write x.a", "write x.c")).toBe("yes");
});

test("a constant key orders only that key, unless that key has no step", () => {
  const keyed = (action: Described["action"]) =>
    stackOf({
      'x.a["one"]': { action },
      'x.a["two"]': { action: "create" },
      "x.b": { action: "create", refers: ['x.a["one"]'] },
    }).order('write x.a["two"]', "write x.b");
  expect([keyed("create"), keyed("keep")]).toEqual([UNORDERED, "yes"]);
});

test("there is no edge between two instances of one module", () => {
  const dependent: Described = { action: "delete", recorded: ["module.m.x.a"] };
  const { order } = stackOf({
    "module.m[0].x.a": { action: "delete" },
    "module.m[0].x.b": dependent,
    "module.m[1].x.b": dependent,
    "module.other[1].x.b": dependent,
  });
  const dependents = ["module.m[0]", "module.m[1]", "module.other[1]"];
  expect(dependents.map((module) => order(`destroy ${module}.x.b`, "destroy module.m[0].x.a"))).toEqual([
    "yes",
    UNORDERED,
    "yes",
  ]);
});

test("steps in two stacks have no order", () => {
  const [one, other] = [stackOf({ "x.a": { action: "delete" } }), stackOf({ "x.b": { action: "delete" } })];
  expect(new PredictedApplyGraph().order(one.stepOf("destroy x.a"), other.stepOf("destroy x.b"))).toEqual({
    answer: "no",
    reason: "other-stack",
  });
});

test("a chain of 20,000 replacements is walked a fixed number of times, with no recursion", () => {
  const length = 20_000;
  const link = (index: number): [string, Described] => [
    `x.r${index}`,
    { action: "replace", refers: index ? [`x.r${index - 1}`] : [] },
  ];
  const { stack, stepOf, visited } = stackOf(Object.fromEntries(Array.from({ length }, (_, index) => link(index))));
  const graph = new StepGraph(stack, stack.resources);
  expect(graph.waitsFor(stepOf("destroy x.r0"), stepOf(`destroy x.r${length - 1}`))).toBe(true);
  expect(visited.length).toBeLessThan(5 * length);
});
