import fc from "fast-check";
import { InputError } from "../../../lib/support/input-error";
import { commentsOf, parseExpression, parseHcl, parseTemplate } from "../../../lib/terraform/syntax/parse";
import { asReference, referencesOf } from "../../../lib/terraform/syntax/references";
import type { Located } from "../../../lib/terraform/syntax/tree";
import { randomExpressions } from "../eval/random-expressions";

const RUNS = { seed: Number(process.env.GRAMMAR_SEED ?? 1), numRuns: Number(process.env.GRAMMAR_RUNS ?? 3000) };

const textAt = (located: Located | undefined) =>
  located?.range?.source.text.slice(located.range.start, located.range.end);

const SAMPLE = `# 订单 topics
resource "alicloud_rocketmq_topic" orders { // the main one
  topic_name = "orders-\${var.环境}" /* inline */
  remark     = "# not a comment"
  tags = {
    a = 1 + 2 * 3 # sum
  }
  lifecycle { prevent_destroy = true }
  empty {}
}
`;

describe.each([
  ["as it is", SAMPLE],
  ["with CRLF", SAMPLE.replaceAll("\n", "\r\n")],
  ["with a byte order mark", `\uFEFF${SAMPLE}`],
  ["without the last line ending", SAMPLE.trimEnd()],
])("a file %s", (_, text) => {
  const [block] = parseHcl("main.tf", text).blocks("resource", 2);

  test("gives its blocks and attributes", () => {
    expect(block?.labels).toEqual(["alicloud_rocketmq_topic", "orders"]);
    expect(block?.body.names()).toEqual(["topic_name", "remark", "tags", "lifecycle", "empty"]);
    expect(block?.body.attribute("lifecycle")).toBeUndefined();
    expect(block?.body.blocks("lifecycle", 0)[0]?.body.attribute("prevent_destroy")?.expression).toMatchObject({
      value: true,
    });
  });

  test("has ranges that cover exactly what was written", () => {
    expect(textAt(block)).toMatch(/^resource .*\}$/s);
    expect(textAt(block?.body.attribute("topic_name"))).toBe('topic_name = "orders-${var.环境}"');
    expect(textAt(block?.body.locate("lifecycle"))).toBe("lifecycle { prevent_destroy = true }");
    const tags = block?.body.attribute("tags")?.expression;
    expect(tags?.kind === "object" && textAt(tags.entries[0]?.value)).toBe("1 + 2 * 3");
  });

  test("lists each comment once", () => {
    const comments = commentsOf("main.tf", text).map((range) => textAt({ range }));
    expect(comments).toEqual(["# 订单 topics", "// the main one", "/* inline */", "# sum"]);
  });
});

test("a body with many items finds each of them", () => {
  const lines = Array.from({ length: 40 }, (_, index) => `a${index} = ${index}\nb "${index}" {}\n`).join("");
  const body = parseHcl("main.tf", lines);
  expect(body.attribute("a39")?.expression).toMatchObject({ digits: "39" });
  expect(body.blocks("b", 1)).toHaveLength(40);
  expect(() => parseHcl("main.tf", `${lines}a3 = 1`)).toThrow("main.tf:81:1: this argument is already set");
});

test.each([
  ['password = "hunter2', "1:20: expected a closing quote on the same line"],
  ['password "hunter2"', '1:19: expected "=" for an argument, or "{" for a block'],
  ["password = hunter2 hunter2", "1:20: expected a new line"],
  ["a =\n1", "1:4: expected an expression"],
  ["a = 1 +\n2", "1:8: expected an expression"],
  ["a = [1 2]", '1:8: expected a comma or a closing "]"'],
  ["a = f(1", '1:8: expected a comma or a closing ")"'],
  ["a = { b = 1 c = 2 }", '1:13: expected a comma, a new line or a closing "}"'],
  ["a = { b }", '1:9: expected "=" after the key'],
  ["a = b ? 1", '1:10: expected ":" and the result for false'],
  ["a = b.", "1:6: expected an attribute name after the dot"],
  ["a = [for x of y : x]", '1:12: expected "in"'],
  ['a = "\\d"', "1:7: expected n, r, t"],
  ['a = "${b"', '1:9: expected a closing "}"'],
  ['a = "%{ if b }c"', "1:17: expected %{ endif }"],
  ['a = "%{ endfor }"', "1:6: expected an if or for directive before this one"],
  ["a = <<E\nhunter2\n", "3:1: expected the line that ends the heredoc"],
  ["a {\n  b = 1\n", '3:1: expected an argument, a block or a closing "}"'],
  ["a { b = 1, c = 2 }", '1:10: expected "}", since a block on one line holds one argument'],
  ["a = 1\r\n}", "2:1: expected an argument or a block"],
  ["a = 1\na = 2", "2:1: this argument is already set"],
  ["/* hunter2", '1:1: expected "*/" to close this comment'],
])("%j is refused with its place, and nothing of it is quoted", (text, message) => {
  const parse = () => parseHcl("main.tf", text);
  expect(parse).toThrow(InputError);
  expect(parse).toThrow(`main.tf:${message}`);
  expect(parse).not.toThrow("hunter2");
});

