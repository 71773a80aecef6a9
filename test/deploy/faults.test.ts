// Random changes, each with a fault at a random call. DEPLOY_RUNS sets how many, and DEPLOY_SEED which.
import fc from "fast-check";
import { execFileSync, spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { ENGINES, type Engine } from "../stand-in";
import { ServiceError, type Call } from "../stand-in/service/calls";
import { describeWith } from "../support/programs";
import { approvalsFor, asManifest, asTwoStacks, layouts, type Approval, type Layout } from "./random-changes";
import { expectExit, site, type Site } from "./setup";

const RUNS = Number(process.env.DEPLOY_RUNS ?? 4);
const SEED = Number(process.env.DEPLOY_SEED ?? 20270102);
/** Each change starts where the last one ended. After this many, the next starts a new site. */
const CHANGES_PER_SITE = Math.min(10, Math.ceil(RUNS / 2));

const FAULTS = ["failure", "late failure", "Ctrl-C", "kill the command", "kill the engine"] as const;
const changes = fc.record({
  after: layouts,
  fault: fc.constantFrom(...FAULTS),
  isAtWrite: fc.constantFrom(true, true, false),
  /** Which of the calls that are sure to come. */
  place: fc.integer({ min: 0, max: 999 }),
  isApprovedLate: fc.constantFrom(false, false, false, true),
});
type Change = typeof changes extends fc.Arbitrary<infer T> ? T : never;

function leastWrites(before: Layout, after: Layout) {
  const differences = (a: Record<string, string>, b: Record<string, string>) =>
    Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]).length;
  return differences(before.topics, after.topics) + differences(before.groups, after.groups);
}

/** Gives what is wrong after each writing call, judged from the service alone. */
function watch(at: Site, current: () => { before: Layout; after: Layout; approvals: Approval[] }) {
  const violations: string[] = [];
  const { calls } = at.service;
  const make = calls.make.bind(calls);
  calls.make = (action, id, operation) =>
    make(action, id, () => {
      const result = operation();
      const { before, after, approvals } = current();
      const name = id.replace("rmq-1:", "");
      const isExcused = /-temp(-\d+)?$/.test(name) || approvals.some(({ resource }) => resource === name);
      if (action === "DeleteInstance" || (action === "DeleteTopic" && !isExcused)) violations.push(`${action} ${id}`);
      if (action === "DeleteConsumerGroup" && (name in after.groups || name.replace(/-reader$/, "") in after.topics))
        violations.push(`${action} ${id}`);
      const groups = at.names("ConsumerGroup");
      for (const [group, target] of Object.entries(before.groups)) {
        if (target && after.groups[group] && !(groups.includes(group) && at.service.targetOf(`rmq-1:${group}`)))
          violations.push(`${group} has no target after ${action} ${id}`);
      }
      return result;
    });
  at.service.onRefusal = (error) => {
    violations.push(`refused: ${error.message}`);
    throw error;
  };
  return violations;
}

/** Deploys with the fault at one call, and gives the fault that struck. */
async function deployWithFault(at: Site, { fault, isAtWrite, place }: Change, writes: number) {
  const { calls } = at.service;
  const reads = 1 + at.names("Topic").length + at.names("ConsumerGroup").length;
  const pattern =
    isAtWrite && writes > 0 ? { writes: true, nth: 1 + (place % writes) } : { writes: false, nth: 1 + (place % reads) };
  let struck: string | undefined;
  let engine = 0;
  const running = at.deploy(...(fault === "kill the engine" ? ["--", "-parallelism=1"] : []));
  const strike = ({ action }: Call) => {
    // An engine that is killed has not recorded what it created, and no rerun can know that it is its own.
    const hasCreated = calls.all.some((call) => call.action.startsWith("Create") && call.outcome === "ok");
    struck = fault === "kill the engine" && hasCreated ? "kill the command" : fault;
    engine = Number(execFileSync("pgrep", ["-P", `${running.child.pid}`]));
    if (struck === "Ctrl-C") return running.child.kill("SIGINT");
    if (struck === "kill the command") return running.child.kill("SIGKILL");
    if (struck === "kill the engine") process.kill(engine, "SIGKILL");
    throw new ServiceError(fault === "late failure" ? "TimedOutWaiting" : "InternalError", action);
  };
  calls.runAt(pattern, strike, fault === "late failure" ? "after" : "before");
  await running;
  if (struck === "kill the command") await ended(engine);
  calls.clear();
  return struck;
}

/** An engine outlives a command that is killed, and holds the lock until it is done. */
async function ended(pid: number) {
  const state = () => spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).stdout.trim();
  while (!/^(Z|$)/.test(state())) await setTimeout(100);
}

const sites = Array.from({ length: Math.ceil(RUNS / CHANGES_PER_SITE) }, (_, index) => ({
  seed: SEED + index,
  engine: ENGINES[index % 2] as Engine,
  kind: index % 8 === 1 || index % 8 === 4 ? "two stacks" : "a manifest",
}));

describeWith([...ENGINES, "pgrep"], "a deploy with a fault at a random call converges on a rerun", () => {
  test.each(sites)(
    "seed $seed, on $engine, for $kind",
    async ({ seed, engine, kind }) => {
      const at = await site(engine);
      const filesFor = (layout: Layout, approvals: Approval[]) =>
        kind === "a manifest" ? asManifest(layout, approvals) : asTwoStacks(at, layout, approvals);
      const [first] = fc.sample(layouts, { seed, numRuns: 1, unbiased: true }) as [Layout];
      await at.startFrom(filesFor(first, []));
      let current = { before: first, after: first, approvals: [] as Approval[] };
      const violations = watch(at, () => current);

      for (const change of fc.sample(changes, { seed: -seed, numRuns: CHANGES_PER_SITE, unbiased: true })) {
        const [before, after] = [current.after, change.after];
        const approvals = approvalsFor(before, after);
        const isPaused = change.isApprovedLate && approvals.length > 0;
        current = { before, after, approvals: isPaused ? approvals.slice(1) : approvals };
        at.cloud.write(filesFor(after, current.approvals));
        const struck = await deployWithFault(at, change, isPaused ? 0 : leastWrites(before, after));
        if (process.env.DEPLOY_RUNS) process.stderr.write(`seed ${seed}: ${struck}${isPaused ? ", paused" : ""}\n`);
        expect(struck).toBeDefined();
        if (isPaused) {
          expectExit(await at.deploy(), 1, "error[data-loss]");
          expect(at.names("ConsumerGroup")).toContain(`${approvals[0]?.resource}-reader`);
          current.approvals = approvals;
        }
        expectExit(await at.change(filesFor(after, approvals)), 0);
        const topics = at.service.list("Topic", "rmq-1").map((topic) => [topic.topic_name, topic.message_type]);
        const groups = at.names("ConsumerGroup").map((name) => [name, at.service.targetOf(`rmq-1:${name}`)]);
        const readers = Object.keys(after.topics).map((name) => [`${name}-reader`, ""]);
        expect({ violations, topics: Object.fromEntries(topics), groups: Object.fromEntries(groups) }).toEqual({
          violations: [],
          topics: { orders: "NORMAL", ...after.topics },
          groups: { ...after.groups, ...Object.fromEntries(readers) },
        });
        at.expectNothingLeftBehind();
        at.service.calls.clear();
      }
    },
    CHANGES_PER_SITE * 300_000,
  );
});
