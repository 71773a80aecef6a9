// The official Node.js client against a proxy that fails, hangs and throttles, compared with what `budget` says.
import timers from "node:timers/promises";
import { Producer } from "rocketmq-client-nodejs";
import { APACHE_PROXY_BACKOFF, VENDOR_BACKOFF } from "../../lib/service/send-retry";
import { budgetOf, review } from "../../lib/validator";
import { startBroker, type Behaviour } from "../stand-in/broker";
import { manifest } from "../support/builders";
import { fileWith } from "../support/files";

const TIMEOUT_MS = 1000;
const silent = { info() {}, warn() {}, error() {} };

function budgetFor(retries: number, messageType = "NORMAL") {
  const producers = { p: { topics: ["t"], client: "grpc-node", retries, timeoutMs: TIMEOUT_MS } };
  const file = fileWith(manifest({ topics: { t: { messageType } }, producers }));
  return budgetOf(review(file, { config: false }).change.after).producers[0] as any;
}

/** Makes one send that fails, and gives its attempts and the waits that the client asked its timer for. */
async function send(behaviour: Behaviour, retries: number, { backoff = VENDOR_BACKOFF, isTransaction = false } = {}) {
  const broker = await startBroker(behaviour, backoff);
  const timer = jest.spyOn(timers, "setTimeout").mockResolvedValue(undefined);
  const producer = new Producer({
    endpoints: broker.endpoints,
    namespace: "",
    topic: "t",
    maxAttempts: retries + 1,
    requestTimeout: TIMEOUT_MS,
    logger: silent,
    checker: { check: async () => 0 },
  });
  try {
    await producer.startup();
    const transaction = isTransaction ? producer.beginTransaction() : undefined;
    await expect(producer.send({ topic: "t", body: Buffer.from("x") }, transaction)).rejects.toBeDefined();
    return { attempts: broker.sends, waits: timer.mock.calls.map(([ms]) => ms as number) };
  } finally {
    timer.mockRestore();
    await producer.shutdown();
    await broker.stop();
  }
}

test.each([0, 2, 5])("after an ordinary error, %i retries follow with no wait", async (retries) => {
  const { attempts, waits } = await send("fail", retries);
  expect(attempts).toHaveLength(budgetFor(retries).attempts.length);
  expect(waits).toEqual([]);
});

test("when the proxy hangs, each attempt gets the whole timeout", async () => {
  const { attempts, waits } = await send("hang", 2);
  expect(waits).toEqual([]);
  // With one timeout for all attempts, the later ones would come with none left.
  expect(attempts.map(({ timeoutMs }) => Math.ceil((timeoutMs - 50) / TIMEOUT_MS))).toEqual([1, 1, 1]);
  expect(attempts.length * TIMEOUT_MS).toBe(budgetFor(2).realClient.ordinaryMs);
});

test("after throttling it asks for the waits that the budget lists, up to their cap", async () => {
  const { attempts, waits } = await send("throttle", 12);
  const budget = budgetFor(12);
  expect(attempts).toHaveLength(budget.attempts.length);
  expect(waits).toEqual(budget.attempts.slice(1).map(({ waitMs }: any) => expect.closeTo(waitMs.nominal, 1)));
  expect(waits.at(-1)).toBe(120);
});

test("with the Apache proxy's backoff it does not wait at all", async () => {
  const { attempts, waits } = await send("throttle", 3, { backoff: APACHE_PROXY_BACKOFF });
  expect(waits).toEqual([0, 0, 0]);
  expect(attempts.length * TIMEOUT_MS).toBe(budgetFor(3).withApacheBackoffMs);
});

test.each(["fail", "throttle"] as const)(
  "a transactional send is not retried when the proxy does %s",
  async (behaviour) => {
    const { attempts } = await send(behaviour, 2, { isTransaction: true });
    expect(attempts).toHaveLength(1);
    expect(budgetFor(2, "TRANSACTION").attempts).toHaveLength(1);
  },
);

test("it refuses a timeout under a second", () => {
  const options = { endpoints: "127.0.0.1:1", namespace: "", requestTimeout: 999, logger: silent };
  expect(() => new Producer(options)).toThrow("1000ms");
});
