import type { IConstruct } from "constructs";
import { cached } from "../support/collections";
import type { Position } from "../model/finding";
import { relativeFile, type CallSite } from "../inputs/source-map";
import type { TerraformStack } from "./framework";

interface Site {
  readonly address: () => string;
  readonly construct: IConstruct | undefined;
  readonly position: Position;
}

const sites = new WeakMap<TerraformStack, Site[]>();

export function sitesOf(stack: TerraformStack): Site[] {
  return cached(sites, stack, () => []);
}

/** Where each thing in the stack was declared, with files relative to the folder. */
export function callSitesOf(stack: TerraformStack, folder: string): CallSite[] {
  const files = new Map<string, string>();
  return sitesOf(stack).map(({ address, construct, position: { file, line, column = 1 } }) => {
    const site: CallSite = [address(), cached(files, file, () => relativeFile(folder, file)), line, column];
    if (construct) site.push(construct.node.path);
    return site;
  });
}
