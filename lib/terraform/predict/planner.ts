import { blockOf, moduleSteps } from "../../model/address";
import { lazy } from "../../support/collections";
import { ACCOUNT, DATA, INSTANCE, isResourceType, resourceTypeOf } from "../../model/resource-types";
import { nameArgumentOf, schemaOf, TARGET_PATH } from "../../service/provider";
import type { ResourceType } from "../../model/resource-types";
import {
  isCreated,
  type Action,
  type PlannedChange,
  type ResourceReference,
  type Resource,
  type Stack,
  type ReferenceGraph,
} from "../../model/resource";
import { unknown } from "../../model/unknown";
import { stringOrUnknown, own, valueAt, type ArgumentPath } from "../../model/values";
import { METADATA_ADDRESS } from "../../model/metadata";
import type { ConfigurationInput } from "../../inputs/input";
import { resourceOf, type Deployed, type Deployment } from "../state/state";
import { Arguments } from "./arguments";
import { bareAddress, isTrue, lifecycleOf, type Block, type Configuration } from "../config/blocks";
import { Dependencies } from "../graph/dependencies";
import { diff, ignoredPaths, isIgnored, withValueFrom } from "./diff";
import { concatenate, Lookup, Traced } from "./evaluator";
import { isScalar } from "./functions";
import { Moves } from "./moves";
import { exposureOf } from "./password";
import { Scope, type BlockInstance } from "./scope";
import { triggersReplacement } from "./triggers";

/** The other stacks that are checked with this one. */
export interface Neighbours {
  /** An output of the stack whose state a `terraform_remote_state` block reads. */
  remoteOutput(reader: Planner, source: Block, output: string): unknown;
  /** Whether the first stack is deployed after the second. Undefined when the input cannot tell. */
  follows(stack: Stack, other: Stack): boolean | undefined;
  /** The deployed object of this id, in any stack. */
  deployedWithId(type: string, id: string): Deployed | undefined;
}

export interface PlannerOptions {
  readonly id: string;
  readonly input: ConfigurationInput;
  readonly deployment: Deployment | undefined;
  readonly neighbours: Neighbours;
  /** The configuration is, or may be, deployed already, so no id in it counts as new. */
  readonly isDeployed?: boolean;
  readonly isDestroyed?: boolean;
}

interface Planned {
  readonly resource: Resource;
  readonly instance: BlockInstance;
  readonly written: Arguments;
}

function isChecked({ type, address, isManaged }: Block): boolean {
  return isManaged && isResourceType(type) && (type !== DATA || address === METADATA_ADDRESS);
}

/** The arguments that are written as plain values, by which a change to a resource of another kind shows. */
function literalsOf({ body }: Block): [string, unknown][] {
  return Object.entries(body).filter(([, value]) => isScalar(value) && !String(value).includes("${"));
}

/** The provider's id for a new topic, group or account is `instance:name`. */
function memberId(resource: Resource | undefined): unknown {
  const name = resource && stringOrUnknown(resource.after?.[nameArgumentOf(resource.type) ?? ""]);
  const instanceId = stringOrUnknown(resource?.after?.instance_id);
  return name && instanceId && concatenate([instanceId, ":", name]);
}

/** Works out, without Terraform, what applying one root module would do to what is deployed. */
export class Planner implements ReferenceGraph {
  readonly stack: Stack;
  readonly scope: Scope;
  readonly configuration: Configuration;
  private readonly dependencies: Dependencies;
  private readonly moves: Moves;
  private readonly resources: Resource[] = [];
  private readonly blindSpots: { address: string; reason: string }[] = [];
  /** By address after moves. Null while it is being planned. */
  private readonly planned = new Map<string, Planned | null>();
  private readonly objects = new Map<string, Deployed>();
  private readonly deposed: Deployed[] = [];
  private readonly imports = lazy(() => this.readImports());

  constructor(private readonly options: PlannerOptions) {
    const { id, input, deployment, isDestroyed = false } = options;
    this.configuration = input.configuration;
    this.dependencies = new Dependencies(this.configuration);
    this.moves = new Moves(this.configuration);
    this.scope = new Scope(input.file, id, this.configuration, (instance, name) => this.attributeOf(instance, name));
    const { resources, blindSpots } = this;
    const { evidence = "none", secrets = new Set<string>(), objects = [] } = deployment ?? {};
    this.stack = {
      id,
      name: input.name,
      kind: "configuration",
      file: input.file,
      locate: input.locate,
      evidence,
      isDestroyed,
      resources,
      references: this,
      secrets,
      blindSpots,
    };
    const taken = new Set(objects.map(({ address }) => address));
    for (const object of objects) {
      const address = this.moves.addressAfterMoves(object.address, (other) => taken.has(other));
      const moved = address === object.address ? object : { ...object, address };
      if (object.deposed) this.deposed.push(moved);
      else this.objects.set(address, moved);
    }
  }

