import path from "node:path";
import { blockOf, moduleOf } from "../../model/address";
import { cached } from "../../support/collections";
import { stringOf } from "../../model/values";
import { disk, readText } from "../../io/files";
import type { Locator } from "../../model/finding";
import { jsonLocator } from "./json-locator";
import { Lines } from "../../io/lines";
import type { Module, Modules } from "../plan/modules";

const BLOCK_HEADER = /^[ \t]*(?:resource\s+"?([\w-]+)"?|(module))\s+"?([\w-]+)"?\s*\{/gm;

function hclLocator(file: string, text: string): Locator {
  const headers = [...text.matchAll(BLOCK_HEADER)];
  const spans = new Map(
    headers.map(({ 0: header, 1: type, 2: module, 3: name, index }, position) => {
      return [`${type ?? module}.${name}`, { start: index + header.search(/\S/), end: headers[position + 1]?.index }];
    }),
  );
  const lines = new Lines(text);
  return (block, at) => {
    const span = spans.get(block);
    if (!span) return undefined;
    const argument = at && /^\w+$/.test(at) ? new RegExp(`(?<=^[ \\t]*)${at}\\s*[={]`, "m") : undefined;
    const inside = argument ? text.slice(span.start, span.end).search(argument) : -1;
    return lines.position(file, span.start + Math.max(inside, 0));
  };
}

function terraformFilesIn(folder: string): string[] {
  const names = disk.kindOf(folder) === "folder" ? disk.list(folder).sort() : [];
  return names
    .map((name) => path.join(folder, name))
    .filter((file) => /\.(tf|tofu)(\.json)?$/.test(file) && disk.kindOf(file) === "file");
}

function folderLocator(folder: string): Locator {
  const locatorOf = (file: string): Locator =>
    (file.endsWith(".json") ? jsonLocator : hclLocator)(disk.label(file), readText(disk, file));
  return firstOf(terraformFilesIn(folder).map(locatorOf));
}

export function firstOf(locators: readonly (Locator | undefined)[]): Locator {
  const present = locators.filter((locate) => locate !== undefined);
  return (address, at) => {
    for (const locate of present) {
      const position = locate(address, at);
      if (position) return position;
    }
    return undefined;
  };
}

/** Finds the block behind a plan's address in the root module's folder. In a remote module, it finds the call. */
export function sourceLocator(root: string, modules: Modules): Locator | undefined {
  if (terraformFilesIn(root).length === 0) return undefined;
  const locators = new Map<string, Locator>();
  const folderOf = ({ parent, call }: Module): string | undefined => {
    const outer = parent && folderOf(parent);
    const source = stringOf(call.source) ?? "";
    if (!parent) return root;
    return outer !== undefined && /^\.\.?[/\\]/.test(source) ? path.join(outer, source) : undefined;
  };
  const locate = (module: Module | undefined, block: string, at?: string): ReturnType<Locator> => {
    const folder = module && folderOf(module);
    const found = folder === undefined ? undefined : cached(locators, folder, () => folderLocator(folder))(block, at);
    if (found || !module?.parent) return found;
    return locate(module.parent, module.prefix.slice(module.parent.prefix.length, -1));
  };
  return (address, at) => {
    const block = blockOf(address);
    return locate(modules.at(moduleOf(block)), block.slice(moduleOf(block).length), at);
  };
}
