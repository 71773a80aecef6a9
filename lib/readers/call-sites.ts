import path from "node:path";
import { blockOf } from "../model/address";
import { cached, lazy } from "../model/collections";
import type { Position } from "../model/finding";
import { listOf, own, stringOf } from "../model/values";
import { disk, displayPath, readText, type Files } from "./files";
import type { Locator } from "./input";
import { parseJson } from "./json";
import { Lines } from "./lines";

/** Written beside each stack's Terraform JSON, so that moving a line of TypeScript changes nothing in Terraform. */
export const CALL_SITES_FILE = "rocketmq-iac.sources.json";

/** The file relative to the stack's folder, the line, the column, and the construct's path. */
export type CallSite = [file: string, line: number, column: number, construct?: string];

/** Finds the line of TypeScript, or of a manifest inside a stack, that declared each address. */
export function callSiteLocator(folder: string, siteOf: (address: string) => unknown): Locator {
  const sources = new Map<string, { file: string; lines: Lines | undefined }>();
  const open = (name: string): { file: string; lines: Lines | undefined } => {
    const file = path.relative(".", path.resolve(folder, name));
    const isCode = /\.([cm]?[jt]sx?|ya?ml)$/.test(file) && disk.kindOf(file) === "file";
    return { file: displayPath(file), lines: isCode ? new Lines(readText(disk, file)) : undefined };
  };
  return (address) => {
    const [name, line, column, construct] = listOf(siteOf(blockOf(address)));
    if (typeof name !== "string" || typeof line !== "number" || typeof column !== "number") return undefined;
    const { file, lines } = cached(sources, name, () => open(name));
    const excerpt = address.startsWith("alicloud_rocketmq_account.") ? undefined : lines?.excerpt(line);
    return { file, line, column, excerpt, construct: stringOf(construct) };
  };
}

export function storedCallSites(files: Files, folder: string): Locator {
  const file = path.join(folder, CALL_SITES_FILE);
  const sites = lazy(() => files.kindOf(file) && own(parseJson(files.label(file), readText(files, file))[0], "sites"));
  return callSiteLocator(folder, (address) => own(sites(), address));
}

export function callSiteAt(
  folder: string,
  { file, line, column = 1 }: Omit<Position, "excerpt">,
  construct?: string,
): CallSite {
  const relative = path.relative(folder, file).replaceAll(path.sep, "/");
  return construct === undefined ? [relative, line, column] : [relative, line, column, construct];
}

export function formatCallSites(sites: Iterable<readonly [string, CallSite]>): string {
  return `${JSON.stringify({ format: 1, sites: Object.fromEntries(sites) })}\n`;
}
