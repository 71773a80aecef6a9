import { moduleOf } from "../model/address";
import { addressInKey, isUsedApprovalAddress } from "../model/protection";
import { isDestroyed, type Resource, type Stack } from "../model/resource";
import { DATA, INSTANCE } from "../model/resource-types";
import { isGroup, isInstance, isTopic, type Change } from "../model/topology";
import { stringsOf } from "../model/values";
import { indexBy } from "../support/collections";
import { lossOf, type ResourceLoss } from "./losses";

/** Something that makes Terraform refuse a plan because of `prevent_destroy`. */
export interface Refusal {
  /**
   * - `protected`: our protection holds it, and no approval releases it.
   * - `approval-used`: its approval has served for an earlier replacement.
   * - `own-flag`: the user set `prevent_destroy` on it.
   */
  readonly cause: "protected" | "approval-used" | "own-flag";
  readonly address: string;
  /** Undefined when only a key is destroyed, and the instance or topic itself stays or is gone already. */
  readonly loss: ResourceLoss | undefined;
}

/** What a stack's `terraform_data` resources say about its instances and topics, by their addresses. */
class ProtectionState {
  readonly withKey = new Set<string>();
  readonly withDroppedKey = new Set<string>();
  readonly withApproval = new Set<string>();
  readonly withUsedApproval = new Set<string>();

  constructor(stack: Stack) {
    for (const resource of stack.resources) {
      if (resource.type === DATA) this.add(resource);
    }
  }

  private add({ address, action, before, after, preventDestroy }: Resource): void {
    const keyed = addressInKey(address);
    if (keyed !== undefined && after) this.withKey.add(keyed);
    // A plan does not show whether the key's block is still there.
    if (keyed !== undefined && action === "delete" && preventDestroy !== false) this.withDroppedKey.add(keyed);
    if (!isUsedApprovalAddress(address)) return;
    for (const watched of stringsOf(after?.input)) {
      (before ? this.withUsedApproval : this.withApproval).add(moduleOf(address) + watched);
    }
  }
}

function causeOf({ address, preventDestroy }: Resource, state: ProtectionState): Refusal["cause"] | undefined {
  if (state.withDroppedKey.has(address)) return "protected";
  const isLifted = state.withApproval.has(address) || state.withUsedApproval.has(address);
  const hasOurFlag = state.withKey.has(address) && !isLifted;
  if (preventDestroy && !hasOurFlag) return "own-flag";
  if (state.withUsedApproval.has(address)) return "approval-used";
  return hasOurFlag ? "protected" : undefined;
}

function lossAt(resource: Resource | undefined, change: Change): ResourceLoss | undefined {
  const subject = resource && isDestroyed(resource) ? change.before.subjectOf(resource) : undefined;
  if (!resource || !(isInstance(subject) || isTopic(subject) || isGroup(subject))) return undefined;
  return lossOf({ ...subject, resource }, change);
}

/** Terraform stops at a refused instance. One that another stack destroys first takes its topics with it. */
function followsItsInstance({ loss }: Refusal, refused: ReadonlySet<string>): boolean {
  const resource = loss?.subject.resource;
  const instance = loss?.subject.instance?.resource;
  if (!resource || !instance || !isDestroyed(instance)) return false;
  if (instance.stack !== resource.stack)
    return resource.action === "replace" && instance.before?.payment_type !== "Subscription";
  return refused.has(instance.address) || (instance.action === "delete" && resource.preventDestroy === undefined);
}

/** Why Terraform refuses to plan a stack's change, if it does. */
export function refusalsOf(stack: Stack, change: Change): Refusal[] {
  const destroyed = stack.resources.filter((resource) => isDestroyed(resource) && !resource.deposed);
  if (destroyed.length === 0) return [];
  const state = new ProtectionState(stack);
  const byAddress = indexBy(destroyed, ({ address }) => address);
  const ofResources = destroyed.flatMap((resource): Refusal[] => {
    const cause = causeOf(resource, state);
    const loss = cause && lossAt(resource, change);
    return loss ? [{ cause, address: resource.address, loss }] : [];
  });
  const ofKeys = [...state.withDroppedKey]
    .filter((address) => !byAddress.has(address))
    .map((address): Refusal => ({ cause: "protected", address, loss: undefined }));
  const instances = new Set(ofResources.map(({ address }) => address).filter((address) => address.includes(INSTANCE)));
  return [...ofResources.filter((refusal) => !followsItsInstance(refusal, instances)), ...ofKeys];
}
