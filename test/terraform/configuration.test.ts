import { check, review } from "../../lib/validator";
import { group, instance, INSTANCE, nameOf, ref, terraform, topic, TOPIC } from "../support/builders";
import { fileWith, folderWith } from "../support/files";
import { checked, errorsOf, essenceOf } from "../support/verdicts";

const topicNames = (parts: object) =>
  review(fileWith(terraform(parts)), { config: false }).change.after.topics.map(({ name }) => name);

describe("expressions", () => {
  const locals = {
    name: "orders",
    list: ["a", "b"],
    map: { key: { inner: "deep" }, constructor: "plain" },
    none: null,
    loop: ref("local.loop"),
  };

  test.each([
    ["DLQ-${local.name}", "DLQ-orders"],
    ['${"x-${local.name}-\\"}\\""}', 'x-orders-"}"'],
    ["$${local.name} %%{ if }", "${local.name} %{ if }"],
    ["${local.list[1]}${local.list.0}", "ba"],
    ['${local.map["key"].inner}', "deep"],
    ["${local.map.constructor}", "plain"],
    ['${local.name == "orders" && !(1 > 2) ? "yes" : "no"}', "yes"],
    ["${1 + 2 * 3 - -1}", "8"],
    ['${try(local.map.absent, local.none.deeper, "fallback")}', "fallback"],
    ['${coalesce(local.none, "", "third")}', "third"],
    ['${lookup(local.map, "absent", "other")}', "other"],
    ['${join("-", keys(merge({ b = 1 }, { "a" : 2 })))}', "a-b"],
    ["${upper(element(local.list, 3))}${length(toset([1, 1]))}", "B1"],
    ["${var.name}", "${var.name}"],
    ["DLQ-${var.name}", "DLQ-${var.name}"],
    ["${[for x in local.list : x][0]}", "a"],
    ["${constructor(local.name)}", '${constructor("orders")}'],
    ["${local.loop}", "${local.loop}"],
    ["%{ if true }a%{ endif }", "a"],
  ])("%s is %s", (expression, value) =>
    expect(topicNames({ locals, topics: { t: topic(expression) } })).toEqual([value]),
  );

  test("a variable's default is its value", () => {
    expect(topicNames({ variable: { name: { default: "a" } }, topics: { t: topic(ref("var.name")) } })).toEqual(["a"]);
  });

  test("locals that double at each step, or run very deep, end quickly", () => {
    const chain = (length: number, link: (previous: string) => unknown) => ({
      l0: "ab",
      ...Object.fromEntries(Array.from({ length }, (_, index) => [`l${index + 1}`, link(ref(`local.l${index}`))])),
    });
    expect(() =>
      topicNames({ locals: chain(60, (previous) => previous + previous), topics: { t: topic(ref("local.l60")) } }),
    ).toThrow("limit of 16,000,000 characters");
    expect(
      topicNames({ locals: chain(20_000, (previous) => previous), topics: { t: topic(ref("local.l20000")) } }),
    ).toHaveLength(1);
    expect(() =>
      topicNames({
        locals: chain(60, (previous) => [previous, previous]),
        topics: { t: topic("t", { remark: ref("local.l60") }) },
      }),
    ).toThrow("values in a collection");
    expect(() => topicNames({ topics: { t: topic(ref(`${"(".repeat(50_000)}1${")".repeat(50_000)}`)) } })).toThrow(
      "limit of 200",
    );
  });
});

test("count and for_each are expanded, over other resources too", () => {
  const topics = {
    counted: topic("c${count.index}", { count: "2" }),
    source: topic(ref("each.value"), { for_each: ref('toset(["b", "a"])') }),
    dead: topic("DLQ-${each.value.topic_name}", { for_each: ref(`${TOPIC}.source`) }),
    none: topic("none", { count: 0 }),
  };
  expect(topicNames({ topics })).toEqual(["c0", "c1", "a", "b", "DLQ-a", "DLQ-b"]);
});

