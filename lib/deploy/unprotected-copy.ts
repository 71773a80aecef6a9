import { mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { disk, onFile, readText } from "../io/files";
import { parseJson } from "../io/json";
import { isProtectionAddress } from "../model/protection";
import { recordOf, type Values } from "../model/values";
import { ownFlags } from "../render/protection";
import { JsonModule } from "../rollout/json-module";

/** Turns off each `prevent_destroy` that this library wrote. Undefined when there is none. */
function overrideFor(folder: string, names: readonly string[]): Values | undefined {
  const documents = names
    .filter((name) => name.endsWith(".tf.json") && !name.startsWith("."))
    .map((name) => path.join(folder, name))
    .map((file) => recordOf(parseJson(disk.label(file), readText(disk, file))[0]));
  const keyBlocks = [...new JsonModule(documents).blocks.keys()].filter(isProtectionAddress);
  const override = new JsonModule([]);
  for (const address of [...keyBlocks, ...documents.flatMap(ownFlags)])
    override.blocks.set(address, { lifecycle: { prevent_destroy: false } });
  return keyBlocks.length > 0 ? override.toDocument() : undefined;
}

/**
 * Does some work in a private copy of a stack's folder that has our protection turned off. The copy holds only links,
 * and is beside the folder so that relative paths mean the same. Undefined when the stack has no protection of ours.
 */
export async function withUnprotectedCopy<T>(
  stackFolder: string,
  work: (copy: string) => Promise<T>,
): Promise<T | undefined> {
  const folder = realpathSync(stackFolder);
  const names = disk.list(folder);
  const override = overrideFor(folder, names);
  if (!override) return undefined;
  const parent = path.dirname(folder);
  const copy = onFile(disk.label(parent), () => mkdtempSync(path.join(parent, ".rocketmq-iac-")));
  try {
    onFile(disk.label(copy), () => {
      for (const name of names) symlinkSync(path.join(folder, name), path.join(copy, name));
      writeFileSync(path.join(copy, "rocketmq_iac_override.tf.json"), JSON.stringify(override), { flag: "wx" });
    });
    return await work(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
