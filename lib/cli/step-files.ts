import { rmSync } from "node:fs";
import path from "node:path";
import type { RolloutStep } from "../rollout/step";
import type { StepStack } from "../rollout/step-documents";
import { InputError } from "../support/input-error";
import { own, stringsOf } from "../model/values";
import { disk, readText } from "../io/files";
import { parseJson } from "../io/json";
import { asJson, TOOL } from "../report/common";
import { writeFiles } from "../io/write-files";

/** Lists what was written, which is all that a later run may overwrite or delete. */
const INDEX = "rollout.json";
const STEP_FILE = /^step-\d+(\.patch|\/(main\.tf\.json|manifest\.json|stacks\/(?!\.\.\/)[^/\\]+\/cdk\.tf\.json))$/;

/** Several stacks are laid out as a `cdktf.out`, which `check` and `cdktf deploy --skip-synth` both read. */
function filesOf(stacks: readonly StepStack[]): [string, unknown][] {
  const [first] = stacks;
  if (!first) return [];
  if (stacks.length === 1 && !first.dependencies) return [["main.tf.json", first.document]];
  const entries = stacks.map(({ name, dependencies = [], document }) => {
    const workingDirectory = `stacks/${name}`;
    const synthesizedStackPath = `${workingDirectory}/cdk.tf.json`;
    return {
      document,
      entry: { name, constructPath: name, workingDirectory, synthesizedStackPath, annotations: [], dependencies },
    };
  });
  const manifest = { version: TOOL, stacks: Object.fromEntries(entries.map(({ entry }) => [entry.name, entry])) };
  return [
    ["manifest.json", manifest],
    ...entries.map(({ entry, document }): [string, unknown] => [entry.synthesizedStackPath, document]),
  ];
}

function filesListedIn(index: string): string[] {
  if (!disk.kindOf(index)) return [];
  const [document] = parseJson(disk.label(index), readText(disk, index));
  if (own(document, "tool") !== TOOL)
    throw new InputError(disk.label(index), `${TOOL} did not write it; choose another --out`);
  return stringsOf(own(document, "files")).filter((file) => STEP_FILE.test(file));
}

function filesOfStep({ stacks = [], patch }: RolloutStep, index: number): [string, string][] {
  const name = `step-${index + 1}`;
  const files = filesOf(stacks).map(([file, content]): [string, string] => [`${name}/${file}`, asJson(content)]);
  return patch ? [...files, [`${name}.patch`, patch]] : files;
}

export function writeSteps(folder: string, steps: readonly RolloutStep[]): void {
  if (steps.some(({ basis }) => !basis))
    throw new InputError(
      disk.label(folder),
      "these steps need edits by hand, so there is nothing to write; leave out --out",
    );
  const named = steps.flatMap(filesOfStep);
  const files = new Map(named);
  if (files.size < named.length || !named.every(([file]) => STEP_FILE.test(file))) {
    throw new InputError(disk.label(folder), "each stack needs a different name that is also a valid folder name");
  }
  const writtenEarlier = new Set(filesListedIn(path.join(folder, INDEX)));
  const usersFile = [...files.keys()].find((file) => !writtenEarlier.has(file) && disk.kindOf(path.join(folder, file)));
  if (usersFile)
    throw new InputError(
      disk.label(path.join(folder, usersFile)),
      `${TOOL} did not write it, and will not overwrite it; choose another --out`,
    );
  files.set(INDEX, asJson({ tool: TOOL, files: [...files.keys()] }));
  writeFiles(new Map([...files].map(([file, text]) => [path.join(folder, file), text])));
  for (const stale of writtenEarlier) if (!files.has(stale)) rmSync(path.join(folder, stale), { force: true });
}
