import fc from "fast-check";
import { judgePaths } from "../../lib/review";
import { rolloutOf } from "../../lib/rollout/rollout";
import { CREATE_FIRST, group, instance, nameOf, terraform, topic } from "../support/builders";
import { stateOf } from "../support/engine";
import { fileWith } from "../support/files";
import { checked, errorsOf } from "../support/verdicts";
import { RUNS } from "./arbitraries";

const rarely = fc.constantFrom(false, false, false, true);
const topicSlot = fc.record({
  isAbsent: rarely,
  isRenamed: rarely,
  isReaddressed: fc.constantFrom(...Array(7).fill(false), true),
  type: fc.constantFrom("NORMAL", "NORMAL", "FIFO"),
  isFlagged: rarely,
});
const groupSlot = fc.record({
  isAbsent: rarely,
  isRenamed: rarely,
  target: fc.nat(3),
  isLiteral: rarely,
  isFlagged: fc.constantFrom(...Array(7).fill(false), true),
});

/** Legal configurations over the same few addresses and names, so that any two make a change of every kind. */
const configurations = fc
  .record({
    topics: fc.tuple(topicSlot, topicSlot, topicSlot),
    groups: fc.tuple(groupSlot, groupSlot, groupSlot),
    vpc: fc.constantFrom(...Array(9).fill("vpc-1"), "vpc-2"),
  })
  .map(({ topics, groups, vpc }) => {
    const slots = topics.map((slot, index) => ({
      ...slot,
      address: `t${index}${slot.isReaddressed ? "b" : ""}`,
      name: `topic${index}${slot.isRenamed ? "b" : ""}`,
    }));
    const groupAt = ({ isRenamed, target, isLiteral, isFlagged }: (typeof groups)[number], index: number) => {
      const dead = slots[target]?.isAbsent === false ? slots[target] : undefined;
      return [
        `g${index}`,
        group(
          `group${index}${isRenamed ? "b" : ""}`,
          dead && (isLiteral ? dead.name : nameOf(dead.address)),
          isFlagged ? CREATE_FIRST : {},
        ),
      ] as const;
    };
    return terraform({
      instances: { mq: instance({ vpc: { vpc_id: vpc } }) },
      topics: Object.fromEntries(
        slots
          .filter(({ isAbsent }) => !isAbsent)
          .map(({ address, name, type, isFlagged }) => [
            address,
            topic(name, { message_type: type, ...(isFlagged && CREATE_FIRST) }),
          ]),
      ),
      groups: Object.fromEntries(groups.flatMap((slot, index) => (slot.isAbsent ? [] : [groupAt(slot, index)]))),
    });
  });

const withoutEmptyBlocks = (document: object) =>
  JSON.parse(
    JSON.stringify(document, (_, value) =>
      value?.constructor === Object && Object.keys(value).length === 0 ? undefined : value,
    ),
  );

test.each([
  ["states", stateOf],
  ["configurations", (document: object) => document],
])("every step passes check against the %s that the last leaves, and the last is the target", (_, deployed) => {
  const lengths = new Set<number>();
  fc.assert(
    fc.property(configurations, configurations, (before, after) => {
      const { steps, obstacles } = rolloutOf(
        judgePaths(fileWith(after), { against: fileWith(deployed(before)), config: false }),
      );
      expect(obstacles).toEqual([]);
      const documents = steps.map(({ stacks }) => JSON.parse(JSON.stringify(stacks?.[0]?.document)));
      const refusals = (document: object, against: object) =>
        errorsOf(checked(document, { against: deployed(against) })).filter((rule) => rule !== "data-loss");
      documents.forEach((document, index) => expect(refusals(document, documents[index - 1] ?? before)).toEqual([]));
      expect(documents.at(-1)).toEqual(withoutEmptyBlocks(after));
      // No step is spare: the target could not have been applied one step sooner.
      if (steps.length > 1) expect(refusals(after, documents.at(-3) ?? before)).not.toEqual([]);
      lengths.add(steps.length);
    }),
    { ...RUNS, numRuns: Number(process.env.ROLLOUT_RUNS ?? 300) },
  );
  expect([...lengths]).toEqual(expect.arrayContaining([1, 2, 3]));
});
