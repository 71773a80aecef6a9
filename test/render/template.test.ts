import { toExpression } from "../../lib/render/template";

test.each([
  ['plain "text"\n', '"plain \\"text\\"\\n"'],
  ["a\b\f\\b", '"a\\u0008\\u000c\\\\b"'],
  ["${var.a}", "var.a"],
  ['${lookup({ a = "}" }, "a")}', 'lookup({ a = "}" }, "a")'],
  ['"${upper("a")}"\n$${b} %%{c}', '"\\"${upper("a")}\\"\\n$${b} %%{c}"'],
  ["%{ if var.a ~} b%{ endif }", '"%{ if var.a ~} b%{ endif }"'],
])("the JSON string %j is %s in HCL", (template, expression) => {
  expect(toExpression(template)).toBe(expression);
});
