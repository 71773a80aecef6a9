// What `terraform init` takes into account besides the backend block: an earlier `init`, and its own arguments.
import path from "node:path";
import { disk, readText } from "../../io/files";
import { dataFolderOf } from "../../io/paths";
import { shellQuote } from "../../support/libraries";

export interface InitSettings {
  /** What the last `init` recorded, with all partial configuration filled in. It may hold credentials. */
  readonly lastInit: string | undefined;
  /** The `-backend-config` arguments, quoted for `TF_CLI_ARGS_init`, with files as absolute paths. */
  readonly backendConfig: string;
  readonly workspace: string;
}

export const DEFAULT_WORKSPACE = "default";

/** Undefined for a file that is absent or blank. */
export function textIfAny(file: string): string | undefined {
  return (disk.kindOf(file) === "file" && readText(disk, file).trim()) || undefined;
}

/** Terraform splits these as a shell does, but expands nothing. */
function initArguments(): string[] {
  const text = `${process.env.TF_CLI_ARGS ?? ""} ${process.env.TF_CLI_ARGS_init ?? ""}`.trim();
  if (text === "") return [];
  const words = shellQuote().parse(text, (name) => `$${name}`);
  return words.flatMap((word) => {
    if (typeof word === "string") return word.replace(/^--/, "-");
    return "pattern" in word ? word.pattern.replace(/^--/, "-") : [];
  });
}

/** Other arguments are left out. `-migrate-state` and `-force-copy` would write a state. */
function backendConfigIn(args: readonly string[], folder: string): string {
  const values = args.flatMap((argument, index) => {
    if (args[index - 1] === "-backend-config") return argument;
    return /^-backend-config=(.+)/s.exec(argument)?.[1] ?? [];
  });
  const resolved = values.map(
    (value) => `-backend-config=${value.includes("=") ? value : path.resolve(folder, value)}`,
  );
  return resolved.length === 0 ? "" : shellQuote().quote(resolved);
}

export function initSettingsOf(folder: string): InitSettings {
  const dataFolder = dataFolderOf(folder);
  const args = initArguments();
  const forgetsLastInit = args.some((argument) => /^-reconfigure(=true)?$/.test(argument));
  return {
    lastInit: forgetsLastInit ? undefined : textIfAny(path.join(dataFolder, "terraform.tfstate")),
    backendConfig: backendConfigIn(args, folder),
    workspace: process.env.TF_WORKSPACE || (textIfAny(path.join(dataFolder, "environment")) ?? DEFAULT_WORKSPACE),
  };
}
