import fc from "fast-check";
import { SETTINGS } from "../support/builders";

export const RUNS = { seed: 20_270_102, numRuns: 150 };

const TOPICS = ["a", "b", "c", "d"];
const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const topicName = fc.constantFrom(...TOPICS);
const topicList = fc.uniqueArray(topicName, { maxLength: 3 });
const byName = <T>(names: string[], arbitrary: fc.Arbitrary<T>) =>
  fc.record(Object.fromEntries(names.map((name) => [name, arbitrary])), { noNullPrototype: true });
const someByName = <T>(names: string[], arbitrary: fc.Arbitrary<T>) =>
  fc.dictionary(fc.constantFrom(...names), arbitrary, { noNullPrototype: true });

/** Manifests that fit the schema, with faults of every kind among their dead letters and producers. */
export const manifests = fc
  .record({
    topics: byName(
      TOPICS,
      fc.record({ messageType: fc.constantFrom("NORMAL", "NORMAL", "FIFO", "DELAY"), setsOriginalTopic: fc.boolean() }),
    ),
    consumerGroups: someByName(
      ["g", "h", "i", "j"],
      fc.record({
        topics: maybe(topicList),
        republishesTo: maybe(fc.uniqueArray(topicName, { maxLength: 1 })),
        maxRetryTimes: fc.constantFrom(0, 16, 100),
        readRate: maybe(fc.constant(100)),
        deadLetter: fc.oneof(
          { arbitrary: fc.record({ topic: topicName }), weight: 3 },
          { arbitrary: fc.constant({ discard: "logged" }), weight: 1 },
        ),
      }),
    ),
    producers: someByName(
      ["p", "q"],
      fc.record({
        topics: fc.uniqueArray(topicName, { minLength: 1, maxLength: 2 }),
        client: fc.constantFrom("grpc-java", "remoting"),
        peakRate: fc.constantFrom(10, 900),
        deadlineMs: fc.constantFrom(5000, 60_000),
      }),
    ),
    alarms: maybe(fc.constant({ contactGroup: "on-call" })),
  })
  .map((inside): any =>
    JSON.parse(
      JSON.stringify({
        stack: "shop",
        instances: { mq: { ...SETTINGS, ...inside } },
        waivers: [{ rule: "dead-letter-chain", resource: "g", reason: "accepted" }],
      }),
    ),
  );
