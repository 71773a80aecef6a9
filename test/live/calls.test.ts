import { readFileSync } from "node:fs";
import { endpointOf } from "../../lib/live/connect";
import { RULE_HELP } from "../../lib/rules";
import { check, checkLive } from "../../lib/validator";
import { controlApi, ECHOED_SECRET, LIVE, serviceWith, type Fault } from "../stand-in/control-api";
import { manifest } from "../support/builders";
import { fileWith } from "../support/files";
import { outcomes } from "../support/verdicts";
import { audit, SHOP } from "./setup";

const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const manyGroups = (count: number) => Object.fromEntries(numbered("g", count).map((name) => [name, {}]));
const countOf = (requests: string[], action: string) => requests.filter((each) => each === action).length;

const WORDS: [Fault, string][] = [
  ["denied", "was denied (Forbidden.RAM)"],
  ["badKey", "did not accept the credentials (SignatureDoesNotMatch)"],
  ["throttled", "was throttled (Throttling.User)"],
  ["serverError", "failed (ServiceUnavailable)"],
  ["unsuccessful", "failed (InternalError)"],
  ["noData", "got a reply with a part missing"],
  ["wrongShape", "got a reply of an unexpected shape"],
  ["notJson", "got a reply that is not JSON"],
  ["cutOff", "was cut off"],
  ["slow", "timed out"],
  ["stalled", "was cut off"],
];

describe.each(WORDS)("a reply that is %s", (fault, words) => {
  const calls = fault === "slow" || fault === "stalled" ? { timeoutMs: 400 } : {};

  test("stops the check when it is about the instance", async () => {
    (await serviceWith(SHOP)).fail("GetInstance", fault);
    await expect(audit(calls)).rejects.toMatchObject({
      name: "InputError",
      message: `${LIVE}: the instance could not be read: GetInstance ${words}`,
    });
  });

  test("leaves the rules that need it not checked, by name", async () => {
    (await serviceWith(SHOP)).fail("GetConsumerGroupLag", fault, { group: "DLQ-reader" });
    const report = await audit(calls);
    expect(report.unchecked).toContainEqual(
      expect.objectContaining({
        rule: "dead-letters-waiting",
        reason: `its dead letters cannot be counted: GetConsumerGroupLag ${words} for group "DLQ-reader"`,
      }),
    );
    expect(JSON.stringify(report)).not.toContain(ECHOED_SECRET);
  });
});

test.each(["ListTopics", "ListConsumerGroups"])("without %s, nothing is checked", async (action) => {
  (await serviceWith(SHOP)).fail(action, "denied");
  await expect(audit()).rejects.toThrow(`${action} was denied`);
});

test.each([
  ["GetConsumerGroup", ["deletion-order", "dead-letter-discarded", "dead-letter-to-source", "retry-policy-mismatch"]],
  ["ListConsumerGroupSubscriptions", ["dead-letter-loop", "dead-letter-unread", "consumer-lagging"]],
  ["GetConsumerGroupLag", ["consumer-lagging", "dead-letters-waiting"]],
  ["ListInstanceAccount", ["access-missing"]],
  ["ListInstanceAcl", ["access-missing"]],
])("a denied %s invents no finding, and names the rules that it stopped", async (action, rules) => {
  const api = await serviceWith(SHOP);
  api.fail(action, "denied");
  const { findings, unchecked } = await audit();
  const stopped = unchecked.filter(({ reason }) => reason.includes(`${action} was denied`)).map(({ rule }) => rule);
  // Without its subscriptions, the reader of the dead letters looks like any group that discards.
  const expected = action === "ListConsumerGroupSubscriptions" ? ["dead-letter-discarded"] : [];
  expect(findings.map(({ rule }) => rule)).toEqual(expected);
  expect(stopped).toEqual(expect.arrayContaining(rules));
  expect(RULE_HELP.map(({ id }) => id)).toEqual(expect.arrayContaining(stopped));
  expect(countOf(api.requests, action)).toBeLessThanOrEqual(2);
});

test.each<Fault>(["throttled", "serverError", "cutOff", "notJson"])("a call is tried again after %s", async (fault) => {
  const api = await serviceWith(SHOP);
  const whole = await audit();
  api.fail("ListTopics", fault, { times: 2 });
  api.fail("GetConsumerGroup", fault, { times: 2 });
  expect(await audit()).toEqual(whole);
});

test("a call that keeps failing is not tried for every group", async () => {
  const api = await serviceWith({ groups: manyGroups(100) });
  api.fail("GetConsumerGroup", "serverError");
  const { unchecked } = await audit();
  expect(unchecked.find(({ rule }) => rule === "deletion-order")?.reason).toMatch(/ServiceUnavailable.* and 95 more$/);
  expect(countOf(api.requests, "GetConsumerGroup")).toBeLessThan(100);
});

