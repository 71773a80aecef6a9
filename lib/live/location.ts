import { InputError } from "../support/input-error";

const LIVE_PREFIX = "live:";

/** Where an instance is. */
export interface InstanceLocation {
  readonly region: string;
  readonly id: string;
  /** What findings and errors call it: `live:REGION/ID`, unless Terraform marks the id sensitive. */
  readonly label: string;
}

/** The region becomes part of a host name, which then gets signed requests. */
export function isRegion(text: string): boolean {
  return /^[a-z]+(-[a-z0-9]+)+$/.test(text);
}

export function isLivePath(path: string): boolean {
  return path.toLowerCase().startsWith(LIVE_PREFIX);
}

/** For commands that read only files. They would otherwise say that there is no such file. */
export function refuseLivePath(path: string): void {
  if (!isLivePath(path)) return;
  throw new InputError(path, "only check, graph, budget and import read the service, and checkLive() in the library");
}

export function locationOf(region: string, id: string, shownId = id): InstanceLocation {
  return { region, id, label: `${LIVE_PREFIX}${region}/${shownId}` };
}

/** Reads `live:REGION/INSTANCE_ID`. */
export function parseLivePath(path: string): InstanceLocation {
  const [, region = "", id = ""] = /^live:([^/]+)\/([\w-]+)$/i.exec(path) ?? [];
  if (!isRegion(region.toLowerCase())) {
    throw new InputError(path, "write live:REGION/INSTANCE_ID, such as live:cn-hangzhou/rmq-cn-abc123");
  }
  return locationOf(region.toLowerCase(), id);
}
