import { logicalIdOf } from "../../model/logical-id";
import { addressesNamedBy, isAddress, parseResourceName } from "../../model/resource-name";
import { GROUP, INSTANCE, TOPIC } from "../../model/resource-types";
import type { Approval } from "../../model/traits";
import { append, groupBy, lazy, unique } from "../../support/collections";
import type { DeclaredResource, DeclaredStack } from "./declared-stack";
import { declaresValues } from "./replacement-values";

const TYPE_BY_KIND = { instance: INSTANCE, topic: TOPIC, group: GROUP } as const;

/** The name of the approval's block in Terraform. It changes only when the approval does. */
function nameOf({ resource, to }: Approval): string {
  return `${resource}_${to === undefined ? "deleted" : `to_${to}`}`.replace(/[^\w-]+/g, "_");
}

/** What a stack's approvals let Terraform do. An approval that fits two declared resources lets it do nothing. */
export class Permissions {
  /** For each approved deletion, the addresses that it can mean. At most one of them may be deleted. */
  readonly deletions: string[][] = [];
  /** The resources that may be replaced once, each with the names of the approvals that say so. */
  readonly replacements = new Map<DeclaredResource, string[]>();
  /** The declared resources that an approval names. */
  readonly named = new Set<DeclaredResource>();
  private readonly byName = lazy(() => groupBy(this.stack.resources.values(), ({ name }) => name));
  private readonly byInstance = lazy(() => groupBy(this.stack.resources.values(), ({ instance }) => instance));

  constructor(
    private readonly stack: DeclaredStack,
    private readonly postponed: ReadonlySet<string>,
  ) {
    for (const approval of stack.approvals) {
      if (typeof approval.resource === "string") this.add(approval);
    }
  }

  private add(approval: Approval): void {
    const { stack } = this;
    const addresses = addressesNamedBy(approval.resource, stack.instanceKeys);
    const byAddress = addresses.flatMap((address) => stack.resources.get(stack.moves.destinationOf(address)) ?? []);
    const [resource, ...others] = unique([...byAddress, ...this.declaredWithName(approval.resource)]);
    if (!resource && approval.loss === "deletion") this.deletions.push(addresses);
    if (!resource || others.length > 0) return;
    this.named.add(resource);
    if (!this.allowsReplacing(resource, approval)) return;
    const members = resource.type === INSTANCE ? (this.byInstance().get(resource) ?? []) : [];
    for (const each of [resource, ...members]) {
      if (each.isProtected) append(this.replacements, each, nameOf(approval));
    }
  }

  private declaredWithName(resource: string): DeclaredResource[] {
    if (isAddress(resource)) return [];
    const { kind, path } = parseResourceName(resource);
    const withName = (name: string): DeclaredResource[] => this.byName().get(name) ?? [];
    const onInstance = withName(path.slice(path.lastIndexOf("/") + 1)).filter(
      ({ instanceKey, name }) => path === `${instanceKey}/${name}`,
    );
    return [...withName(path), ...onInstance].filter(({ type }) => !kind || type === TYPE_BY_KIND[kind]);
  }

  private allowsReplacing(resource: DeclaredResource, approval: Approval): boolean {
    if (!resource.isProtected || this.postponed.has(resource.address)) return false;
    if (approval.loss === "replacement") return approval.to !== undefined && declaresValues(resource, approval.to);
    return approval.loss === "deletion" && this.mayBeRenamed(resource, approval);
  }

  /** A topic that takes another name at one address is a deletion to us, but a replacement to Terraform. */
  private mayBeRenamed(resource: DeclaredResource, approval: Approval): boolean {
    if (resource.type !== TOPIC || this.declaredWithName(approval.resource).includes(resource)) return false;
    const addressFollowsName = resource.logicalId.endsWith(logicalIdOf(["on", resource.name]).slice("on".length));
    return !addressFollowsName || this.stack.moves.earlierAddresses(resource.address).length > 0;
  }
}
