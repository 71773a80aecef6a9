import type { Construct } from "constructs";
import { ACL, ALARM } from "../model/resource-types";
import type { Blueprint } from "../render/blueprint";
import type { DerivedResource } from "../render/declarations";
import { derivedResourcesOf } from "../render/document";
import { indexBy } from "../support/collections";
import type { FastPath } from "./cdktf/fast-path";
import { RocketMqResource } from "./cdktf/rendered-resource";

/** An ACL that follows from an account's grants. It is a child of the account. */
export class RocketMqAcl extends RocketMqResource {
  static readonly tfResourceType = ACL;
}

/** A CloudMonitor alarm. It is a child of the instance or group that it watches. */
export class RocketMqAlarm extends RocketMqResource {
  static readonly tfResourceType = ALARM;
}

/** @internal Keeps a construct in the tree for each ACL and alarm of a stack, so that aspects see them. */
export class DerivedConstructs {
  private readonly constructs = new Map<string, RocketMqResource>();
  private wanted = new Map<string, DerivedResource>();

  constructor(
    private readonly blueprint: Blueprint,
    private readonly fastPath: FastPath,
    private readonly scopeOf: (resource: DerivedResource) => Construct,
  ) {}

  update(): void {
    this.wanted = indexBy(derivedResourcesOf(this.blueprint), ({ type, logicalId }) => `${type}.${logicalId}`);
    for (const [address, { node }] of this.constructs) {
      if (this.wanted.has(address)) continue;
      node.scope?.node.tryRemoveChild(node.id);
      this.constructs.delete(address);
    }
    for (const [address, resource] of this.wanted) {
      if (!this.constructs.has(address)) this.add(address, resource);
    }
  }

  private add(address: string, resource: DerivedResource): void {
    const { type, logicalId } = resource;
    const Resource = type === ACL ? RocketMqAcl : RocketMqAlarm;
    const construct = new Resource(this.scopeOf(resource), `${type === ACL ? "acl" : "alarm"}-${logicalId}`, {
      type,
      logicalId,
      fastPath: this.fastPath,
      render: () => (this.wanted.get(address) ?? resource).render(),
    });
    this.constructs.set(address, construct);
    this.blueprint.derivedConstructs.set(address, construct);
  }
}
