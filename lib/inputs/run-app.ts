import { statSync } from "node:fs";
import path from "node:path";
import { runInShell } from "../io/child-processes";
import { disk, readText } from "../io/files";
import { parseJson } from "../io/json";
import { listOf, own, recordOf, stringOf, type Values } from "../model/values";
import { InputError } from "../support/input-error";

export const APP_FILE = "cdktf.json";
export const APP_OUTPUT = "cdktf.out";
/** The list of stacks in an app's output. */
export const APP_MANIFEST = "manifest.json";

/** What to use in place of the settings in cdktf.json. */
export interface AppOverrides {
  readonly command?: string | undefined;
  readonly output?: string | undefined;
  /** How messages name the app. */
  readonly label?: string | undefined;
}

/** Whether the folder holds a CDKTF or CDK Terrain app. */
export function isApp(folder: string): boolean {
  return disk.kindOf(folder) === "folder" && disk.kindOf(path.join(folder, APP_FILE)) === "file";
}

function isRelativeModule(module: unknown): boolean {
  return /^\.\.?\//.test(stringOf(module) ?? stringOf(own(module, "source")) ?? "");
}

/** The CLIs pass on these parts of the file as the app's context. */
function contextOf(settings: Values): Values {
  const [given] = parseJson("CDKTF_CONTEXT_JSON", process.env.CDKTF_CONTEXT_JSON || "{}");
  return {
    ...recordOf(given),
    ...recordOf(settings.context),
    cdktfRelativeModules: listOf(settings.terraformModules).filter(isRelativeModule),
    targetVersions: settings.targetVersions,
  };
}

/**
 * Runs an app as the CDKTF CLI does, and gives the folder that it wrote. The app compares nothing with what is
 * deployed, and a finding does not stop it: the caller checks the output.
 */
export function runApp(folder: string, overrides: AppOverrides = {}): string {
  const file = path.join(folder, APP_FILE);
  const { label = disk.label(file) } = overrides;
  const settings = disk.kindOf(file) ? recordOf(parseJson(label, readText(disk, file))[0]) : {};
  const command = overrides.command ?? stringOf(settings.app);
  if (!command) throw new InputError(label, 'it has no "app", the command that runs the app');
  const output = overrides.output ?? stringOf(settings.output) ?? APP_OUTPUT;
  const env = {
    // Terraform's variables are for the plan. The CLIs hide them too, so that no secret gets into the output.
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TF_VAR_"))),
    CDKTF_OUTDIR: output,
    CDKTF_CONTEXT_JSON: JSON.stringify(contextOf(settings)),
    CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS: "true",
    SYNTH_HCL_OUTPUT: "false",
    ROCKETMQ_IAC_BASELINE: "none",
  };
  const manifest = path.resolve(folder, output, APP_MANIFEST);
  const writtenAt = (): number | undefined => statSync(manifest, { throwIfNoEntry: false })?.mtimeMs;
  const before = writtenAt();
  if (runInShell(command, { cwd: folder, env }) !== 0)
    throw new InputError(label, `its app failed; fix the error above, which came from: ${command}`);
  // An older output must not pass for this run's.
  if (writtenAt() === before)
    throw new InputError(label, `its app wrote nothing to ${output}; end the app with app.synth()`);
  return path.dirname(manifest);
}
