import { InputError } from "../../../lib/support/input-error";
import { EvaluationError } from "../../../lib/terraform/eval/errors";
import { evaluate, evaluateOrUnknown } from "../../../lib/terraform/eval/evaluate";
import { identityOf } from "../../../lib/terraform/eval/identity";
import { deepMarksOf, marked } from "../../../lib/terraform/eval/marks";
import { toPlain } from "../../../lib/terraform/eval/plain";
import { withName, type Scope } from "../../../lib/terraform/eval/scope";
import { STRING } from "../../../lib/terraform/eval/types";
import { unknownValue } from "../../../lib/terraform/eval/unknown";
import type { LazyObject, Value } from "../../../lib/terraform/eval/value";
import { stringValue } from "../../../lib/terraform/eval/values";
import { parseExpression } from "../../../lib/terraform/syntax/parse";

const ORIGIN = { address: "topic.dead", attribute: "topic_name" };
const variable = (name: string) => unknownValue(`var.${name}`, { kind: "variable", name: `var.${name}` });

const topic: LazyObject = {
  kind: "lazy",
  attribute(name) {
    if (name === "topic_name") return marked(stringValue("DLQ"), { origin: ORIGIN });
    if (name === "missing") return undefined;
    throw new Error(`${name} was not needed`);
  },
  whole: () => unknownValue("topic.dead", { kind: "resource", name: "topic.dead" }),
};

const NAMES: Record<string, Value> = {
  topic,
  a: variable("a"),
  b: variable("b"),
  id: unknownValue("instance.id", { kind: "resource", name: "instance" }, { isNew: true, type: STRING }),
  secret: marked(stringValue("hunter2"), { isSensitive: true }),
  preset: marked(stringValue("dev"), { defaults: ["var.preset"] }),
};
const SCOPE: Scope = { lookUp: (name) => NAMES[name] };

const valueOf = (text: string, scope = SCOPE) => evaluate(parseExpression("main.tf", text), scope);
const plainOf = (text: string) => toPlain(valueOf(text), ({ template }) => `unknown ${template}`);