test("a block with the wrong number of labels is refused", () => {
  const body = parseHcl("main.tf", '\nresource "a" {}');
  expect(() => body.blocks("resource", 2)).toThrow('main.tf:2:1: expected 2 labels after "resource"');
});

test.each([
  ["lists", "[", "1", "]"],
  ["objects", "{ a = ", "1", "}"],
  ["calls", "f(", "1", ")"],
  ["indexes", "a[", "1", "]"],
  ["templates", '"${', "1", '}"'],
  ["negations", "!", "a", ""],
  ["conditionals", "a ? b : ", "c", ""],
  ["splats", "", "a", "[*]"],
  ["loops", "[for a in b : ", "a", "]"],
  ["heredocs", "<<E\n${", "1", "}\nE\n"],
])("%s may be nested deeply, but not without end", (_, open, middle, close) => {
  const nested = (depth: number) => parseHcl("main.tf", `a = ${open.repeat(depth)}${middle}${close.repeat(depth)}`);
  expect(nested(190).names()).toEqual(["a"]);
  expect(() => nested(100_000)).toThrow("nested deeper than the limit of 200");
});

test("blocks and directives have the same limit", () => {
  expect(() => parseHcl("main.tf", "a {\n".repeat(100_000))).toThrow("limit of 200");
  expect(() => parseTemplate("a.tftpl", "%{ if a }".repeat(10_000))).toThrow("limit of 200");
});

test("a long run of operators or attributes is no nesting", () => {
  expect(referencesOf(parseExpression("a", `a${" + a.b * 2".repeat(20_000)}`))).toHaveLength(20_001);
  expect(asReference(parseExpression("a", `a${".b".repeat(20_000)}`))).toHaveLength(20_001);
});

test.each([
  ['a.b[0]["c"].d', [["a", "b", 0, "c", "d"]]],
  [
    "a.b[c.d].e",
    [
      ["a", "b"],
      ["c", "d"],
    ],
  ],
  ["a.b[*].c[d]", [["a", "b"], ["d"]]],
  ["[for k, v in v.all : f(k, v.x, w) if k]", [["v", "all"], ["w"]]],
  ['"a.b %{ for x in c }${x}${d}%{ endfor }"', [["c"], ["d"]]],
  ["{ a = b, (c) = !d ? e : null }", [["b"], ["c"], ["d"], ["e"]]],
])("%s refers to %j", (text, references) => {
  expect(referencesOf(parseExpression("a", text))).toEqual(references);
});

test("only a name with constant steps is a reference by itself", () => {
  expect(asReference(parseExpression("a", 'module.a["b"]'))).toEqual(["module", "a", "b"]);
  expect(asReference(parseExpression("a", "module.a[b]"))).toBeUndefined();
});

describe("any text is parsed, or refused as bad input", () => {
  const piece = fc.constantFrom(
    ...'a for in if else endif endfor null 1 1.5e3 . .. ... * " \\ \\u ${ %{ $ % ~ { } [ ] ( ) , : :: ? = => == ! - < << <<- E # // /* */ é 😀 \ud800 \0'.split(
      " ",
    ),
    ...[" ", "\n", "\r\n", "\r", "\t"],
  );
  const isHandled = (text: string) => {
    for (const parse of [parseHcl, parseExpression, parseTemplate]) {
      try {
        parse("main.tf", text);
      } catch (error) {
        if (!(error instanceof InputError) || !/^main\.tf:\d+:\d+: /.test(error.message)) throw error;
      }
    }
    return true;
  };

  test("made of random pieces", () => {
    const texts = fc.tuple(fc.constantFrom("", "a = ", 'a = "', "a = <<E\n"), fc.array(piece, { maxLength: 30 }));
    expect(
      fc.check(
        fc.property(texts, ([start, pieces]) => isHandled(start + pieces.join(""))),
        RUNS,
      ).counterexample,
    ).toBeNull();
  });

  test("made by damaging valid source", () => {
    const valid = fc.constantFrom(SAMPLE, ...randomExpressions(RUNS.seed, 200).map((text) => `a = ${text}`));
    const property = fc.property(valid, fc.nat(), fc.nat(3), piece, (text, place, removed, inserted) => {
      const at = place % text.length;
      return isHandled(text.slice(0, at) + inserted + text.slice(at + removed));
    });
    expect(fc.check(property, RUNS).counterexample).toBeNull();
  });
});
