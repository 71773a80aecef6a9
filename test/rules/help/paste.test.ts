import { ACL, GROUP, INSTANCE, TOPIC } from "../../support/builders";
import { errorsOf, findingOf } from "../../support/verdicts";
import { SHOPS, type Shop, type Slots } from "./shops";

/** The rule, what makes it fire, and the slots that take the parts of its snippet. A change starts from the sound shop. */
type Case = [rule: string, fault: Slots, pasteInto: string, isChange?: "change"];

const facts = (inside: string) => `instances: { mq: { ${inside} } }`;
const READS_DEAD = facts("consumerGroups: { billing: { topics: [dead-letters] } }");
const PRODUCER = "producers: { checkout: { topics: [orders], client: grpc-java, peakRate: 100";

const APP_SENDS = facts(`${PRODUCER}, account: app } }`);
const SHARED_TARGET = facts(
  "existingTopics: { refunds: { setsOriginalTopic: true } }, consumerGroups: { billing: { topics: [orders, refunds] } }",
);

const hclAcl = (name: string, username = "app") => `
resource "${ACL}" "${username}_${name}" {
  instance_id   = ${INSTANCE}.mq.id
  username      = "${username}"
  resource_type = "Topic"
  resource_name = "${name}"
  actions       = ["Pub|Sub"]
  decision      = "Allow"
}`;

const hclGroup = (name: string, more: string) => `
resource "${GROUP}" "${name}" {
  instance_id         = ${INSTANCE}.mq.id
  consumer_group_id   = "${name}"
  delivery_order_type = "Concurrently"
  consume_retry_policy {
    retry_policy    = "DefaultRetryPolicy"
    max_retry_times = 3
    ${more}
  }
}`;

const CASES: Record<keyof typeof SHOPS, Case[]> = {
  hcl: [
    ["invalid-value", { deadType: 'message_type = "NROMAL"' }, "deadType"],
    ["invalid-value", { deadType: "" }, "deadType"],
    ["invalid-value", { retention: "" }, "retention"],
    ["invalid-value", { series: 'series_code = "standard"' }, "series"],
    ["invalid-value", { billing: 'flow_out_type = "payByTraffic"' }, "billing"],
    ["dead-letter-topic-type", { deadType: 'message_type = "DELAY"' }, "newTopic target"],
    ["dead-letter-to-source", { config: READS_DEAD }, "newTopic target"],
    ["dead-letter-topic-missing", { target: 'dead_letter_target_topic = "dead-leters"' }, "target"],
    ["dead-letter-topic-missing", { target: 'dead_letter_target_topic = "2nd-chance"' }, "newTopic target"],
    ["dead-letter-topic-missing", { target: `dead_letter_target_topic = ${TOPIC}.dead.id` }, "target"],
    ["dead-letter-unordered", { target: 'dead_letter_target_topic = "dead-letters"' }, "target"],
    ["dead-letter-discarded", { target: "" }, "newTopic target"],
    ["dead-letter-unread", {}, "top"],
    ["dead-letter-unmonitored", {}, "top"],
    [
      "dead-letter-chain",
      {
        top: hclGroup("first", `dead_letter_target_topic = ${TOPIC}.orders.topic_name`),
        config: facts("consumerGroups: { billing: { topics: [orders] }, first: { topics: [] } }"),
      },
      "target",
    ],
    ["dead-letter-origin", { config: SHARED_TARGET }, "orders"],
    ["access-missing", { account: 'account_status = "DISABLE"', top: hclAcl("orders"), config: APP_SENDS }, "account"],
    ["retry-count-omitted", { retries: "" }, "retries"],
    ["retry-policy-mismatch", { policy: 'retry_policy = "FixedRetryPolicy"' }, "policy"],
    ["retry-policy-mismatch", { policy: "" }, "policy"],
    ["retry-policy-mismatch", { order: "" }, "order"],
    ["retry-outlives-retention", { retries: "max_retry_times = 100" }, "retries"],
    ["capacity-exceeded", { orders: "max_send_tps = 10", config: facts(`${PRODUCER} } }`) }, "orders"],
    ["access-missing", { acls: "" }, "acls"],
    ["access-missing", { config: APP_SENDS }, "top"],
    ["access-missing", { config: facts("consumerGroups: { billing: { topics: [orders], account: app } }") }, "top"],
    ["delivery-order-changed", { order: 'delivery_order_type = "Orderly"' }, "order", "change"],
    ["address-changed", { ordersKey: "renamed" }, "top", "change"],
  ],
  json: [
    ["invalid-value", { deadType: '"message_type": "normal",' }, "deadType"],
    ["dead-letter-topic-type", { deadType: '"message_type": "DELAY",' }, "newTopic target"],
    ["dead-letter-topic-missing", { target: '"dead_letter_target_topic": "dead-leters",' }, "target"],
    ["dead-letter-unordered", { target: '"dead_letter_target_topic": "dead-letters",' }, "target"],
    ["dead-letter-discarded", { target: "" }, "newTopic target"],
    ["dead-letter-unread", {}, "newGroup"],
    ["dead-letter-origin", { config: SHARED_TARGET }, "moreConfig"],
    ["dead-letter-unmonitored", {}, "newAlarm"],
    ["retry-count-omitted", { retries: "" }, "retries"],
    ["address-changed", { ordersKey: "renamed" }, "top", "change"],
  ],
  manifest: [
    ["dead-letter-topic-type", { deadType: "messageType: DELAY" }, "newTopic target"],
    ["dead-letter-to-source", { target: "deadLetter: { topic: orders }" }, "newTopic target"],
    ["dead-letter-topic-missing", { target: "deadLetter: { topic: dead-leters }" }, "target"],
    ["dead-letter-topic-missing", { target: "deadLetter: { topic: parked }" }, "newTopic target"],
    ["dead-letter-unread", {}, "newGroup"],
    ["dead-letter-unmonitored", {}, "alarms"],
    [
      "dead-letter-origin",
      {
        newTopic: "refunds: { setsOriginalTopic: true }",
        newGroup: "refunding: { topics: [refunds], deadLetter: { topic: dead-letters } }",
      },
      "orders",
    ],
    [
      "dead-letter-chain",
      { producers: "{}", newGroup: "first: { topics: [], deadLetter: { topic: orders } }" },
      "target",
    ],
    ["retry-policy-mismatch", { policy: "retryPolicy: FixedRetryPolicy" }, "policy"],
    ["retry-outlives-retention", { retries: "maxRetryTimes: 100" }, "retries"],
    ["capacity-exceeded", { orders: "maxSendTps: 10" }, "orders"],
    ["access-missing", { acls: "" }, "acls"],
    ["access-missing", { group: "account: app" }, "account"],
    ["delivery-order-changed", { order: "deliveryOrderType: Orderly" }, "order", "change"],
  ],
  constructs: [
    ["dead-letter-topic-type", { deadType: 'messageType: "DELAY",' }, "target"],
    ["dead-letter-to-source", { target: "deadLetter: DeadLetterPolicy.toTopic(orders)," }, "target"],
    ["dead-letter-unread", {}, "top"],
    ["dead-letter-unmonitored", {}, "alarms"],
    [
      "dead-letter-chain",
      {
        producerTopic: "dead",
        top: 'instance.addConsumerGroup("first", { topics: [], deadLetter: DeadLetterPolicy.toTopic(orders) });',
      },
      "target",
    ],
    ["retry-policy-mismatch", { policy: 'retryPolicy: "FixedRetryPolicy",' }, "policy"],
    ["retry-outlives-retention", { retries: "maxRetryTimes: 100," }, "retries"],
    ["capacity-exceeded", { orders: "maxSendTps: 10," }, "orders"],
    ["access-missing", { acls: "" }, "acls"],
    ["access-missing", { group: "account," }, "top"],
    ["access-missing", { producer: "account," }, "top"],
    ["delivery-order-changed", { order: 'deliveryOrderType: "Orderly",' }, "order", "change"],
    ["address-changed", { ordersKey: "renamed" }, "orders", "change"],
  ],
};

