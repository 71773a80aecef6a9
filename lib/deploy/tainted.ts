import { shellWord } from "../support/shell-word";
import { dataLoss } from "../rules/data-loss";
import type { StackRunner } from "./stack-runner";
import type { StepPlanner } from "./step-planner";

/** An apply that fails while it waits for a new resource leaves it tainted. It is kept, unless its loss is approved. */
export async function taintedToKeep(runner: StackRunner, planner: StepPlanner): Promise<string[]> {
  if (runner.taintedAddresses().length === 0) return [];
  const { waived } = (await planner.judgeWhole()).report;
  const losses = waived.filter(({ rule, stack }) => rule === dataLoss.id && stack === runner.name);
  const approved = new Set(losses.map(({ resource }) => resource));
  return runner.taintedAddresses().filter((address) => !approved.has(address));
}

export function describeUntaint({ engine }: StackRunner, addresses: readonly string[]): string {
  return [
    "Terraform would replace what an earlier apply left tainted. This keeps it, and loses nothing:",
    ...addresses.map((address) => `  ${engine.command} untaint ${shellWord(address)}`),
  ].join("\n");
}
