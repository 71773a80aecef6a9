import path from "node:path";
import { disk, readText } from "../../io/files";
import { identityOf } from "../../io/paths";
import { InputError } from "../../support/input-error";
import { isStackOfApp, type Input } from "../input";
import { load } from "../load";
import { loadPlaced, type PlacedLoadOptions } from "../placed-inputs";
import type { PlacedInput } from "../stack-names";
import { planAsBaseline } from "../wrong-input";

export function assertIsBaseline(input: Input): void {
  if (input.kind === "plan") throw planAsBaseline(input.file);
  const mistake = input.kind === "configuration" ? input.manifest?.mistakes[0] : undefined;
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

/** In a folder, a state counts instead of a configuration, since the configuration may be the very one that is about to be applied. */
function baselinesAt(target: string, options: PlacedLoadOptions): PlacedInput[] {
  if (disk.kindOf(target) !== "folder") return loadPlaced(target, options);
  const states = stateFilesIn(target);
  if (states.length > 0) return states.flatMap((file) => loadPlaced(file));
  return loadPlaced(target, options).map((each) => {
    if (!isStackOfApp(each.input)) return each;
    const [state] = stateFilesIn(path.join(target, "stacks", each.input.name)).flatMap((file) => load(file));
    return state ? { ...each, input: { ...state, name: each.input.name, isNamed: true } } : each;
  });
}

/** What the files and folders say is deployed. `inputFiles` are what is being checked, and cannot be a baseline too. */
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
