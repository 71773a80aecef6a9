import path from "node:path";
import { STANDARD_INPUT } from "../io/files";
import { isInside, relativePosixPath, repositoryAround } from "../io/paths";
import { stringOf } from "../model/values";
import { groupBy } from "../support/collections";
import type { Input } from "./input";

/** File names that say what a file is, and not which stack it is for. */
const GENERIC_NAME = /^(((tf|terraform|tofu)[-_.]?)?(plan|state)?([-_.]?(out|output|tfplan))?|main|cdk|rocketmq)$/i;

/**
 * A name for the stack at a path: `envs/dev` for that folder, and for `envs/dev/plan.json`. Approvals use it, so in a
 * repository it is the path from the top, wherever the command is run and whatever else is checked.
 */
export function nameOfPath(target: string, kind: "file" | "folder"): string {
  const { dir, base } = path.parse(path.resolve(target));
  const stem = base.replace(/(\.tf)?\.[^.]*$/, "") || base;
  const folder = kind === "folder" ? path.resolve(target) : dir;
  const repository = repositoryAround(folder);
  const top = repository ?? process.cwd();
  const relative = isInside(folder, top) ? relativePosixPath(top, folder) : "";
  if (kind === "file" && !GENERIC_NAME.test(stem)) return path.posix.join(relative, stem);
  if (relative) return relative;
  // The top folder of a repository has another name in each clone.
  if (repository) return kind === "file" ? stem : ".";
  return path.basename(folder) || stem;
}

/** A stack's name: the one that its metadata or `terraform.STACK.tfstate` states, or else the name of its file. */
export function stackNameOf(file: string, inMetadata: unknown): Pick<Input, "name" | "isNamed"> {
  const stated = stringOf(inMetadata) ?? /^terraform\.(.+)\.tfstate$/.exec(path.basename(file))?.[1];
  if (stated !== undefined) return { name: stated, isNamed: true };
  return { name: path.basename(file).replace(/(\.tf|\.tofu)?\.[^.]*$/, ""), isNamed: false };
}

/** An input with the path that it was read from. */
export interface PlacedInput {
  readonly input: Input;
  /** What `nameOfPath` gives for it, even if it states another name. */
  readonly place: string;
}

/** An input that states no name is named by its path. A manifest keeps the name that it writes into its metadata. */
export function placed(input: Input, target: string, kind: "file" | "folder"): PlacedInput {
  if (target === STANDARD_INPUT) return { input, place: input.name };
  const place = nameOfPath(target, kind);
  const keepsName = input.isNamed || (input.kind === "configuration" && input.manifest !== undefined);
  return { input: keepsName ? input : { ...input, name: place }, place };
}

/** A different name for each input. Inputs that share a name get their path, then their file, and then a number. */
export function distinctNames(inputs: readonly PlacedInput[]): string[] {
  const fallbacks = [
    ({ place }: PlacedInput) => place,
    ({ input }: PlacedInput) => input.file,
    ({ input }: PlacedInput, index: number) => `${input.file} (${index + 1})`,
  ];
  let names = inputs.map(({ input }) => input.name);
  for (const fallback of fallbacks) {
    const users = groupBy(names, (name) => name);
    names = names.map((name, index) =>
      users.get(name)?.length === 1 ? name : fallback(inputs[index] as PlacedInput, index),
    );
  }
  return names;
}
