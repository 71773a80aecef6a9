import type { Construct } from "constructs";
import { placeholderAddress } from "../model/address";
import { INSTANCE } from "../model/resource-types";
import { schemaOf } from "../service/provider";
import { valueAt } from "../model/values";
import { argumentsOfJson } from "../terraform/predict/arguments";
import { addressOf, labelOf, type ManagedInstance } from "../render/declarations";
import { conflictsOf, renderInstance } from "../render/instance";
import { endpointOf } from "../render/outputs";
import type { ExistingInstanceSettings, InstanceSettings, InternetSettings } from "../render/instance-props";
import type { Text } from "../render/props";
import { sentenceOf } from "../rules/support/faults";
import { instanceFaults } from "../rules/support/instance-faults";
import { assertProps } from "./validate-props";
import { catchingKeyClash, RocketMqError } from "./errors";
import { TerraformStack, Token } from "./cdktf/framework";
import { InstanceReference, InstanceScope } from "./instance-scope";
import { RocketMqResource } from "./cdktf/rendered-resource";
import { StackContext } from "./stack-context";

interface InstanceKeyProps {
  /** Begins every Terraform address on the instance. Without one, the construct's path below its stack. */
  readonly key?: string;
}

type SubscriptionProps = "period" | "periodUnit" | "autoRenew" | "autoRenewPeriod" | "autoRenewPeriodUnit";

type Payment =
  | { readonly paymentType: "Subscription" }
  | ({ readonly paymentType?: "PayAsYouGo" } & { readonly [Prop in SubscriptionProps]?: never });

type Internet = InternetSettings &
  (
    | { readonly flowOutType: "payByTraffic"; readonly flowOutBandwidth?: never }
    | { readonly flowOutType: "payByBandwidth"; readonly flowOutBandwidth: number }
  );

export type RocketMqInstanceProps = InstanceSettings & InstanceKeyProps & Payment & { readonly internet?: Internet };

export interface ExistingInstanceOptions extends Omit<ExistingInstanceSettings, "instanceId">, InstanceKeyProps {}

function keyOf(construct: Construct, key: string | undefined): string[] {
  if (Token.isUnresolved(key)) throw new RocketMqError(construct, "its key cannot be a token");
  const { scopes } = construct.node;
  return key?.split("/") ?? scopes.slice(scopes.indexOf(TerraformStack.of(construct)) + 1).map(({ node }) => node.id);
}

/** What `invalid-value` would refuse in the instance's own props, so that the constructor can throw at once. */
function faultsOf(instance: ManagedInstance): string[] {
  const conflicts = conflictsOf(instance.settings).map(({ message }) => message);
  const values = argumentsOfJson(renderInstance(instance), schemaOf(INSTANCE));
  const isNew = !instance.settings.importId && !instance.settings.movedFrom;
  const isToken = ({ path }: { path: readonly string[] }): boolean => Token.isUnresolved(valueAt(values, path));
  const faults = instanceFaults(values, isNew).filter((fault) => fault.severity !== "warning" && !isToken(fault));
  return [...conflicts, ...faults.map((fault) => `${sentenceOf(fault, values, new Set())} (${fault.help})`)];
}

/** An ApsaraMQ for RocketMQ 5.x instance. It has no Internet access unless it is given some. */
export class RocketMqInstance extends InstanceScope {
  static readonly tfResourceType = INSTANCE;
  /** @internal */
  readonly declaration: ManagedInstance;
  /** The Terraform resource, for overrides. What is rendered is what is checked. */
  readonly resource: RocketMqResource;

  /** Refers to an instance that is managed somewhere else. */
  static fromId(
    scope: Construct,
    id: string,
    instanceId: Text,
    { key, ...options }: ExistingInstanceOptions = {},
  ): InstanceScope {
    return new InstanceReference(scope, id, (self) => {
      const settings = { ...options, instanceId };
      const context = StackContext.of(self);
      assertProps(self, "existingInstance", settings);
      const declaration = catchingKeyClash(self, () =>
        context.blueprint.addExistingInstance(keyOf(self, key), settings),
      );
      context.recordPosition(() => placeholderAddress.instance(labelOf(declaration)), self);
      context.setOwner(declaration, self);
      return declaration;
    });
  }

  constructor(scope: Construct, id: string, { key, ...settings }: RocketMqInstanceProps) {
    super(scope, id);
    assertProps(this, "instance", settings);
    const context = StackContext.of(this);
    this.declaration = catchingKeyClash(this, () => context.blueprint.addInstance(keyOf(this, key), settings));
    const faults = faultsOf(this.declaration);
    if (faults.length > 0) throw new RocketMqError(this, ...faults);
    this.resource = new RocketMqResource(this, "Resource", context.sourceOf(this.declaration));
    context.setOwner(this.declaration, this);
    context.setResource(this.declaration, this.resource);
    context.recordPosition(() => addressOf(this.declaration), this);
  }

  /** The address at which clients in the VPC reach it, as a token. */
  get endpoint(): string {
    return this.resource.token(endpointOf(this.declaration, "TCP_VPC"));
  }
}
