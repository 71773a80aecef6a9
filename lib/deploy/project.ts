import path from "node:path";
import type { Settings } from "../check/settings";
import type { ConfigurationInput } from "../inputs/input";
import { load } from "../inputs/load";
import { environmentsOf, environmentWith } from "../inputs/roots/environments";
import { MANIFEST_NAMES } from "../model/config";
import { APP_FILE, isApp } from "../inputs/run-app";
import { assertSynthCanWrite, SYNTH_FILE, SYNTH_FOLDER, writeSynthFiles } from "../inputs/synth-files";
import { varFilesIn, type VariableInput } from "../inputs/variables";
import { disk } from "../io/files";
import { approvalsFor, protect } from "../render/protection";
import { shellWord } from "../support/shell-word";
import { InputError } from "../support/input-error";
import { quote } from "../support/words";
import { isTerraformFile } from "../terraform/config/module-files";
import { stacksOfApp } from "./app-stacks";
import { generatedStack, type StackToDeploy } from "./stack-to-deploy";
import { Refusal } from "./errors";

export interface ProjectOptions {
  /** The names of the stacks to deploy. With none, all are. */
  readonly stacks: readonly string[];
  /** The folder for a manifest's Terraform JSON. */
  readonly out: string | undefined;
  readonly settings: Settings;
  readonly variables: readonly VariableInput[];
}

export interface Project {
  /** The stacks to deploy, each after those that it depends on. */
  readonly chosen: readonly StackToDeploy[];
  /** The app's other stacks, whose groups still count. */
  readonly others: readonly StackToDeploy[];
}

/** Two stacks in one folder would share a state, and each would delete the other's topics. */
function assertFolderIsFor({ name, file }: ConfigurationInput, folder: string): void {
  assertSynthCanWrite(folder);
  const written = path.join(folder, SYNTH_FILE);
  const [earlier] = disk.kindOf(written) ? load(written) : [];
  if (!earlier || earlier.name === name) return;
  const synth = `rocketmq-iac synth ${shellWord(file)} --out ${shellWord(disk.label(folder))}`;
  throw new InputError(
    disk.label(folder),
    `it is the folder of stack ${quote(earlier.name)}; give stack ${quote(name)} its own with --out, or if it is the same stack renamed, run: ${synth}`,
  );
}

/** `synth` writes to the working directory, so a state may be there and not beside the manifest. */
function folderFor(manifest: string, { name }: ConfigurationInput): string {
  const here = path.join(SYNTH_FOLDER, SYNTH_FILE);
  const isHere = disk.kindOf(here) && load(here)[0]?.name === name;
  const beside = path.join(path.dirname(manifest), SYNTH_FOLDER);
  if (!isHere || path.resolve(beside) === path.resolve(SYNTH_FOLDER)) return beside;
  throw new InputError(
    disk.label(manifest),
    `its stack may be the one in ${SYNTH_FOLDER}; say which folder is meant, with --out ${SYNTH_FOLDER} or --out ${shellWord(disk.label(beside))}`,
  );
}

function stackOfManifest(manifest: string, { out, settings, variables }: ProjectOptions): StackToDeploy {
  const [input] = load(manifest);
  if (input?.kind !== "configuration" || !input.manifest)
    throw new InputError(disk.label(manifest), "it is not a manifest; name a manifest, an app or a Terraform folder");
  if (input.manifest.mistakes.length > 0) throw new Refusal("Fix the manifest.", input.manifest.mistakes);
  const folder = out ?? folderFor(manifest, input);
  assertFolderIsFor(input, folder);
  const approvals = approvalsFor(settings.config, input.name);
  const file = writeSynthFiles(input, protect(input.configuration.documents[0] ?? {}, { approvals }), folder);
  const [withFilesBeside] = load(manifest, { outputFile: file, variables }) as [ConfigurationInput];
  return generatedStack(withFilesBeside, file);
}

/** The name that `check` gives the folder, since an approval may be for one stack. */
function nameOfFolder(folder: string, { settings, variables }: ProjectOptions): string {
  const generated = path.join(folder, SYNTH_FILE);
  const [input] = disk.kindOf(generated) ? load(generated) : [];
  if (input?.isNamed) return input.name;
  const listed = environmentsOf(settings.config.roots, settings.configFile?.file ?? ".");
  return environmentWith(folder, varFilesIn(variables), listed).name;
}

function loneStack(target: string, options: ProjectOptions): StackToDeploy {
  if (disk.kindOf(target) === "file") return stackOfManifest(target, options);
  const names = disk.list(target);
  const manifest = MANIFEST_NAMES.find((name) => names.includes(name));
  if (manifest && names.some(isTerraformFile)) {
    const command = `rocketmq-iac deploy ${shellWord(disk.label(path.join(target, manifest)))} --out FOLDER`;
    const cause = `it has both ${manifest} and Terraform files, so it is not clear where the state is`;
    throw new InputError(disk.label(target), `${cause}; with the folder that synth writes to, run: ${command}`);
  }
  if (manifest) return stackOfManifest(path.join(target, manifest), options);
  if (names.some(isTerraformFile)) return { name: nameOfFolder(target, options), folder: target };
  throw new InputError(
    disk.label(target),
    `it has no ${APP_FILE}, ${MANIFEST_NAMES[0]} or Terraform files; name an app's folder, a manifest or a Terraform folder`,
  );
}

/** Finds the stacks at a path, and writes their Terraform JSON where that is generated. */
export function openProject(target: string, options: ProjectOptions): Project {
  const appFolder = path.basename(target) === APP_FILE ? path.dirname(target) : target;
  if (isApp(appFolder)) return stacksOfApp(appFolder, options.stacks, options.variables);
  if (options.stacks.length > 0)
    throw new InputError(
      "--stack",
      `it chooses among the stacks of an app, and ${disk.label(target)} has no ${APP_FILE}`,
    );
  return { chosen: [loneStack(target, options)], others: [] };
}
