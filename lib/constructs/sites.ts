import type { IConstruct } from "constructs";
import { cached } from "../model/collections";
import type { Position } from "../model/finding";
import { callSiteAt, type CallSite } from "../readers/call-sites";
import type { TerraformStack } from "./framework";

interface Site {
  readonly address: () => string;
  readonly construct: IConstruct;
  readonly position: Position;
}

const sites = new WeakMap<TerraformStack, Site[]>();

export function sitesOf(stack: TerraformStack): Site[] {
  const list = sites.get(stack) ?? [];
  sites.set(stack, list);
  return list;
}

/** Where each thing in the stack was declared, by address, with files relative to the folder. */
export function callSitesOf(stack: TerraformStack, folder: string): Map<string, CallSite> {
  const files = new Map<string, string>();
  const siteOf = ({ position, construct }: Site): CallSite => {
    const file = cached(files, position.file, () => callSiteAt(folder, position)[0]);
    return [file, position.line, position.column ?? 1, construct.node.path];
  };
  return new Map(sitesOf(stack).map((site) => [site.address(), siteOf(site)]));
}