describe("an unknown", () => {
  test.each([
    ['"DLQ-${a}"', "DLQ-${var.a}"],
    ['format("DLQ-%s-%02d", a, 1)', "DLQ-${var.a}-01"],
    ['join("-", ["x", a.name])', "x-${var.a.name}"],
    ['lower(a["b c"])', '${lower(var.a["b c"])}'],
    ['a ? "x" : "y"', '${(var.a ? "x" : "y")}'],
    [
      'jsonencode([{ topic = "DLQ-${a}", instanceId = id }])',
      '[{"instanceId":"${instance.id}","topic":"DLQ-${var.a}"}]',
    ],
  ])("%s reads as %s", (text, template) => {
    expect(valueOf(text)).toMatchObject({ kind: "unknown", template });
  });

  test.each([
    ['"x-${a}-y"', 'format("%s-y", "x-${a}")'],
    ['"${a}"', "a"],
    ["a.b", 'a["b"]'],
    ["lower(a)", 'lower(["x", a][1])'],
    ["[for x in a : x.name]", "[for x in (a) : x.name]"],
  ])("%s is the same value as %s", (one, other) => {
    expect(identityOf(valueOf(one))).toBe(identityOf(valueOf(other)));
  });

  test.each([
    ["lower(a)", "lower(b)"],
    ['cidrsubnet("10.0.0.0/8", 8, 1)', 'cidrsubnet("10.0.0.0/8", 8, 2)'],
    ['"${a}x"', '"x${a}"'],
    ['"x${a}${b}"', '"x$${var.a}${b}"'],
    ['try(a.b, "x")', 'try(a.b, "y")'],
    ["toset(a)", "a"],
    ["[for x in a : x.name]", "[for x in a : x.type]"],
    ["[for x in a : [for y in a : x]]", "[for x in a : [for y in a : y]]"],
    ["[for x in a : [for y in a : x]]", "[for y in a : [for x in a : x]]"],
    ["[for x in [1, 2] : x if a]", "[for x in [1, 3] : x if a]"],
    ["a[*].name", "a[*].type"],
    ['"%{ for x in a }${x}%{ endfor }"', '"%{ for x in a }${x},%{ endfor }"'],
    ["uuid()", "uuid()"],
  ])("%s may differ from %s", (one, other) => {
    expect(identityOf(valueOf(one))).not.toBe(identityOf(valueOf(other)));
  });

  test("names what to supply", () => {
    const causesOf = (text: string) => (valueOf(text) as any).causes.map(({ name }: any) => name);
    expect(causesOf('upper("${a}-${b.c}-${a}")')).toEqual(["var.a", "var.b"]);
    expect(causesOf('upper(cidrhost("10.0.0.0/8", 1))')).toEqual(["cidrhost"]);
    expect(causesOf('file("topics.yaml")')).toEqual(["topics.yaml"]);
  });

  test("stays new in a template, but not through a function that could give anything", () => {
    expect(valueOf('"${id}:orders"')).toMatchObject({ isNew: true });
    expect(valueOf("substr(id, 0, 3)")).toMatchObject({ isNew: false });
  });

  test.each([
    ["length([a, b])", 2],
    ["keys(merge({ x = a }, { y = b }))", ["x", "y"]],
    ["{ for k, v in { x = a } : k => 1 }", { x: 1 }],
    ["a && false", false],
    ['a ? "x" : "x"', "x"],
    ["id != null", true],
    ['try([a, "x"][1], "y")', "x"],
    ['contains([a, "x"], "x")', true],
    ["can([a][0])", true],
  ])("does not hide that %s is %j", (text, value) => {
    expect(plainOf(text)).toEqual(value);
  });

  test.each([
    "can(a.b)",
    'try([a.b, "x"][1], "y")',
    "a == null",
    'length(toset([a, "x"]))',
    "length(flatten([a]))",
    "a ? [][0] : 1",
    'lookup({ x = "known", y = id }, "x")',
  ])("leaves %s open", (text) => expect(valueOf(text).kind).toBe("unknown"));
});

describe("an error", () => {
  test("has the place of what failed, and quotes no value", () => {
    const fail = () => valueOf("[1, { x = 1 }[secret]]");
    expect(fail).toThrow(EvaluationError);
    expect(fail).toThrow(
      expect.objectContaining({ at: expect.objectContaining({ range: expect.objectContaining({ start: 4 }) }) }),
    );
    expect(fail).not.toThrow("hunter2");
  });

  test("can become an unknown that equals no other", () => {
    const [one, other] = [1, 2].map(() => evaluateOrUnknown(parseExpression("main.tf", "[][0]"), SCOPE)) as [
      Value,
      Value,
    ];
    expect(one).toMatchObject({ causes: [{ kind: "error" }] });
    expect(identityOf(one)).not.toBe(identityOf(other));
  });
});

