import { group, instance, ref, terraform } from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { checked, outcomes } from "../support/verdicts";

const withGroup = (more: object, parts: object = {}) =>
  terraform({ groups: { g: group("g", undefined, more) }, ...parts });
const [WARNS, UNCHECKED] = [["warning group.g"], ["unchecked group.g"]];

describe("retry-count-omitted", () => {
  const of = (input: object) => outcomes(checked(input), "retry-count-omitted");
  const counting = (max_retry_times: unknown) => withGroup({ policy: { max_retry_times } });
  const deployedPlan = (document: object) => {
    const plan = firstPlanOf(document);
    const values = stateOf(document).resources[1]?.instances[0].attributes;
    plan.resource_changes[1].change = { actions: ["no-op"], before: values, after: values };
    return plan;
  };

  test.each([
    [undefined, WARNS],
    [null, WARNS],
    [0, []],
    ["16", []],
    [ref("var.retries"), []],
  ])("%j gives %j", (count, expected) => expect(of(counting(count))).toEqual(expected));

  test("a later plan tells an omission from a 0 by its configuration", () => {
    expect(of(deployedPlan(counting(undefined)))).toEqual(WARNS);
    expect(of(deployedPlan(counting(0)))).toEqual([]);
  });

  test("a state cannot tell", () => expect(of(stateOf(counting(undefined)))).toEqual([]));
});

test.each([
  ["Concurrently", "DefaultRetryPolicy", []],
  ["Orderly", "FixedRetryPolicy", []],
  ["Concurrently", "FixedRetryPolicy", WARNS],
  ["Orderly", "DefaultRetryPolicy", WARNS],
  ["Concurrently", "BackoffRetryPolicy", WARNS],
  [undefined, "DefaultRetryPolicy", WARNS],
  ["Orderly", undefined, WARNS],
  ["Orderly", "NoSuchPolicy", []],
  ["Sideways", "FixedRetryPolicy", []],
  [ref("var.order"), "FixedRetryPolicy", UNCHECKED],
  ["Orderly", ref("var.policy"), UNCHECKED],
])("%s delivery with %s gives %j", (delivery_order_type, retry_policy, expected) => {
  expect(
    outcomes(checked(withGroup({ delivery_order_type, policy: { retry_policy } })), "retry-policy-mismatch"),
  ).toEqual(expected);
});

test("an omitted order is reported only for a group that is being created, and has a policy", () => {
  const mismatch = (document: object, against?: object) =>
    outcomes(checked(document, { against }), "retry-policy-mismatch");
  const omitting = withGroup({ delivery_order_type: undefined });
  expect(mismatch(omitting, stateOf(omitting))).toEqual([]);
  expect(mismatch(withGroup({ consume_retry_policy: undefined }))).toEqual([]);
});

describe("retry-outlives-retention", () => {
  const of = (max_retry_times: unknown, hours: unknown, more: object = {}) => {
    const instances = { mq: instance({ product: { message_retention_time: hours } }) };
    return outcomes(
      checked(withGroup({ policy: { max_retry_times }, ...more }, { instances })),
      "retry-outlives-retention",
    );
  };

  test("49 retries take 70.8 hours, and 50 take 72.8", () => {
    expect(of(49, 72)).toEqual([]);
    expect(of(50, 72)).toEqual(WARNS);
  });

  test("ordered retries are quick", () => expect(of(1000, 24, { delivery_order_type: "Orderly" })).toEqual([]));

  test("what is unknown is listed only when it could matter", () => {
    expect(of(ref("var.retries"), 72)).toEqual(UNCHECKED);
    expect(of(25, ref("var.hours"))).toEqual([]);
    expect(of(26, ref("var.hours"))).toEqual(UNCHECKED);
    expect(of(50, 72, { delivery_order_type: ref("var.order") })).toEqual(UNCHECKED);
  });

  test.each([1001, 99.5])("the illegal count %j is for invalid-value alone", (count) =>
    expect(of(count, 72)).toEqual([]),
  );
});
