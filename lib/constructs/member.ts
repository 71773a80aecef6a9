import type { Construct, IConstruct } from "constructs";
import type { Blueprint } from "../render/blueprint";
import { addressOf, type InstanceDeclaration, type ResourceDeclaration } from "../render/declarations";
import { callerPosition } from "./caller-position";
import { catchingKeyClash, FutureConstruct, RocketMqError, type Place } from "./errors";
import { addWaiver, type WaiverOptions } from "./waivers";
import { RocketMqResource } from "./cdktf/rendered-resource";
import { hasToken } from "./cdktf/tokens";
import type { IRocketMqInstance } from "./interfaces";
import { StackContext } from "./stack-context";

export interface KeyProps {
  /** Takes the place of the name in the Terraform address. A name that is a token needs one. */
  readonly key?: string;
}

export interface MemberProps extends KeyProps {
  readonly instance: IRocketMqInstance;
}

/** @internal On another instance, the same name could mean another topic or account, and nothing would say so. */
export function assertSameInstance(
  owner: Place,
  instance: InstanceDeclaration,
  members: readonly { instance: InstanceDeclaration; name: string }[] = [],
): void {
  const idOf = (each: InstanceDeclaration): unknown => (each.type ? each : each.settings.instanceId);
  const mayBeSameInstance = (other: InstanceDeclaration): boolean =>
    idOf(other) === idOf(instance) || Boolean(other.type) !== Boolean(instance.type);
  const foreign = members.find((member) => !mayBeSameInstance(member.instance));
  if (foreign) throw new RocketMqError(owner, `"${foreign.name}" is on another instance`);
}

/** A topic, group or account. */
export abstract class Member extends RocketMqResource {
  /** @internal */
  readonly declaration: ResourceDeclaration;

  /** @internal */
  protected constructor(
    scope: Construct,
    id: string,
    declare: (place: Place, blueprint: Blueprint) => ResourceDeclaration,
  ) {
    const context = StackContext.of(scope);
    const place = new FutureConstruct(scope, id);
    const declaration = catchingKeyClash(place, () => declare(place, context.blueprint));
    super(scope, id, context.sourceOf(declaration));
    this.declaration = declaration;
    context.setResource(declaration, this);
    context.recordPosition(() => addressOf(declaration), undefined, callerPosition(new.target));
  }

  /** The Terraform resource, for overrides. What is rendered is what is checked. */
  get resource(): RocketMqResource {
    return this;
  }

  /** Accepts one rule's findings on this resource. The errors of a fixed rule cannot be waived. */
  waive(rule: string, reason: string, options?: WaiverOptions): this {
    addWaiver(this, () => addressOf(this.declaration), { rule, reason, ...options });
    return this;
  }
}

/** @internal A second use of a name gets an id of its own, so that `duplicate-resource` can report both. */
export function freeId(scope: IConstruct, kind: string, key: string): string {
  const id = `${kind}-${hasToken(key) ? "token" : key}`;
  let free = id;
  for (let count = 2; scope.node.tryFindChild(free); count++) free = `${id}-${count}`;
  return free;
}
