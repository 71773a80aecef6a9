import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { folderWith, ROOT } from "../support/files";

export const TSX = `${process.execPath} ${path.join(ROOT, "node_modules/tsx/dist/cli.mjs")}`;

/** A user's folder, with this package and its peers linked in as if installed. */
export function linkPackages(folder: string) {
  const modules = path.join(folder, "node_modules");
  mkdirSync(path.join(modules, "@types"), { recursive: true });
  symlinkSync(ROOT, path.join(modules, "rocketmq-iac"));
  for (const name of ["cdktf", "cdktn", "constructs", "@types/node", "@types/jest"])
    symlinkSync(path.join(ROOT, "node_modules", name), path.join(modules, name));
  return folder;
}

export const project = (files: Parameters<typeof folderWith>[0]) => linkPackages(folderWith(files));

/** Keeps Terraform and the CDKTF CLI off the network and out of the user's home. */
export function offline() {
  const home = folderWith({ terraformrc: "" });
  return {
    CHECKPOINT_DISABLE: "1",
    DISABLE_VERSION_CHECK: "true",
    CDKTF_HOME: home,
    TF_CLI_CONFIG_FILE: path.join(home, "terraformrc"),
    FORCE_COLOR: "0",
  };
}