describe("marks", () => {
  test.each([
    "topic.topic_name",
    '"${topic.topic_name}"',
    "[for t in { x = topic } : t.topic_name][0]",
    'merge({ x = topic }, {})["x"].topic_name',
    "values(tomap({ x = topic }))[*].topic_name",
    "true ? topic.topic_name : null",
    '(true ? topic : null)["topic_name"]',
    "try(topic.missing, topic.topic_name)",
    'coalesce("", lookup(topic, "topic_name", ""))',
    "element(concat(flatten([[topic]])[*].topic_name, [1]), 0)",
    "one(toset([tostring(topic.topic_name)]))",
  ])("%s is still the topic's name, and asks for no other attribute", (text) => {
    const value = valueOf(text);
    expect(("items" in value ? value.items[0] : value)?.marks?.origin).toEqual(ORIGIN);
  });

  test.each(['"${topic.topic_name}-x"', "lower(topic.topic_name)", 'topic.topic_name == "DLQ" ? "DLQ" : ""'])(
    "%s is not",
    (text) => {
      expect(valueOf(text).marks?.origin).toBeUndefined();
    },
  );

  test.each([
    ['{ x = { name = "orders" } }.x.name', '"orders"'],
    ['[for k, v in { x = "value" } : k][0]', '"value"'],
    ['false ? "a" : lookup({}, "b", "fallback")', '"fallback"'],
    ['[upper("a")][0]', 'upper("a")'],
  ])("%s was written at %s", (text, written) => {
    const range = valueOf(text).marks?.written?.range;
    expect(text.slice(range?.start, range?.end)).toBe(written);
  });

  test.each([
    '"x-${@}"',
    "upper(@)",
    '@ == "" ? 1 : 2',
    "{ dev = 1, hunter2 = 2 }[@]",
    "[for k, v in { (@) = 1 } : k]",
    "length(@)",
    'join("", [@, a])',
    "[for x in [1] : x if @ != 1]",
    'split("e", @)[0]',
    "jsonencode([@])",
    "length(compact([@]))",
  ])("%s is sensitive, or rests on a default, if its input does", (text) => {
    expect(deepMarksOf(valueOf(text.replace("@", "secret")))?.isSensitive).toBe(true);
    expect(deepMarksOf(valueOf(text.replace("@", "preset")))?.defaults).toEqual(["var.preset"]);
  });

  test.each([
    'merge({ x = secret, y = preset }, { z = "z" }).z',
    'lookup({ x = secret, z = "z" }, "z")',
    'concat([secret], ["z"])[1]',
    "nonsensitive(secret)",
  ])("%s has neither mark", (text) => {
    expect(deepMarksOf(valueOf(text))).toBeUndefined();
  });

  test.each([
    '"${secret}-${a}"',
    "replace(a, secret, 1)",
    "jsonencode([secret, a])",
    "a[secret]",
    'upper("${secret}${a}")',
    "file(secret)",
    'format("${secret}%s", a)',
    '[for x in sensitive(["hunter2"]) : "${x}${a}"]',
    "{ (secret) = a, (b) = 1 }",
    "cidrhost({ (secret) = 1 })",
  ])("the unknown %s holds no secret", (text) =>
    expect(JSON.stringify(valueOf(text), (key, value) => (key === "written" ? undefined : value))).not.toContain(
      "hunter2",
    ),
  );
});

describe("an expression that explodes is refused at a limit", () => {
  const thousand = "range(1000)";

  test.each([
    [`[for x in ${thousand} : [for y in ${thousand} : sha256(format("%999999s", ""))]]`, "steps to evaluate"],
    [`setproduct(${thousand}, ${thousand}, ${thousand})`, "values in a collection"],
    ['try(format("%999999999s", ""), 1)', "characters in a string"],
    ['replace(format("%99999s", ""), " ", format("%99999s", ""))', "characters in a string"],
    ['indent(999999999, "\\n")', "characters in a string"],
  ])("%s", (text, unit) => {
    const explode = () => valueOf(text);
    expect(explode).toThrow(InputError);
    expect(explode).toThrow(new RegExp(`^main.tf:1:1: an expression needs more than the limit of [\\d,]+ ${unit}$`));
  });

  const repeated = (text: string, start: Value, times: number) => {
    let value = start;
    for (let step = 0; step < times; step++) value = valueOf(text, withName(SCOPE, "last", value));
    return value;
  };

  test.each([
    ["[last, last]", "values in a collection"],
    ['"${last}${last}"', "characters in a string"],
    ["[last]", "levels of nested values"],
  ])("%s, fed with its own result", (text, unit) => {
    expect(() => repeated(text, stringValue("x"), 1000)).toThrow(unit);
  });

  test.each(['"${last}${last}"', "max(last, last)", "last * last"])("%s, fed with an unknown, stays small", (text) => {
    expect(
      JSON.stringify(repeated(text, variable("a"), 200), (key, value) => (key === "written" ? undefined : value))
        .length,
    ).toBeLessThan(20_000);
  });

  test("YAML whose aliases multiply", () => {
    const levels = Array.from({ length: 40 }, (_, index) => `- &a${index + 1} [*a${index}, *a${index}]\\n`);
    expect(() => valueOf(`yamldecode("- &a0 x\\n${levels.join("")}")`)).toThrow("values in a collection");
  });
});
