import { CATALOGUE, seriesOf, specificationOf } from "../../lib/service/catalogue";
import { ALARM } from "../../lib/model/resource-types";
import { leavesOf, SCHEMAS, type Schema } from "../../lib/service/provider";
import { RESOURCE_SCHEMAS } from "../support/engine";

const TYPES = { string: "string", integer: "number", number: "number", bool: "bool", strings: "list", map: "map" };

function ours(schema: Schema): any {
  return Object.fromEntries(
    Object.entries(schema).map(([name, each]) => [
      name,
      each.type === "block"
        ? { required: !!each.required, repeats: !!each.repeats, of: ours(each.of) }
        : { type: TYPES[each.type], required: !!each.required, computed: !!each.computed },
    ]),
  );
}

function theirs({ attributes = {}, block_types = {} }: any): any {
  const settable = Object.entries<any>(attributes).filter(
    ([name, each]) => name !== "id" && (each.optional || each.required),
  );
  return Object.fromEntries([
    ...settable.map(([name, each]) => [
      name,
      { type: [each.type].flat()[0].replace("set", "list"), required: !!each.required, computed: !!each.computed },
    ]),
    ...Object.entries<any>(block_types).map(([name, each]) => [
      name,
      {
        required: !!each.min_items,
        repeats: each.nesting_mode !== "single" && each.max_items !== 1,
        of: theirs(each.block),
      },
    ]),
  ]);
}

test.each(Object.entries(SCHEMAS).filter(([type]) => type !== ALARM))(
  "%s has exactly the provider's arguments",
  (type, schema) => {
    const expected = theirs(RESOURCE_SCHEMAS[type].block);
    // The provider's source computes the list of vSwitches whole; a schema can only say so of its attribute.
    if (expected.network_info) expected.network_info.of.vpc_info.of.vswitches.of.vswitch_id.computed = false;
    expect(ours(schema)).toEqual(expected);
  },
);

test("the alarm's arguments are among the provider's", () =>
  expect(theirs(RESOURCE_SCHEMAS[ALARM].block)).toMatchObject(ours(SCHEMAS[ALARM])));

test("what replaces a resource is what the provider's source marks", () => {
  const replacing = Object.values(SCHEMAS).map((schema) =>
    leavesOf(schema)
      .filter(({ argument }) => argument.replaces)
      .map(({ path }) => path.at(-1))
      .sort()
      .join(" "),
  );
  expect(replacing).toEqual([
    "commodity_code flow_out_bandwidth flow_out_type internet_spec msg_process_spec payment_type security_group_ids series_code service_code storage_encryption storage_secret_key sub_series_code vpc_id vswitch_id vswitches",
    "instance_id message_type topic_name",
    "consumer_group_id instance_id",
    "instance_id username",
    "instance_id resource_name resource_type username",
    "metric project",
  ]);
});

test("the catalogue", () => {
  expect(CATALOGUE).toHaveLength(37);
  expect(CATALOGUE.every(({ spec, series }) => seriesOf(spec) === series)).toBe(true);
  expect(
    ["rmq.s2.6xlarge", "rmq.p2.20xlarge", "rmq.u2.1000xlarge", "rmq.s1.micro"]
      .map(specificationOf)
      .map((each) => Object.values(each ?? {}).slice(2)),
  ).toEqual([
    [6000, 0, 500, 1000],
    [20_000, 10_000, 1000, 2000],
    [1_000_000, 300_000, 3000, 4000],
    [500, 0, 100, 1000],
  ]);
  expect(["rmq.x2.2xlarge", "my.rmq.s2", "rmq.sx"].map(seriesOf)).toEqual([undefined, undefined, undefined]);
});