  plan(): Stack {
    const unexpanded = new Set<string>();
    for (const block of this.configuration.blocks.values()) {
      if (!isChecked(block)) continue;
      const instances = this.scope.instancesOf(block);
      if (!instances) unexpanded.add(block.address);
      for (const instance of instances ?? []) this.resources.push((this.planInstance(instance) as Planned).resource);
    }
    for (const address of unexpanded)
      this.blindSpots.push({ address, reason: "its count or for_each is not known before a plan" });
    for (const name of this.configuration.module.keys()) {
      this.blindSpots.push({ address: `module.${name}`, reason: "what a module holds is known only from a plan" });
    }
    for (const object of [...this.objects.values(), ...this.deposed]) {
      if (!object.deposed && this.planned.has(object.address)) continue;
      const resource = resourceOf(this.stack, object, this.fateOf(object, unexpanded));
      if (resource) this.resources.push(resource);
    }
    return this.stack;
  }

  /** This configuration as the state that applying it would leave. Call `plan` first. */
  asDeployment(): Deployment {
    const objects = [...this.configuration.blocks.values()].flatMap((block) =>
      (block.isManaged ? (this.scope.instancesOf(block) ?? []) : []).map(({ address }): Deployed => {
        const values = this.planned.get(address)?.resource.after;
        return {
          address,
          type: block.type,
          values: values ?? { ...Object.fromEntries(literalsOf(block)), id: this.newId(address) },
          dependsOn: (other) => this.dependencies.records(address, other),
          dependencies: () => this.dependencies.of(address),
          createFirst: this.dependencies.recordsFlag(address),
        };
      }),
    );
    return { evidence: "configuration", objects, secrets: new Set() };
  }

  dependsOn(from: Resource, to: Resource): boolean | undefined {
    if (this.resourcesAt(from, TARGET_PATH)[0]?.resource === to) return true;
    if (to.stack !== this.stack) return this.options.neighbours.follows(this.stack, to.stack);
    if (from.isFromStateOnly || to.isFromStateOnly) return this.hasRecorded(from, to) || undefined;
    return this.dependencies.orders(from.address, to.address);
  }

  configured(address: string): ReturnType<ReferenceGraph["configured"]> {
    return this.dependencies.of(address);
  }

  recorded(address: string): ReturnType<ReferenceGraph["recorded"]> {
    return this.objects.get(address)?.dependencies() ?? { nodes: [] };
  }

  otherChanges(): PlannedChange[] {
    const blocks = [...this.configuration.blocks.values()].filter((block) => block.isManaged && !isChecked(block));
    const unexpanded = new Set(blocks.filter((block) => !this.scope.instancesOf(block)).map(({ address }) => address));
    const declared = new Set(
      blocks.flatMap((block) => this.scope.instancesOf(block) ?? []).map(({ address }) => address),
    );
    const created = [...declared].filter((address) => !this.objects.has(address) && !this.imports().has(address));
    const deleted = [...this.objects.values()].filter(
      (object) =>
        !isResourceType(object.type) && !declared.has(object.address) && this.fateOf(object, unexpanded) === "delete",
    );
    return [
      ...created.map((address): PlannedChange => ({ address, action: "create" })),
      ...deleted.map(({ address, createFirst }): PlannedChange => ({
        address,
        action: "delete",
        createBeforeDestroy: createFirst,
      })),
    ];
  }

  hasRecorded(from: Resource, to: Resource): boolean {
    const block = blockOf(to.address);
    const object = from.deposed
      ? this.deposed.find(({ values }) => values === from.before)
      : this.objects.get(from.address);
    // Planning adds the configured dependencies to the recorded ones, for what is still in the configuration.
    return (
      object?.dependsOn(block) === true || (!from.isFromStateOnly && this.dependencies.records(from.address, block))
    );
  }

  resourcesAt(resource: Resource, path: ArgumentPath): ResourceReference[] {
    const referent = path === TARGET_PATH ? this.planned.get(resource.address)?.written.targetReferent : undefined;
    return referent && this.isWritten(resource, path) ? [referent] : [];
  }

  isWritten(resource: Resource, path: ArgumentPath): boolean {
    const planned = resource.isFromStateOnly ? undefined : this.planned.get(resource.address);
    if (!planned || valueAt(planned.written.values, path) === undefined) return false;
    return isCreated(resource) || !isIgnored(path, ignoredPaths(planned.instance.block.body));
  }

