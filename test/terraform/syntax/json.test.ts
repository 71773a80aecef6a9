import { evaluate } from "../../../lib/terraform/eval/evaluate";
import { toPlain } from "../../../lib/terraform/eval/plain";
import { EMPTY_SCOPE } from "../../../lib/terraform/eval/scope";
import { jsonBody } from "../../../lib/terraform/syntax/json";
import { asList, asReference } from "../../../lib/terraform/syntax/references";
import type { Expression, Located } from "../../../lib/terraform/syntax/tree";

const bodyOf = (text: string) => jsonBody("main.tf.json", JSON.parse(text), text);
const textAt = (located: Located | undefined) =>
  located?.range?.source.text.slice(located.range.start, located.range.end);
const valueOf = (expression: Expression | undefined) =>
  expression && toPlain(evaluate(expression, EMPTY_SCOPE), () => "unknown");

test("each level of a block may be an object or a list of them", () => {
  const body = bodyOf('{"resource": [{"t": {"a": {}, "b": [{}, {}]}}, {"u": [{"c": {}}, {"d": null}]}]}');
  expect(body.blocks("resource", 2).map(({ labels }) => labels.join("."))).toEqual(["t.a", "t.b", "t.b", "u.c"]);
});

test.each([
  '{"resource": {"t": {"a": {"x": 1}}}, "resource": {"t": {"b": {"x": 2}}}}',
  '{"resource": {"t": {"a": {"x": 1}}, "t" \n : {"b": {"x": 2}}}}',
  '{"resource": {"t\\\\": {"a": {"x": 1}}, "t\\\\": {"b": {"x": 2}}}}',
])("every value of a repeated key counts in %s", (text) => {
  const blocks = bodyOf(text).blocks("resource", 2);
  expect(blocks.map(textAt)).toEqual(['"a": {"x": 1}', '"b": {"x": 2}']);
  expect(blocks.map(({ body }) => valueOf(body.attribute("x")?.expression))).toEqual([1, 2]);
});

test('"//" is a comment in a body, and an ordinary key in a value', () => {
  const body = bodyOf('{"//": "note", "a": {"//": 1}}');
  expect(body.names()).toEqual(["a"]);
  expect(body.attributes().map(({ expression }) => valueOf(expression))).toEqual([{ "//": 1 }]);
});

test("a string is a template, a bare expression or plain text, as the reader asks", () => {
  const body = bodyOf('{"a": {"k${1}": "${1 + 1}", "b": "$${c} \\\\n"}, "depends_on": ["t.a[0]", "${t.b}"]}');
  expect(valueOf(body.attribute("a")?.expression)).toEqual({ k1: 2, b: "${c} \\n" });
  expect(valueOf(body.attribute("a")?.constantExpression)).toEqual({ "k${1}": "${1 + 1}", b: "$${c} \\n" });
  const list = body.attribute("depends_on")?.bareExpression;
  expect(list && asList(list)?.map(asReference)).toEqual([
    ["t", "a", 0],
    ["t", "b"],
  ]);
});

test("equal templates share one tree, and each value is written at its own string", () => {
  const text = '{"a": "x${1}", "b": "x${1}"}';
  const [a, b] = bodyOf(text)
    .attributes()
    .map(({ expression }) => expression);
  expect(a?.kind === "parentheses" && a.inner).toBe(b?.kind === "parentheses" && b.inner);
  expect(b && evaluate(b, EMPTY_SCOPE).marks?.written?.range?.start).toBe(text.lastIndexOf('"x'));
});

test("a long number keeps every digit", () => {
  const { expression } = bodyOf('{"a": 12345678901234567891}').attribute("a") ?? {};
  expect(expression).toMatchObject({ digits: "12345678901234567891" });
});

test("a document in memory has no positions, and what is undefined in it is absent", () => {
  const body = jsonBody("stack", { a: "${1}", b: undefined });
  expect(body.names()).toEqual(["a"]);
  expect(body.attribute("a")?.range).toBeUndefined();
  expect(body.attribute("constructor")).toBeUndefined();
});

test("a mistake is refused at its place in the file", () => {
  expect(() => bodyOf('{\n"a": "hunter2${"}').attribute("a")?.expression).toThrow(
    /^main.tf.json:2:6: in a string, expected an expression$/,
  );
  expect(() => bodyOf('{"resource": {"t": 1}}').blocks("resource", 2)).toThrow(
    'main.tf.json:1:20: expected an object for "t"',
  );
});
