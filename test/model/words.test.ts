import { areInSiblingModules, blockOf, formatKey, isWithin, keyOf, moduleOf } from "../../lib/model/address";
import { duration, figure, named, nearest, quote } from "../../lib/model/words";

test("figures and durations", () => {
  expect([0, 999, 1234567.891].map(figure)).toEqual(["0", "999", "1,234,567.89"]);
  expect([620, 1000, 15_809.6, 60_000, 17_140_000, 7_200_000].map(duration)).toEqual([
    "620 ms",
    "1 s",
    "15.81 s",
    "1 min",
    "4 h 45 min 40 s",
    "2 h",
  ]);
});

test("long names and lists are cut", () => {
  expect([quote("x".repeat(160)).length, quote("x".repeat(9999)).length]).toEqual([162, 163]);
  expect(
    named(
      "topic",
      [..."gfedcba"].map((name) => ({ name })),
    ),
  ).toBe('topics "a", "b", "c", "d", "e" and 2 more');
});

test.each([
  ["maxRetryTime", "maxRetryTimes"],
  ["MAX_RETRY_TIMES", "maxRetryTimes"],
  ["retries", undefined],
  ["topcs", "topics"],
  ["ab", "abc"],
  ["a", undefined],
])("the word nearest to %s is %s", (word, meant) =>
  expect(nearest(word, ["topics", "maxRetryTimes", "abc"])).toBe(meant),
);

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
