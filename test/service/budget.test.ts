import { totalWait } from "../../lib/service/send-retry";
import { budgetOf, review } from "../../lib/validator";
import { group, GROUP, manifest, reader, ref, terraform, topicsNamed } from "../support/builders";
import { fileWith } from "../support/files";
import { rendered } from "../support/render";
import { seeded } from "../support/random";

const budget = (input: object) => budgetOf(review(fileWith(input), { config: false }).change.after);
const producer = (settings: object, more: object = {}) =>
  budget(
    manifest({ topics: { t: {} }, producers: { p: { topics: ["t"], client: "grpc-java", ...settings } }, ...more }),
  );

test("five throttled retries wait 15.81 s in all, or 12.85 to 18.77 s with jitter", () => {
  const [first] = producer({ client: "documented", retries: 5 }).producers;
  expect(first?.vendorBackoffMs).toEqual({ nominal: 15_809.6, least: 12_847.68, most: 18_771.52 });
  expect(first?.attempts.map(({ waitMs }) => waitMs?.nominal)).toEqual([0, 1000, 1600, 2560, 4096, 6553.6]);
  expect(first?.attempts[1]).toEqual({
    attempt: 2,
    ordinaryMs: 6000,
    waitMs: { nominal: 1000, least: 1000, most: 1000 },
    throttledMs: { nominal: 7000, least: 7000, most: 7000 },
  });
});

test.each(["grpc-java", "grpc-go"])("%s multiplies before its first wait, and adds no jitter", (client) => {
  expect(producer({ client, retries: 2 }).producers[0]?.attempts.map(({ waitMs }) => waitMs)).toEqual(
    [0, 1600, 2560].map((ms) => ({ nominal: ms, least: ms, most: ms })),
  );
});

test.each([
  ["grpc-go", 0, 2],
  ["grpc-go", 5, 5],
  ["grpc-java", 0, 0],
])("%s, given %i retries, may make %i", (client, retries, made) =>
  expect(producer({ client, retries }).producers[0]?.retries).toBe(made),
);

/** The vendor's pseudocode, on a clock of its own, with attempts that fail at once. */
function simulate(retries: number, random: () => number) {
  const [INITIAL_BACKOFF, MULTIPLIER, JITTER, MAX_BACKOFF] = [1, 1.6, 0.2, 120];
  let now = 0;
  let currentBackoff = INITIAL_BACKOFF;
  let currentDeadline = now + INITIAL_BACKOFF;
  for (let failures = 0; failures < retries; failures++) {
    now = currentDeadline;
    currentBackoff = Math.min(currentBackoff * MULTIPLIER, MAX_BACKOFF);
    currentDeadline = now + currentBackoff + (2 * random() - 1) * JITTER * currentBackoff;
  }
  return now * 1000;
}

test.each([1, 5, 20])("a simulation of %i retries stays within the range, and reaches both ends", (retries) => {
  const { least, most, nominal } = totalWait(retries, "documented");
  const { next } = seeded(retries);
  const totals = Array.from({ length: 5000 }, () => simulate(retries, next));
  expect(Math.min(...totals)).toBeGreaterThanOrEqual(least);
  expect(Math.max(...totals)).toBeLessThanOrEqual(most);
  expect([0, 0.5, 1].map((draw) => Math.round(simulate(retries, () => draw)))).toEqual(
    [least, nominal, most].map(Math.round),
  );
});

test.each([
  ["grpc-java", 18_000, 43_295.36, 18_620],
  ["grpc-node", 18_000, 18_025.3, 18_000],
  ["documented", 15_000, 30_809.6, null],
  ["remoting", 3000, 3000, null],
])("%s blocks for %i ms, or %i ms throttled", (client, ordinaryMs, nominal, withApacheBackoffMs) => {
  expect(producer({ client, retries: 5 }).producers[0]).toMatchObject({
    vendorFormula: { ordinaryMs: 15_000, throttledMs: { nominal: 30_809.6 } },
    realClient: { ordinaryMs, throttledMs: { nominal } },
    withApacheBackoffMs,
  });
});

test("Remoting makes no throttled retry, and the Apache proxy's waits stop at a second", () => {
  expect(producer({ client: "remoting", retries: 1, mode: "async" }).producers[0]).toMatchObject({
    mode: "async",
    attempts: [
      { ordinaryMs: 3000, throttledMs: { most: 3000 } },
      { ordinaryMs: 3000, waitMs: null, throttledMs: null },
    ],
    remarks: [expect.stringContaining("215")],
  });
  expect(producer({ retries: 7, timeoutMs: 1 }).producers[0]?.withApacheBackoffMs).toBe(8 + 1260 + 1000);
});

test.each([
  [{}, null],
  [{ deadlineMs: 2999 }, "none"],
  [{ deadlineMs: 3000 }, 0],
  [{ deadlineMs: 13_159 }, 1],
  [{ deadlineMs: 13_160 }, 2],
  [{ deadlineMs: 1e12 }, 1000],
  [{ deadlineMs: 13_159, client: "grpc-go" }, "none"],
  [{ deadlineMs: 13_160, client: "grpc-go" }, 2],
  [{ deadlineMs: 3000, client: "remoting" }, "any"],
])("with %j the most retries that fit are %j", (settings, most) =>
  expect(producer(settings).producers[0]?.mostRetriesInDeadline).toBe(most),
);

