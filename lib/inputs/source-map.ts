import path from "node:path";
import { blockOf } from "../model/address";
import { cached, lazy } from "../support/collections";
import { listOf, own, stringOf } from "../model/values";
import { disk, displayPath, readText, type Files } from "../io/files";
import type { Locator } from "../model/finding";
import { parseJson } from "../io/json";
import { Lines } from "../io/lines";

/** Written beside each stack's Terraform JSON, so that moving a line of TypeScript changes nothing in Terraform. */
export const SOURCE_MAP_FILE = "rocketmq-iac.sources.json";

/** The file is relative to the stack's folder. A resource's construct is not here, since CDKTF notes it. */
export type SourceMapEntry = [address: string, file: string, line: number, column: number, construct?: string];

/** Finds the line of TypeScript, or of a manifest inside a stack, that declared each address. */
export function sourceMapLocator(folder: string, readEntries: () => readonly unknown[]): Locator {
  const entries = lazy(() => new Map(readEntries().map((entry) => [listOf(entry)[0], listOf(entry)])));
  const sources = new Map<string, { file: string; lines: Lines | undefined }>();
  const open = (name: string): { file: string; lines: Lines | undefined } => {
    const file = path.relative(".", path.resolve(folder, name));
    const isCode = /\.([cm]?[jt]sx?|ya?ml)$/.test(file) && disk.kindOf(file) === "file";
    return { file: displayPath(file), lines: isCode ? new Lines(readText(disk, file)) : undefined };
  };
  return (address) => {
    const [, name, line, column, construct] = entries().get(blockOf(address)) ?? [];
    if (typeof name !== "string" || typeof line !== "number" || typeof column !== "number") return undefined;
    const { file, lines } = cached(sources, name, () => open(name));
    const excerpt = address.startsWith("alicloud_rocketmq_account.") ? undefined : lines?.excerpt(line);
    return { file, line, column, excerpt, construct: stringOf(construct) };
  };
}

export function storedSourceMap(files: Files, folder: string): Locator | undefined {
  const file = path.join(folder, SOURCE_MAP_FILE);
  if (files !== disk || !disk.kindOf(file)) return undefined;
  return sourceMapLocator(folder, () => listOf(own(parseJson(disk.label(file), readText(disk, file))[0], "sites")));
}

export function formatSourceMap(entries: readonly SourceMapEntry[]): string {
  return `${JSON.stringify({ format: 1, sites: entries })}\n`;
}
