import { seeded } from "../support/random";

export interface Topic {
  name: string;
  type: string;
}

export interface Group {
  name: string;
  topics: string[];
  target?: string;
  retries: number;
}

export interface Instance {
  key: string;
  topics: Topic[];
  groups: Group[];
}

const RESOURCES_PER_INSTANCE = 1000;
const range = (length: number) => Array.from({ length }, (_, index) => index);
const normal = (name: string): Topic => ({ name, type: "NORMAL" });

/** Services as teams have them: a topic, its dead-letter topic, two consumers and a reader. It is legal. */
function services(size: number, seed: number): Instance[] {
  const random = seeded(seed);
  return range(Math.ceil(size / RESOURCES_PER_INSTANCE)).map((number) => {
    const names = range(Math.min(size, RESOURCES_PER_INSTANCE) / 5).map((index) => `svc${random.below(1e6)}-${index}`);
    return {
      key: `mq${number}`,
      topics: names.flatMap((name) => [
        { name, type: random.pick(["NORMAL", "FIFO", "DELAY"]) },
        normal(`DLQ-${name}`),
      ]),
      groups: names.flatMap((name) => [
        { name: `${name}-a`, topics: [name], target: `DLQ-${name}`, retries: 1 + random.below(16) },
        { name: `${name}-b`, topics: [name], target: `DLQ-${name}`, retries: 16 },
        { name: `${name}-reader`, topics: [`DLQ-${name}`], retries: 3 },
      ]),
    };
  });
}

/** One instance with as many topics as groups. */
function single(
  size: number,
  type: string,
  group: (index: number, count: number) => Pick<Group, "topics" | "target">,
): Instance[] {
  const count = size / 2;
  return [
    {
      key: "mq",
      topics: range(count).map((index) => ({ name: `t${index}`, type })),
      groups: range(count).map((index) => ({ name: `g${index}`, retries: 3, ...group(index, count) })),
    },
  ];
}

export const SHAPES = {
  services,
  chain: (size: number) =>
    single(size, "NORMAL", (index, count) => ({
      topics: [`t${index}`],
      target: index + 1 < count ? `t${index + 1}` : undefined,
    })),
  cycles: (size: number, seed: number) => {
    const random = seeded(seed);
    return single(size, "NORMAL", (_, count) => ({
      topics: range(8).map(() => `t${random.below(count)}`),
      target: `t${random.below(count)}`,
    }));
  },
  sharedTarget: (size: number) =>
    single(size, "NORMAL", (index) => ({ topics: [`t${index}`], target: index > 0 ? "t0" : undefined })),
  allFaulty: (size: number) => single(size, "DELAY", (index) => ({ topics: [`t${index}`], target: `t${index}` })),
};
