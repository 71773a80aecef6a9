import path from "node:path";
import { load } from "../inputs/load";
import { runApp } from "../inputs/run-app";
import type { VariableInput } from "../inputs/variables";
import { disk, readText } from "../io/files";
import { parseJson } from "../io/json";
import { own, recordsOf, stringOf } from "../model/values";
import { TOOL } from "../report/common";
import { InputError } from "../support/input-error";
import { didYouMean, joined, quote } from "../support/words";
import { generatedStack, type StackToDeploy } from "./stack-to-deploy";
import { Refusal } from "./errors";

function dependenciesOf({ generated }: StackToDeploy): readonly string[] {
  return generated?.input.dependencies ?? [];
}

function inDependencyOrder(stacks: readonly StackToDeploy[]): StackToDeploy[] {
  const waiting = new Map(stacks.map((stack) => [stack.name, stack]));
  const ordered: StackToDeploy[] = [];
  while (waiting.size > 0) {
    const ready = [...waiting.values()].filter((stack) => !dependenciesOf(stack).some((name) => waiting.has(name)));
    if (ready.length === 0)
      throw new InputError("the app", `stacks ${joined([...waiting.keys()])} wait for each other`);
    for (const stack of ready) waiting.delete(stack.name);
    ordered.push(...ready);
  }
  return ordered;
}

/** The CDKTF CLI stops at an error that an aspect or another library has noted. Our own are found again by the rules. */
function assertNoOtherErrors(output: string, stacks: readonly StackToDeploy[]): void {
  const file = path.join(output, "manifest.json");
  const entries = own(parseJson(disk.label(file), readText(disk, file))[0], "stacks");
  const errors = stacks
    .flatMap(({ name }) => recordsOf(own(own(entries, name), "annotations")))
    .filter(({ level, message }) => stringOf(level)?.endsWith("/error") && !stringOf(message)?.startsWith(`${TOOL}\n`))
    .map(({ constructPath, message }) => `error: ${String(constructPath)}: ${String(message)}`);
  if (errors.length > 0) throw new Refusal(`${errors.join("\n")}\n\nFix the app's errors.`);
}

/** Runs the app, and splits its stacks into those that are named, or else all, and the others. */
export function stacksOfApp(
  appFolder: string,
  names: readonly string[],
  variables: readonly VariableInput[],
): { chosen: StackToDeploy[]; others: StackToDeploy[] } {
  const output = runApp(appFolder);
  const stacks = load(output, { variables }).flatMap((input) =>
    input.kind === "configuration" ? generatedStack(input, path.join(output, "stacks", input.name, "cdk.tf.json")) : [],
  );
  const known = stacks.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const advice = `${didYouMean(unknown, known)}the app has no stack ${quote(unknown)}, only ${joined(known.map(quote))}`;
    throw new InputError("--stack", advice);
  }
  const isChosen = ({ name }: StackToDeploy): boolean => names.length === 0 || names.includes(name);
  const chosen = inDependencyOrder(stacks).filter(isChosen);
  assertNoOtherErrors(output, chosen);
  return { chosen, others: stacks.filter((stack) => !isChosen(stack)) };
}