  private fateOf({ address, deposed }: Deployed, unexpanded: ReadonlySet<string>): "keep" | "delete" | "forget" {
    if (this.moves.isForgotten(address)) return "forget";
    const [outermost] = moduleSteps(blockOf(address));
    const isHidden = outermost
      ? this.configuration.module.has(outermost.slice("module.".length, -1))
      : unexpanded.has(blockOf(address));
    return isHidden && !deposed ? "keep" : "delete";
  }

  private readImports(): Map<string, () => unknown> {
    const { evaluator } = this.scope;
    const entries = this.configuration.import.flatMap(({ to, id, for_each }) => {
      const repeats = for_each == null ? [undefined] : (this.scope.forEach(for_each, "import") ?? []);
      return repeats.map((repeat): [string, () => unknown] => {
        const address = bareAddress(to).replace(/\[(each\..*)\]$/, (_, key: string) => {
          return `[${JSON.stringify(evaluator.resolve(`\${${key}}`, repeat?.repetition))}]`;
        });
        return [address, () => evaluator.resolve(id, repeat?.repetition)];
      });
    });
    return new Map(entries);
  }

  private newId(address: string): unknown {
    return unknown(`\${${address}.id}`, this.stack.id, !this.options.isDeployed);
  }

  private attributeOf(instance: BlockInstance, attribute: string): unknown {
    const { block, address, repetition } = instance;
    if (block.type === "terraform_remote_state" && attribute === "outputs") {
      return new Lookup((output) => this.options.neighbours.remoteOutput(this, block, output));
    }
    if (!block.isManaged) return undefined;
    if (isChecked(block)) {
      const resource = this.planInstance(instance)?.resource;
      const value = own(resource?.after, attribute) ?? (attribute === "id" ? memberId(resource) : undefined);
      return resource && value !== undefined ? new Traced(value, { resource, attribute }) : undefined;
    }
    if (attribute !== "id") {
      const input = block.type === DATA && attribute === "output" ? "input" : attribute;
      return this.scope.evaluator.evaluate(own(block.body, input), repetition);
    }
    const object = this.objects.get(address);
    if (!object) return this.imports().has(address) ? undefined : this.newId(address);
    // Only the provider knows which changes replace a resource of another kind, so any change hides its id.
    const isUnchanged = literalsOf(block).every(([name, value]) => {
      const old = own(object.values, name);
      return !isScalar(old) || String(old) === String(value);
    });
    return isUnchanged && !object.tainted
      ? object.values.id
      : unknown(`\${${address}.id after its change}`, this.stack.id);
  }

  private planInstance(instance: BlockInstance): Planned | undefined {
    const { address, block, repetition } = instance;
    if (this.planned.has(address)) return this.planned.get(address) ?? undefined;
    this.planned.set(address, null);
    const { evaluator } = this.scope;
    const type = resourceTypeOf(block.type) as ResourceType;
    const written = new Arguments(evaluator, block.body, schemaOf(type), repetition);
    if (type === DATA) written.values.input = evaluator.resolve(block.body.input);
    if (type === ACCOUNT) written.values.password = exposureOf(written.values.password, this.configuration);
    const planned = { instance, written, resource: this.decide(instance, type, written) };
    this.planned.set(address, planned);
    return planned;
  }

  private decide(instance: BlockInstance, type: ResourceType, { values, strays }: Arguments): Resource {
    const { address, block } = instance;
    const importId = this.objects.has(address) ? undefined : this.imports().get(address)?.();
    const object =
      typeof importId === "string" ? this.options.neighbours.deployedWithId(type, importId) : this.objects.get(address);
    const ignored = object ? ignoredPaths(block.body) : [];
    const difference = object && diff(type, object.values, values, ignored);
    const isTriggered = object ? triggersReplacement(instance, this.scope.evaluator) : false;
    let action: Action = importId === undefined ? "create" : "keep";
    if (object && difference) {
      action =
        object.tainted || isTriggered || difference.replacedBy.length > 0
          ? "replace"
          : difference.isChanged
            ? "update"
            : "keep";
    }
    const isNew = action === "create" || action === "replace";
    if (!isNew) values.id = object?.values.id ?? importId;
    else if (type === INSTANCE) values.id = this.newId(address);
    const undecided = difference?.mayBeReplacedBy;
    return {
      stack: this.stack,
      type,
      address,
      action,
      before: object?.values,
      after:
        object && !isNew ? ignored.reduce((kept, path) => withValueFrom(kept, object.values, path), values) : values,
      imported: importId !== undefined,
      tainted: object?.tainted,
      preventDestroy: isTrue(lifecycleOf(block.body).prevent_destroy),
      unsupportedArguments: strays,
      createBeforeDestroy: action === "replace" ? this.dependencies.createsFirst(address) : undefined,
      replacedBy: difference?.replacedBy,
      mayBeReplacedBy: isTriggered === undefined ? [...(undecided ?? []), ["replace_triggered_by"]] : undecided,
    };
  }
}