test("unknown names of different repetitions are different names", () => {
  expect(
    errorsOf(checked(terraform({ topics: { t: topic(ref("md5(each.key)"), { for_each: { a: 1, b: 2 } }) } }))),
  ).toEqual([]);
  expect(errorsOf(checked(terraform({ topics: { t: topic(ref("var.name"), { for_each: { a: 1, b: 2 } }) } })))).toEqual(
    ["duplicate-resource"],
  );
});

test("two calls of uuid() give two names, but one call that is used twice gives one", () => {
  const named = (name: string) => ({ a: topic(name), b: topic(name) });
  expect(errorsOf(checked(terraform({ topics: named("t-${uuid()}") })))).toEqual([]);
  expect(errorsOf(checked(terraform({ locals: { id: "${uuid()}" }, topics: named("t-${local.id}") })))).toEqual([
    "duplicate-resource",
  ]);
});

test("a reference is followed through a local and a dynamic block", () => {
  const content = {
    retry_policy: "DefaultRetryPolicy",
    max_retry_times: 3,
    dead_letter_target_topic: ref("policy.value.target"),
  };
  const g = group("g", undefined, {
    consume_retry_policy: undefined,
    dynamic: { consume_retry_policy: { for_each: ref("local.policies"), iterator: "policy", content } },
  });
  const parts = {
    locals: { policies: [{ target: nameOf("d") }] },
    topics: { d: topic("d", { message_type: "DELAY" }) },
    groups: { g },
  };
  expect(errorsOf(checked(terraform(parts)))).toEqual(["dead-letter-topic-type"]);
});

describe("other spellings of one configuration", () => {
  const clean = terraform({
    topics: { d: topic("d", { message_type: "DELAY" }) },
    groups: { g: group("g", nameOf("d"), { policy: { max_retry_times: 99 } }) },
  });
  const expected = essenceOf(checked(clean));
  const respell = (change: (key: string, value: any) => unknown) => JSON.parse(JSON.stringify(clean), change);

  test("the clean one has findings to compare", () => expect(expected.findings).toHaveLength(3));

  test("numbers as strings", () =>
    expect(essenceOf(checked(respell((_, value) => (typeof value === "number" ? String(value) : value))))).toEqual(
      expected,
    ));

  test("every block as a list", () => {
    const listed = respell((key, value) =>
      key && typeof value === "object" && !Array.isArray(value) && Number.isNaN(Number(key)) ? [value] : value,
    );
    expect(essenceOf(checked(listed))).toEqual(expected);
    expect(checked(listed).findings[0]?.excerpt).toContain("dead_letter_target_topic");
  });

  test("comments and nulls", () => {
    expect(
      essenceOf(
        checked(
          respell((key, value) =>
            ["resource", TOPIC, "d"].includes(key)
              ? { "//": "note", ...value, ...(key === "d" && { remark: null }) }
              : value,
          ),
        ),
      ),
    ).toEqual(expected);
  });

  test("several files in a folder, with an override", () => {
    const { [INSTANCE]: instances, ...rest } = respell((key, value) =>
      key === "message_type" ? "NORMAL" : value,
    ).resource;
    const files = {
      "a_override.tf.json": { resource: { [TOPIC]: { d: { message_type: "DELAY" } } } },
      "b.tf.json": { resource: rest },
      "c.tf.json": { resource: { [INSTANCE]: instances } },
    };
    expect(essenceOf(check(folderWith(files), { config: false }))).toEqual(expected);
  });
});

test.each(["__proto__", "constructor", "toString", "hasOwnProperty"])("%s is an ordinary name", (name) => {
  const document = JSON.stringify(
    terraform({
      instances: { NAME: instance() },
      topics: { NAME: topic("NAME", { message_type: "DELAY" }) },
      groups: { NAME: group("NAME", nameOf("NAME")) },
    }),
  );
  const report = checked(document.replaceAll(".mq.", ".NAME.").replaceAll("NAME", name));
  expect([errorsOf(report), report.checked]).toEqual([
    ["dead-letter-topic-type"],
    { instances: 1, topics: 1, groups: 1, producers: 0 },
  ]);
});