test("it pages to the end when the service gives small pages, and reads a few groups at a time", async () => {
  const api = await serviceWith({ topics: numbered("t", 45), groups: manyGroups(31) });
  Object.assign(api, { largestPage: 10, delayMs: 20 });
  const progress: number[] = [];
  const { checked } = await audit({ concurrency: 4, onProgress: ({ done, total }) => progress.push(total - done) });
  expect(checked).toMatchObject({ instances: 1, topics: 45, groups: 31 });
  expect(api.mostAtOnce).toBeGreaterThan(1);
  expect(api.mostAtOnce).toBeLessThanOrEqual(4);
  expect(progress).toEqual(numbered("", 31).map(Number).reverse());
});

test("a list that is not whole is never taken for the whole", async () => {
  const api = await serviceWith({ groups: manyGroups(15) });
  api.largestPage = 10;
  api.service.calls.runAt({ action: "ListConsumerGroups", nth: 2 }, () =>
    api.service.delete("ConsumerGroup", "rmq-1:g0"),
  );
  await expect(audit()).rejects.toThrow("ListConsumerGroups gave a list that changed while it was read");
  api.largestPage = 0;
  await expect(audit()).rejects.toThrow("ListConsumerGroups gave only 0 of 14 items");
});

test("a lag with no number in it does not count as none", async () => {
  const api = await serviceWith(SHOP);
  api.service.subscribe({ instanceId: "rmq-1", group: "DLQ-reader", topic: "DLQ-orders", unread: NaN });
  expect(outcomes(await audit(), "dead-letters-waiting")).toEqual(['unchecked topic.live["DLQ-orders"]']);
});

test("an instance that does not exist, and a service that is down, are errors", async () => {
  const api = await controlApi();
  await expect(audit()).rejects.toThrow("GetInstance failed (Instance.NotFound)");
  const { env } = api;
  api.stop();
  Object.assign(process.env, env);
  await expect(audit()).rejects.toThrow("GetInstance could not reach the service (ECONNREFUSED)");
});

test("nothing is asked without a live: input or --live, and check() says which function reads the service", async () => {
  const api = await serviceWith(SHOP);
  await checkLive(fileWith(manifest()), { config: false });
  expect(() => check(LIVE)).toThrow("checkLive()");
  expect(api.requests).toEqual([]);
});

test.each(["live:", "live:rmq-1", "live:cn-hangzhou/", "live:example.invalid/rmq-1", "live:cn-hangzhou/rmq-1/topics"])(
  "%s is refused before any call",
  async (path) => {
    const api = await controlApi();
    await expect(checkLive(path)).rejects.toThrow("write live:REGION/INSTANCE_ID");
    expect(api.requests).toEqual([]);
  },
);

describe("the endpoint", () => {
  const endpointWith = (value: string) => {
    const replaced = jest.replaceProperty(process, "env", { ROCKETMQ_IAC_ENDPOINT: value });
    try {
      return endpointOf("cn-hangzhou").origin;
    } finally {
      replaced.restore();
    }
  };

  test("has the region in it", () => expect(endpointWith("")).toBe("https://rocketmq.cn-hangzhou.aliyuncs.com"));

  test.each(["http://127.0.0.1:9", "https://example.invalid"])("may be %s", (value) => {
    expect(endpointWith(value)).toBe(value);
  });

  test.each(["127.0.0.1:9", "http://example.invalid", "https://example.invalid/path", "https://a:b@example.invalid"])(
    "may not be %s",
    (value) => expect(() => endpointWith(value)).toThrow("ROCKETMQ_IAC_ENDPOINT: it must be"),
  );
});

test("the manual's RAM policy allows every call that is made, and no other", async () => {
  const api = await serviceWith(SHOP);
  await audit();
  const policy = JSON.parse(/```json\n([^]*?)```/.exec(readFileSync("docs/live.md", "utf8"))?.[1] ?? "");
  expect(new Set(policy.Statement[0].Action)).toEqual(new Set(api.requests.map((action) => `rocketmq:${action}`)));
});

test("the stand-in notes a request for a password, which would fail any test", async () => {
  const api = await serviceWith(SHOP);
  const headers = { "x-acs-action": "GetInstanceAccount" };
  expect((await fetch(`${api.env.ROCKETMQ_IAC_ENDPOINT}/instances/rmq-1/account`, { headers })).status).toBe(403);
  expect(api.forbiddenRequests.splice(0)).toEqual(["GetInstanceAccount GET /instances/rmq-1/account"]);
});
