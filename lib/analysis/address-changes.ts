import { blockOf, moduleSteps } from "../model/address";
import { isCreated, isDestroyed, type Resource } from "../model/resource";
import { isGroup, isTopic, type Change, type Group, type Topic } from "../model/topology";
import { isInDownloadedModule } from "./language";

export type Managed<T> = T & { readonly resource: Resource };

export function resourcesOf(change: Change, isWanted: (resource: Resource) => boolean): Resource[] {
  return change.stacks.flatMap((stack) => stack.resources.filter(isWanted));
}

/** The other resource that takes over the name that this one deletes or forgets. */
function successorOf(subject: Topic | Group, { after }: Change): Resource | undefined {
  const instance = after.instance(subject.instance.identity);
  const next = (subject.kind === "topic" ? instance?.topics : instance?.groups)?.get(subject.name)?.resource;
  if (!next || next === subject.resource) return undefined;
  if (isDestroyed(subject.resource)) return isCreated(next) || next.imported ? next : undefined;
  return subject.resource?.action === "forget" && isCreated(next) ? next : undefined;
}

export interface AddressChange {
  readonly subject: Managed<Topic | Group>;
  readonly successor: Resource;
}

/** The topics and groups, as they were before the change, whose resources match. */
function formerMembers(change: Change, isWanted: (resource: Resource) => boolean): Managed<Topic | Group>[] {
  return resourcesOf(change, isWanted)
    .map((resource) => change.before.subjectOf(resource))
    .filter((subject): subject is Managed<Topic | Group> => isTopic(subject) || isGroup(subject));
}

export function addressChangesOf(change: Change): AddressChange[] {
  const leaving = formerMembers(change, (resource) => isDestroyed(resource) || resource.action === "forget");
  return leaving.flatMap((subject) => {
    const successor = successorOf(subject, change);
    return successor ? [{ subject, successor }] : [];
  });
}

/** A `moved` block needs an old address that is gone and a new one that is free, in one state. */
export function canBeMoved({ subject: { resource }, successor }: AddressChange): boolean {
  return resource.stack === successor.stack && !resource.after && successor.action !== "replace";
}

/** A `moved` block, and the module in whose source it belongs: "" is the root module. */
export interface Move {
  readonly module: string;
  readonly from: string;
  readonly to: string;
}

function sharedModuleOf(a: string, b: string): string {
  let shared = "";
  for (const step of moduleSteps(a)) {
    if (!b.startsWith(shared + step)) break;
    shared += step;
  }
  return shared;
}

/**
 * A block that is renamed inside a module is moved there, for every caller. A key comes from one caller's values, and
 * a downloaded module cannot be edited, so those are moved in the root module, by their full addresses.
 */
export function moveOf({ subject, successor }: AddressChange): Move {
  const shared = sharedModuleOf(subject.address, successor.address);
  const from = subject.address.slice(shared.length);
  const to = successor.address.slice(shared.length);
  const hasKey = from.includes("[") || to.includes("[");
  if (hasKey || isInDownloadedModule(successor)) return { module: "", from: subject.address, to: successor.address };
  return { module: blockOf(shared).slice(0, -1), from, to };
}

/** The topics and groups that the change destroys, except those that `address-changed` reports. */
export function destroyedMembers(change: Change): Managed<Topic | Group>[] {
  return formerMembers(change, isDestroyed).filter((subject) => !successorOf(subject, change));
}
