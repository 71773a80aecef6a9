import { duration, figure, named, nearest, quote } from "../../lib/support/words";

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

test("a short word may have two slips, and none is looked for among too many or for a long text", () => {
  const many = (count: number) => ["orders", ...Array<string>(count - 1).fill("other")];
  expect([nearest("tgas", ["tags"]), nearest("ordrs", many(500))]).toEqual(["tags", "orders"]);
  expect([nearest("ordrs", many(501)), nearest("x".repeat(161), ["x".repeat(162)])]).toEqual([undefined, undefined]);
});
