import { mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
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

function placeOfCopy(stackFolder: string): string {
  const folder = realpathSync(stackFolder);
  return path.join(path.dirname(folder), `.rocketmq-iac-copy-of-${path.basename(folder)}`);
}

/** A run that is killed cannot delete its copy, so the next run does. */
export function deleteUnprotectedCopy(stackFolder: string): void {
  onFile(disk.label(stackFolder), () => rmSync(placeOfCopy(stackFolder), { recursive: true, force: true }));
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
  const copy = placeOfCopy(folder);
  onFile(disk.label(copy), () => mkdirSync(copy, { mode: 0o700 }));
  try {
    onFile(disk.label(copy), () => {
      for (const name of names) symlinkSync(path.join(folder, name), path.join(copy, name));
      writeFileSync(path.join(copy, "rocketmq_iac_override.tf.json"), JSON.stringify(override), { flag: "wx" });
    });
    return await work(copy);
  } finally {
    deleteUnprotectedCopy(folder);
  }
}
