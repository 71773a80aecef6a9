import { isZero, stringsOf } from "../../lib/model/values";

test("what the provider cannot tell from an omission", () => {
  expect([[], {}, "", 0, false, null].filter((value) => !isZero(value))).toEqual([]);
  expect([[0], { a: 0 }, "0"].filter(isZero)).toEqual([]);
});

test("only the strings of a list are taken", () => expect(stringsOf(["a", 1, null, ["b"]])).toEqual(["a"]));