/** The code after the help's sentence. A comment such as `# under topics:` begins the next part. */
function partsOf(help: string) {
  const [sentence, ...code] = help.split("\n");
  expect(sentence).toMatch(/:$/);
  return code
    .join("\n")
    .split(/^# .*:$/m)
    .map((part) => part.trim())
    .filter((part) => part !== "");
}

function expectPastingFixes(shop: Shop, [rule, fault, pasteInto, isChange]: Case) {
  const deployed = isChange && shop.sound;
  const faulty = { ...shop.sound, ...fault };
  const parts = partsOf(findingOf(shop.check(faulty, deployed), rule).help);
  const slots = pasteInto.split(" ");
  expect(parts).toHaveLength(slots.length);
  const fixed = shop.check(
    { ...faulty, ...Object.fromEntries(slots.map((slot, index) => [slot, parts[index] ?? ""])) },
    deployed,
  );
  expect(fixed.findings.filter((finding) => finding.rule === rule)).toEqual([]);
  expect(errorsOf(fixed)).toEqual([]);
}

describe.each(Object.keys(CASES) as (keyof typeof SHOPS)[])("pasting the help into %s", (language) => {
  test.each(CASES[language].map((each) => [each[0], each[1], each] as const))(
    "fixes %s, caused by %j",
    (_rule, _fault, each) => expectPastingFixes(SHOPS[language], each),
  );
});

describe("an ACL whose name is nearly a declared one", () => {
  const helpFor = (top: string) =>
    SHOPS.hcl
      .check({ ...SHOPS.hcl.sound, top })
      .findings.filter(({ rule }) => rule === "access-missing")
      .map(({ help }) => help);

  test("gets the right name", () =>
    expect(helpFor(hclAcl("ordres"))).toEqual(['did you mean "orders"? Then write:\nresource_name = "orders"']));

  test.each([
    ["is declared", hclAcl("orders")],
    ["is far from any", hclAcl("payments")],
    ["differs in a number", hclAcl("orders2")],
    ["has a neighbour with the same ACL", hclAcl("orders") + hclAcl("borders")],
  ])("is left alone when it %s", (_, top) => expect(helpFor(top)).toEqual([]));
});
