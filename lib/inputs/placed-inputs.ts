import { disk } from "../io/files";
import type { Input } from "./input";
import { load, type LoadOptions } from "./load";
import { environmentsIn, environmentWith, type Environment } from "./roots/environments";
import { placed, type PlacedInput } from "./stack-names";
import { varFilesIn } from "./variables";

export interface PlacedLoadOptions extends LoadOptions {
  /** What the configuration lists under `roots`. */
  readonly environments?: readonly Environment[] | undefined;
}

function inEnvironment(input: Input, { name }: Environment, kind: "file" | "folder", target: string): PlacedInput {
  if (input.kind === "state" && kind === "folder") return placed(input, input.file, "file");
  if (input.kind !== "configuration" || kind === "file") return placed(input, target, kind);
  return { input: input.isNamed ? input : { ...input, name }, place: name };
}

/**
 * The stacks at a path, each with a name that tells it from the others. A folder gives one for each environment that
 * the configuration lists, unless variable files are given.
 */
export function loadPlaced(target: string, options: PlacedLoadOptions = {}): PlacedInput[] {
  const { files = disk, variables = [], environments = [] } = options;
  const kind = files.kindOf(target) ?? "file";
  const varFiles = varFilesIn(variables);
  const listed = varFiles.length === 0 ? environmentsIn(target, environments) : [];
  if (listed.length === 0) {
    const environment = environmentWith(target, varFiles, environments);
    return load(target, options).map((input) => inEnvironment(input, environment, kind, target));
  }
  return listed.flatMap((environment) => {
    const inputs = load(target, {
      ...options,
      variables: [...environment.varFiles.map((file) => ({ file })), ...variables],
    });
    return inputs.map((input) => inEnvironment(input, environment, kind, target));
  });
}
