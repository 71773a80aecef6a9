import { readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, standIn, type Engine, type StandIn } from "../stand-in";
import { INSTANCE } from "../support/builders";
import { describeWith } from "../support/programs";
import { seeded } from "../support/random";
import { Step } from "./edits";
import { render, type Stack } from "./world";

const FIRST_SEED = Number(process.env.PROTECTION_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.PROTECTION_RUNS ?? 1) }, (_, index) => FIRST_SEED + index);
const STEPS = 30;
const REFUSAL = /lifecycle\.prevent_destroy|has\s+prevent_destroy\s+set/;

function learnIds(cloud: StandIn, stack: Stack) {
  const { resources } = JSON.parse(readFileSync(path.join(cloud.folder, stack.name, "terraform.tfstate"), "utf8"));
  for (const instance of stack.instances.filter(({ isManaged }) => isManaged)) {
    const resource = resources.find(({ type, name }: any) => type === INSTANCE && name === instance.key);
    instance.id = resource.instances[0].attributes.id;
  }
}

async function apply(cloud: StandIn, engine: Engine, step: Step, stacks: readonly Stack[], history: string[]) {
  const cwd = step.stack.name;
  cloud.write({ [`${cwd}/main.tf.json`]: render(step.stack, stacks) });
  cloud.service.calls.clear();
  const { status, stderr } = await cloud.apply(engine, step.flags, { cwd });
  const { writes } = cloud.service.calls;
  const context = { history, approvals: step.stack.approvals };
  if (!step.isApproved) {
    expect({ context, writes, stderr }).toEqual({ context, writes: [], stderr: expect.stringMatching(REFUSAL) });
    return;
  }
  const deleted = writes.filter((call) => call.startsWith("Delete")).map((call) => call.split(" ")[1]);
  expect({ context, stderr: status === 0 ? "" : stderr, deleted: deleted.sort() }).toEqual({
    context,
    stderr: "",
    deleted: [...step.losses].sort(),
  });
  learnIds(cloud, step.stack);
}

async function expectDestroyToBeRefusedIfProtected(
  cloud: StandIn,
  engine: Engine,
  stack: Stack,
  all: readonly Stack[],
) {
  cloud.write({ [`${stack.name}/main.tf.json`]: render(stack, all) });
  const { stderr } = await cloud.run(engine, ["plan", "-destroy", "-no-color"], { cwd: stack.name });
  const isProtected = stack.instances.some(
    (each) => each.deletionProtection && (each.isManaged || each.topics.length > 0),
  );
  expect(stderr).toEqual(isProtected ? expect.stringMatching(REFUSAL) : "");
}

describeWith([...ENGINES], "with no baseline, over random changes", () => {
  test.each(ENGINES.flatMap((engine, index) => SEEDS.map((seed) => [engine, seed * ENGINES.length + index] as const)))(
    "%s refuses every loss that is not approved, and nothing else (seed %d)",
    async (engine, seed) => {
      const cloud = await standIn();
      const random = seeded(Math.imul(seed, 0x9e3779b1));
      const createInConsole = () => cloud.service.create("Instance", {});
      let stacks: Stack[] = ["dev", "prod"].map((name) => ({ name, instances: [], approvals: [], removed: [] }));
      // Each stack counts for itself, so that both have the same addresses.
      const serials = new Map<string, number>();
      const history: string[] = [];
      for (let count = 0; count < STEPS; count++) {
        const edited = structuredClone(stacks);
        const stack = edited[count < 2 ? count : Number(random.next() < 0.2)] as Stack;
        const nextSerial = () => serials.set(stack.name, (serials.get(stack.name) ?? 0) + 1).get(stack.name) as number;
        const step = new Step(stack, random, nextSerial, createInConsole);
        if (random.next() < 0.15) step.tidy();
        for (let edits = 1 + random.below(3); edits > 0; edits--) step.addRandomEdit();
        history.push(`${stack.name}: ${step.edits.join(", ")}${step.isApproved ? "" : " (not approved)"}`);
        await apply(cloud, engine, step, edited, history);
        if (step.isApproved) stacks = edited;
      }
      for (const stack of stacks) await expectDestroyToBeRefusedIfProtected(cloud, engine, stack, stacks);
    },
  );
});
