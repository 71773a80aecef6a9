import path from "node:path";
import { disk, readText } from "../../io/files";
import { identityOf } from "../../io/paths";
import { InputError } from "../../support/input-error";
import type { Input } from "../input";
import { load } from "../load";
import { loadPlaced, type PlacedLoadOptions } from "../placed-inputs";
import type { PlacedInput } from "../stack-names";

export function assertIsBaseline(input: Input): void {
  if (input.kind === "plan")
    throw new InputError(input.file, "a plan is no baseline; check it on its own, or compare with a state");
  const [mistake] = (input.kind === "configuration" && input.manifest?.mistakes) || [];
  if (mistake) {
    throw new InputError(
      `${mistake.file}:${mistake.line}`,
      `it is not a valid manifest, so it does not show what is deployed (${mistake.message}); compare with a state, or with a version that was deployed`,
    );
  }
}

/** Terraform leaves an empty file behind when it migrates a state to another backend. */
function stateFilesIn(folder: string): string[] {
  const files = disk.list(folder).filter((name) => name.endsWith(".tfstate"));
  return files
    .sort()
    .map((name) => path.join(folder, name))
    .filter((file) => disk.kindOf(file) === "file" && readText(disk, file).trim() !== "");
}

/** In a folder, a state beats a configuration: the configuration may be the very one that is about to be applied. */
function baselinesAt(target: string, options: PlacedLoadOptions): PlacedInput[] {
  if (disk.kindOf(target) !== "folder") return loadPlaced(target, options);
  const states = stateFilesIn(target);
  if (states.length > 0) return states.flatMap((file) => loadPlaced(file));
  return loadPlaced(target, options).map((each) => {
    const isInApp = each.input.kind === "configuration" && each.input.dependencies;
    const [state] = isInApp
      ? stateFilesIn(path.join(target, "stacks", each.input.name)).flatMap((file) => load(file))
      : [];
    return state ? { ...each, input: { ...state, name: each.input.name, isNamed: true } } : each;
  });
}

/** What the files and folders say is deployed. `inputFiles` are what is being checked, which is no baseline of itself. */
export function loadBaselines(
  targets: readonly string[],
  inputFiles: readonly string[] = [],
  options: PlacedLoadOptions = {},
): PlacedInput[] {
  const checked = new Set(targets.length > 0 ? inputFiles.map(identityOf) : []);
  return targets.flatMap((target) =>
    baselinesAt(target, options).map((baseline) => {
      assertIsBaseline(baseline.input);
      const identity = identityOf(baseline.input.file);
      if (identity === undefined || !checked.has(identity)) return baseline;
      throw new InputError(
        baseline.input.file,
        "it is both an input and a baseline, so no change could be seen; compare with a state, an older copy or git:REF",
      );
    }),
  );
}
