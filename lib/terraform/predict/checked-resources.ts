import type { Resource, ResourceReference, Stack } from "../../model/resource";
import { ACCOUNT, DATA, INSTANCE, resourceTypeOf, type ResourceType } from "../../model/resource-types";
import { own, stringOrUnknown } from "../../model/values";
import { nameArgumentOf, schemaOf, type Schema } from "../../service/provider";
import type { Configuration } from "../config/configuration";
import { marked } from "../eval/marks";
import { STRING } from "../eval/types";
import { concatenate } from "../eval/unknown";
import type { AttributeOrigin, Primitive, UnknownValue, Value } from "../eval/value";
import type { ModuleGraph } from "../graph/module-graph";
import type { Deployed } from "../state/state";
import { decide, type Decision } from "./actions";
import { Arguments } from "./arguments";
import type { DeployedObjects } from "./deployed-objects";
import { ignoredPaths, preventsDestroy } from "./lifecycle";
import type { ModelValues } from "./model-values";
import type { BlockInstance } from "./module-instance";
import type { OtherResources } from "./other-resources";
import { exposureOf } from "./password";
import { replacementTriggers, type ChangeFinder, type Trigger } from "./triggers";

/** A resource with what it was planned from. */
export interface Planned {
  readonly resource: Resource;
  readonly instance: BlockInstance;
  readonly written: Arguments;
  readonly triggers: readonly Trigger[];
}

interface Options {
  readonly stack: Stack;
  readonly configuration: Configuration;
  readonly model: ModelValues;
  readonly graph: ModuleGraph;
  readonly objects: DeployedObjects;
  readonly others: OtherResources;
  /** The id that an `import` block gives for an address. */
  readonly importId: (address: string) => unknown;
  /** The deployed object of this id, in any stack. */
  readonly deployedWithId: (type: string, id: string) => Deployed | undefined;
  /** Whether a resource that is not known to be deployed is sure to be new. */
  readonly createsNew: boolean;
}

const NO_TRIGGERS: readonly Trigger[] = [];
const DATA_SCHEMA: Schema = { input: { type: "map" } };

/** An address alone does not tell the stack. */
interface ResourceOrigin extends AttributeOrigin {
  readonly resource: Resource;
}

/** The checked resource whose attribute a value is, in whichever stack. */
export function resourceBehind(value: Value | undefined): ResourceReference | undefined {
  const origin = value?.marks?.origin;
  return origin && "resource" in origin ? (origin as ResourceOrigin) : undefined;
}

/** Plans each instance of a type that is checked, once, when it or one of its attributes is needed. */
export class CheckedResources {
  /** By address. Null while it is being planned. */
  private readonly planned = new Map<string, Planned | null>();

  constructor(private readonly options: Options) {}

  at(address: string): Planned | undefined {
    return this.planned.get(address) ?? undefined;
  }

  /** Undefined when the instance refers to itself. */
  plan(instance: BlockInstance): Planned | undefined {
    if (this.planned.has(instance.address)) return this.at(instance.address);
    this.planned.set(instance.address, null);
    const planned = this.planNow(instance, resourceTypeOf(instance.block.type) as ResourceType);
    this.planned.set(instance.address, planned);
    return planned;
  }

  attribute(instance: BlockInstance, attribute: string): Value {
    const { address } = instance;
    const { model } = this.options;
    const planned = this.plan(instance);
    if (!planned)
      return model.unknown(`${address}.${attribute}`, { kind: "error", name: `${address} refers to itself` });
    const { resource, written } = planned;
    const origin: ResourceOrigin = { address, attribute, resource };
    const plain = attribute === "password" ? undefined : own(resource.after, attribute);
    const { isSensitive, defaults } = own(written.evaluated, attribute)?.marks ?? {};
    if (plain !== undefined) return marked(model.fromModel(plain), { origin, isSensitive, defaults });
    const id = attribute === "id" ? this.memberId(resource) : undefined;
    return marked(id ?? model.unknown(`${address}.${attribute}`, { kind: "resource", name: address }), { origin });
  }

  /** The provider's id for a new topic, group or account is `instance:name`. */
  private memberId({ after, type }: Resource): Value | undefined {
    const [instanceId, name] = [after?.instance_id, after?.[nameArgumentOf(type) ?? ""]].map(stringOrUnknown);
    if (!instanceId || !name) return undefined;
    const parts = [instanceId, ":", name].map((part) => this.options.model.fromModel(part));
    return concatenate(parts as (Primitive | UnknownValue)[]);
  }

  private planNow(instance: BlockInstance, type: ResourceType): Planned {
    const { stack, objects, graph, importId, deployedWithId } = this.options;
    const { address, block } = instance;
    const written = this.argumentsOf(instance, type);
    const id = objects.current.has(address) ? undefined : importId(address);
    const object = typeof id === "string" ? deployedWithId(type, id) : objects.current.get(address);
    const triggers = object ? replacementTriggers(instance, this.changeAt) : NO_TRIGGERS;
    const decision: Decision = object
      ? decide(type, object, written.values, ignoredPaths(block.body), triggers)
      : { action: id === undefined ? "create" : "keep", after: written.values };
    const { action, after } = decision;
    if (action === "keep") after.id ??= id;
    else if (action !== "update" && type === INSTANCE) after.id = this.newId(address);
    const resource: Resource = {
      stack,
      type,
      address,
      action,
      before: object?.values,
      after,
      imported: id !== undefined,
      tainted: object?.tainted,
      preventDestroy: preventsDestroy(block.body),
      unsupportedArguments: written.unsupported,
      createBeforeDestroy: action === "replace" ? graph.createsFirst(address) : undefined,
      replacedBy: decision.replacedBy,
      mayBeReplacedBy: decision.mayBeReplacedBy,
    };
    return { resource, instance, written, triggers };
  }

  private readonly changeAt: ChangeFinder = (address) =>
    this.at(address)?.resource ?? this.options.others.actionAt(address);

  private argumentsOf({ block, scope }: BlockInstance, type: ResourceType): Arguments {
    const { model, configuration } = this.options;
    const written = new Arguments(model, block.body, type === DATA ? DATA_SCHEMA : schemaOf(type), scope);
    if (type === ACCOUNT) {
      written.values.password = exposureOf(written.evaluated.password, configuration);
      written.evaluated.password = undefined;
    }
    return written;
  }

  private newId(address: string): unknown {
    const { model, createsNew } = this.options;
    return model.toModel(
      model.unknown(`${address}.id`, { kind: "resource", name: address }, { isNew: createsNew, type: STRING }),
    );
  }
}
