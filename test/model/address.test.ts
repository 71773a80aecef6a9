import {
  areInSiblingModules,
  blockOf,
  formatKey,
  isWithin,
  keyOf,
  moduleOf,
  moduleSteps,
} from "../../lib/model/address";

test("addresses, whose keys may hold anything", () => {
  const address = 'module.a["x.y]\\""].module.b[12].type.name["module.c."]';
  expect([blockOf(address), moduleOf(address), keyOf(address)]).toEqual([
    "module.a.module.b.type.name",
    'module.a["x.y]\\""].module.b[12].',
    '["module.c."]',
  ]);
  expect([formatKey(undefined), formatKey(0), formatKey("${a}")]).toEqual(["", "[0]", '["$${a}"]']);
  expect(["t.a", "t.a[0]", "t.a.id", "t.ab", "u.a"].map((each) => isWithin(each, "t.a"))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
  expect(
    ["module.m[1].t.b", "module.m[0].t.b", "module.n[1].t.b"].map((other) =>
      areInSiblingModules("module.m[0].t.a", other),
    ),
  ).toEqual([true, false, false]);
});

test("a root resource, or text that only looks like an address, has no module and no key", () => {
  expect(["type.name", "module."].map(moduleOf)).toEqual(["", ""]);
  expect([moduleSteps("type.name"), moduleSteps("module."), keyOf("type.name]")]).toEqual([[], [], ""]);
});