test("sixteen consumer retries take 17,140 s, and each later one two hours", () => {
  const consumerGroups = {
    c: reader([], undefined, { maxRetryTimes: 18 }),
    b: reader([], undefined, { deliveryOrderType: "Orderly" }),
    a: reader([], "t"),
  };
  const [a, b, c] = budget(manifest({ topics: { t: {} }, consumerGroups })).groups;
  expect(a).toMatchObject({ name: "a", retries: 16, secondsUntilDeadLetter: 17_140, deadLetterTopic: "t" });
  expect(a?.waitsSeconds).toEqual([10, 30, 60, 120, 180, 240, 300, 360, 420, 480, 540, 600, 1200, 1800, 3600, 7200]);
  expect(b).toMatchObject({ secondsUntilDeadLetter: 48, waitsSeconds: Array(16).fill(3), deadLetterTopic: null });
  expect([c?.secondsUntilDeadLetter, c?.waitsSeconds.slice(-3)]).toEqual([31_540, [7200, 7200, 7200]]);
});

test("an instance's peak, storm, limit and smallest fit", () => {
  const more = {
    topics: { t: { messageType: "FIFO" } },
    consumerGroups: {
      g: reader(["t"], undefined, { maxRetryTimes: 3 }),
      h: reader(["t"], undefined, { maxRetryTimes: 0 }),
    },
  };
  expect(producer({ peakRate: 100, messageBytes: 16_384 }, more).instances).toEqual([
    {
      name: "mq",
      spec: "rmq.p2.4xlarge",
      peakTps: { send: 2000, receive: 4000 },
      retryStormAddsTps: { send: 4000, receive: 6000 },
      limitTps: { send: 2000, receive: 2000 },
      limitSource: "unofficial catalogue",
      smallestFittingSpec: "rmq.p2.10xlarge",
      gaps: [],
    },
  ]);
});

test("the smallest fit keeps the series on a tie, and minds the quotas", () => {
  const fit = (peakRate: number, more: object) => producer({ peakRate }, more).instances[0]?.smallestFittingSpec;
  expect(fit(1000, { spec: "rmq.s2.6xlarge" })).toBe("rmq.s2.2xlarge");
  expect(fit(1000, {})).toBe("rmq.p2.2xlarge");
  expect(fit(5000, { spec: "rmq.u2.20xlarge" })).toBe("rmq.u2.10xlarge");
  expect(fit(1400, { spec: "rmq.s2.6xlarge", autoScaling: true })).toBe("rmq.p2.2xlarge");
  const topics = Object.fromEntries(
    ["t", ...Array.from({ length: 300 }, (_, index) => `t${index}`)].map((name) => [name, {}]),
  );
  expect(fit(1, { spec: "rmq.s2.6xlarge", topics })).toBe("rmq.p2.2xlarge");
});

test("what is unknown has no budget, and says so", () => {
  const { groups, unknown, instances } = budget(
    terraform({ groups: { g: group("g", undefined, { policy: { max_retry_times: ref("var.n") } }) } }),
  );
  expect([groups, unknown]).toEqual([[], ["alicloud_rocketmq_consumer_group.g"]]);
  expect(instances[0]).toMatchObject({ smallestFittingSpec: null, gaps: ["no producer is declared"] });
});

test("a producer with an unknown count has no budget, and a transactional one says why it has no retry", () => {
  const document = rendered(
    manifest({ topics: { t: {} }, producers: { p: { topics: ["t"], client: "grpc-java", peakRate: 1 } } }),
  );
  document.resource.terraform_data.rocketmq_iac.input.instances[0].producers[0].retries = ref("var.retries");
  expect(budget(document)).toMatchObject({
    producers: [],
    unknown: ["producer.mq.p"],
    instances: [{ retryStormAddsTps: { send: 0 } }],
  });
  const transactional = producer(
    { client: "documented", peakRate: 1e6 },
    { topics: { t: { messageType: "TRANSACTION" } } },
  );
  expect(transactional).toMatchObject({
    producers: [{ mode: "sync", retries: 0, remarks: [expect.stringContaining("transactional")] }],
    instances: [{ smallestFittingSpec: null }],
    unknown: [],
  });
});

test.each([
  [-1, false],
  [0, true],
  [1000, true],
  [1001, false],
])("%i retries have a budget: %s", (retries, hasBudget) => {
  const producers = { p: { topics: ["t"], client: "grpc-java" } };
  const { resource } = rendered(manifest({ topics: { t: {} }, producers, consumerGroups: { g: reader([]) } }));
  resource.terraform_data.rocketmq_iac.input.instances[0].producers[0].retries = retries;
  resource[GROUP].mq__g.consume_retry_policy.max_retry_times = retries;
  expect(budget({ resource }).unknown).toEqual(hasBudget ? [] : ["producer.mq.p", `${GROUP}.mq__g`]);
});

test("a specification fits up to its very limits, and a topic that is only named takes no room", () => {
  const names = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);
  const fit = (topicCount: number, groupCount: number) => {
    const consumerGroups = Object.fromEntries(names(groupCount - 1).map((name) => [name, reader([], "absent")]));
    const more = {
      spec: "rmq.s2.6xlarge",
      topics: topicsNamed("t", ...names(topicCount - 1)),
      consumerGroups: { ...consumerGroups, g: reader(["t"]) },
    };
    return producer({ peakRate: 1000 }, more).instances[0]?.smallestFittingSpec;
  };
  expect([fit(300, 1000), fit(300, 1001)]).toEqual(["rmq.s2.2xlarge", "rmq.p2.2xlarge"]);
  expect(producer({ peakRate: 1 }, { spec: "rmq.p9.4xlarge" }).instances[0]?.smallestFittingSpec).toBe(
    "rmq.s2.2xlarge",
  );
});

test("groups are listed by name, not by address", () => {
  const { groups } = budget(terraform({ groups: { a: group("z"), b: group("y") } }));
  expect(groups.map(({ name }) => name)).toEqual(["y", "z"]);
});
