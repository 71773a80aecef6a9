import { check } from "../../lib/validator";
import { group, GROUP, manifest, reader, terraform, topic, topicsNamed } from "../support/builders";
import { folderWith } from "../support/files";
import { checked, errorsOf, findingOf, outcomes } from "../support/verdicts";

const discarding = terraform({ groups: { g: group("billing"), h: group("audit") } });
const waiver = (more: object = {}) => ({
  rule: "dead-letter-discarded",
  resource: "billing",
  reason: "metrics only",
  ...more,
});

describe("a waiver", () => {
  const waiving = (more: object) => checked(discarding, { config: { waivers: [waiver(more)] } });

  test.each(["billing", "mq/billing", `${GROUP}.g`])(
    "finds its resource as %s, and is counted, not hidden",
    (resource) => {
      const report = waiving({ resource });
      expect(report.findings.map((finding) => finding.resource)).toEqual([`${GROUP}.h`]);
      expect(report.waived).toMatchObject([{ resource: `${GROUP}.g`, reason: "metrics only" }]);
    },
  );

  test("holds until it expires", () => {
    expect(waiving({ expires: new Date().toISOString().slice(0, 10) }).waived).toHaveLength(1);
    const expired = waiving({ expires: "2020-01-31" });
    expect([expired.waived, findingOf(expired, "waiver-unused").message]).toEqual([
      [],
      expect.stringContaining("expired on 2020-01-31"),
    ]);
  });

  test("that matches nothing is reported at its own line", () => {
    expect(findingOf(waiving({ resource: "nobody" }), "waiver-unused")).toMatchObject({
      resource: "waivers[0]",
      line: 3,
    });
    expect(outcomes(waiving({ rule: "dead-letter-chain" }), "waiver-unused")).toEqual(["warning waivers[0]"]);
  });

  test("is not judged where its finding could not have shown", () => {
    for (const more of [{ stack: "another" }, { rule: "deletion-order" }])
      expect(waiving(more)).toMatchObject({ waived: [], findings: { length: 2 } });
    const unknownTopics = checked(
      manifest(
        { topics: { d: {} }, consumerGroups: { g: reader(undefined, "d") } },
        { waivers: [waiver({ rule: "dead-letter-unread", resource: "d" })] },
      ),
    );
    expect(outcomes(unknownTopics, "waiver-unused")).toEqual([]);
  });

  test("cannot lift a fixed rule's error, but can its warning", () => {
    const report = checked(
      manifest(
        { topics: topicsNamed("a.b", "50%") },
        { waivers: ["a.b", "50%"].map((resource) => waiver({ rule: "invalid-value", resource })) },
      ),
    );
    expect([errorsOf(report), report.waived.length, findingOf(report, "waiver-unused").message]).toEqual([
      ["invalid-value"],
      1,
      expect.stringContaining("fixed rule"),
    ]);
  });

  test("in a manifest holds for that stack alone", () => {
    const inside = { topics: { d: {} }, consumerGroups: { g: reader([], "d") } };
    const folder = folderWith({
      a: manifest(inside, { stack: "a", waivers: [waiver({ rule: "dead-letter-unread", resource: "d" })] }),
      b: manifest(inside, { stack: "b" }),
    });
    expect(findingOf(check([`${folder}/a`, `${folder}/b`], { config: false }), "dead-letter-unread").stack).toBe("b");
  });
});

describe("a name that fits a topic and a group", () => {
  const shop = (deliveryOrder: string, ...waivers: object[]) =>
    manifest(
      {
        topics: { orders: {} },
        consumerGroups: { orders: reader([], undefined, { deliveryOrderType: deliveryOrder }) },
      },
      { waivers },
    );
  const reordered = (resource: string) =>
    checked(shop("Orderly", waiver({ rule: "delivery-order-changed", resource })), { against: shop("Concurrently") });

  test("is refused in a waiver of a change rule, until it says which", () => {
    expect(reordered("orders").waived).toEqual([]);
    expect(findingOf(reordered("orders"), "waiver-unused")).toMatchObject({
      severity: "error",
      help: expect.stringContaining('"group:mq/orders"'),
    });
    expect(reordered("group:mq/orders").waived).toHaveLength(1);
  });

  test("holds wherever it matches in any other waiver", () => {
    const document = terraform({ topics: { t: topic("billing") }, groups: { g: group("billing") } });
    expect(checked(document, { config: { waivers: [waiver()] } })).toMatchObject({ findings: [], waived: [{}] });
  });
});
