import type { Construct, IConstruct } from "constructs";
import type { Blueprint } from "../render/blueprint";
import { addressOf, type InstanceDeclaration, type ResourceDeclaration } from "../render/declarations";
import { callerPosition } from "./caller-position";
import { declaring, FutureConstruct, RocketMqError, type Place } from "./errors";
import { addWaiver, type WaiverOptions } from "./waivers";
import { RocketMqResource } from "./resource";
import { StackContext } from "./stack-context";

/** An instance, whether it is created here or only referred to. */
export interface IRocketMqInstance {
  /** Its id. For one that is created here, a token that works in any stack. */
  readonly instanceId: string;
  /** For this library's own use. */
  readonly declaration: InstanceDeclaration;
}

export interface KeyProps {
  /** Stands for the name in the Terraform address. A name that is a token needs one. */
  readonly key?: string;
}

export interface MemberProps extends KeyProps {
  readonly instance: IRocketMqInstance;
}

/** @internal A bare name means nothing on another instance, and could silently mean the wrong thing. */
export function assertSameInstance(
  owner: Place,
  instance: InstanceDeclaration,
  members: readonly { instance: InstanceDeclaration; name: string }[] = [],
): void {
  const idOf = (each: InstanceDeclaration): unknown => (each.type ? each : each.settings.instanceId);
  const mayBeOne = (other: InstanceDeclaration): boolean =>
    idOf(other) === idOf(instance) || Boolean(other.type) !== Boolean(instance.type);
  const outsider = members.find((member) => !mayBeOne(member.instance));
  if (outsider) throw new RocketMqError(owner, `"${outsider.name}" is on another instance`);
}

/** A topic, group or account. */
export abstract class Member<Declaration extends ResourceDeclaration> extends RocketMqResource<Declaration> {
  protected constructor(scope: Construct, id: string, declare: (place: Place, blueprint: Blueprint) => Declaration) {
    const context = StackContext.of(scope);
    const place = new FutureConstruct(scope, id);
    const declaration = declaring(place, () => declare(place, context.blueprint));
    super(scope, id, declaration, context.shortcut);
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

/** @internal A second claim to a name gets an id of its own, so that `duplicate-resource` can report both. */
export function freeId(scope: IConstruct, kind: string, key: string): string {
  const id = `${kind}-${key.includes("TfToken") ? "token" : key}`;
  let free = id;
  for (let count = 2; scope.node.tryFindChild(free); count++) free = `${id}-${count}`;
  return free;
}
