import path from "node:path";
import { disk, readText } from "../../io/files";
import { parseJson } from "../../io/json";
import { dataFolderOf } from "../../io/paths";
import { own, recordsOf, stringOf } from "../../model/values";
import { indexBy } from "../../support/collections";
import type { ModuleCall } from "./module";

const CONSTRAINT = /^\s*(=|!=|>=|<=|>|<|~>)?\s*v?(\S+)\s*$/;

function compareVersions(a: string, b: string): number {
  const padded = (version: string): string => [...version.split("."), "0", "0"].slice(0, 3).join(".");
  return padded(a).localeCompare(padded(b), "en", { numeric: true });
}

function meetsConstraint(version: string, constraint: string): boolean {
  const [, operator = "=", bound = ""] = CONSTRAINT.exec(constraint) ?? [];
  const order = compareVersions(version, bound);
  if (operator === "~>") return order >= 0 && version.startsWith(bound.replace(/[^.]*$/, ""));
  if (operator === "!=") return order !== 0;
  if (order === 0) return operator.includes("=");
  return operator.startsWith(order > 0 ? ">" : "<");
}

/** Terraform records a source in its long form, with the registry's host or with `git::https://` and `.git`. */
function shortSource(source: string): string {
  return source
    .replace(/^registry\.(terraform\.io|opentofu\.org)\//, "")
    .replace(/^git::(https:\/\/|ssh:\/\/)?/, "")
    .replace(/^(git@[^:/]+):/, "$1/")
    .replace(/\.git(?=$|\/\/|\?)/, "")
    .toLowerCase();
}

/**
 * Finds the folder into which `terraform init` put a remote module, by the names of the calls that lead to it. No
 * commit holds that folder, so it is always on the disk. It counts only if it has the call's source and version.
 */
export function installedModules(root: string): (key: string, call: ModuleCall) => string | undefined {
  const file = path.join(dataFolderOf(root), "modules", "modules.json");
  const [manifest] = disk.kindOf(file) === "file" ? parseJson(disk.label(file), readText(disk, file)) : [];
  const records = indexBy(recordsOf(own(manifest, "Modules")), ({ Key }) => Key);
  return (key, { source, version }) => {
    const record = records.get(key);
    const folder = stringOf(record?.Dir);
    if (folder === undefined || shortSource(stringOf(record?.Source) ?? "") !== shortSource(source)) return undefined;
    const constraints = version?.trim() ? version.split(",") : [];
    if (!constraints.every((constraint) => meetsConstraint(stringOf(record?.Version) ?? "", constraint)))
      return undefined;
    return path.isAbsolute(folder) ? folder : path.join(root, folder);
  };
}
